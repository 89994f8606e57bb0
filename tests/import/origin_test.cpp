// The origin about which a mesh keeps its floats, and what a stray vertex may cost.
#include <fmt/format.h>

#include <array>

#include "cleave/support/threads.hpp"
#include "loading.hpp"

namespace cleave::testing {
namespace {

using Soup = std::vector<glm::dvec3>;  // three corners for each triangle

const glm::dvec3 kOnTheMap{500'000.37, 100.11, -5'400'000.73};

// Triangles a decimetre wide, in rows of a hundred.
Soup survey(int triangles, glm::dvec3 place) {
    Soup soup;
    for (int i = 0; i < triangles; ++i) {
        const glm::dvec3 corner = place + 0.1 * glm::dvec3(glm::ivec3(i % 100, i % 7, i / 100));
        soup.insert(soup.end(), {corner, corner + glm::dvec3(0.1, 0, 0), corner + glm::dvec3(0, 0.01, 0.1)});
    }
    return soup;
}

// The same triangles in every format that can hold doubles.
Files files_of(const Soup& soup) {
    const std::size_t triangles = soup.size() / 3;
    std::string obj;
    std::string stl = "solid\n";
    std::string rows;
    for (std::size_t i = 0; i < soup.size(); ++i) {
        const std::string row = fmt::format("{} {} {}\n", soup[i].x, soup[i].y, soup[i].z);
        obj += "v " + row + (i % 3 == 2 ? "f -3 -2 -1\n" : "");
        stl += "vertex " + row + (i % 3 == 2 ? "endfacet\n" : "");
        rows += row;
    }
    for (std::size_t i = 0; i < soup.size(); i += 3) rows += fmt::format("3 {} {} {}\n", i, i + 1, i + 2);
    return {{"m.obj", obj},
            {"m.stl", stl + "endsolid\n"},
            {"m.off", fmt::format("OFF {} {} 0\n{}", soup.size(), triangles, rows)},
            {"m.ply", fmt::format("ply\nformat ascii 1.0\nelement vertex {}\nproperty double x\nproperty double y\n"
                                  "property double z\nelement face {}\nproperty list uchar int vertex_indices\n"
                                  "end_header\n{}",
                                  soup.size(), triangles, rows)}};
}

// Every triangle is kept, and each corner but `stray` is right to a few micrometres.
void expect_detail_kept(const Soup& soup, glm::dvec3 stray) {
    for (const auto& [name, bytes] : files_of(soup)) {
        const std::vector<double> read = coordinates(read_valid(name, bytes));
        ASSERT_EQ(read.size(), 3 * soup.size()) << name;
        double worst = 0;
        for (std::size_t i = 0; i < soup.size(); ++i) {
            const glm::dvec3 corner(read[3 * i], read[3 * i + 1], read[3 * i + 2]);
            if (soup[i] != stray) worst = std::max(worst, glm::distance(corner, soup[i]));
        }
        EXPECT_LT(worst, 4e-6) << name;
    }
}

TEST(Origin, IsZeroUnlessFloatsWouldLoseDetail) {
    EXPECT_EQ(read_valid("m.obj", "v 2 2 2\nv 3 2 2\nv 2 3 2\nf 1 2 3\n").mesh.origin, glm::dvec3(0));
    // The vertex at zero belongs to no triangle with area, so it has no say.
    const LoadedModel model = read_valid(
        "m.obj",
        "v 600000.01 4900000.01 7\nv 600000.03 4900000.01 7\nv 600000.01 4900000.04 7\nv 0 0 0\nf 1 2 3\nf 4 4 1\n");
    const std::vector<double> wanted{600000.01, 4900000.01, 7, 600000.03, 4900000.01, 7, 600000.01, 4900000.04, 7};
    for (std::size_t i = 0; i < wanted.size(); ++i) EXPECT_NEAR(coordinates(model).at(i), wanted[i], 1e-8);
}

TEST(Origin, AStrayVertexCostsOnlyItsOwnPrecision) {
    const std::array<std::array<glm::dvec3, 2>, 3> places_and_strays{
        {{kOnTheMap, glm::dvec3(0)}, {kOnTheMap, -100.0 * kOnTheMap}, {glm::dvec3(0), kOnTheMap}}};
    for (const auto& [place, stray] : places_and_strays) {
        for (const int triangles : {1, 2, 400}) {
            for (const int at : {0, 3 * triangles / 2, 3 * triangles - 1}) {
                SCOPED_TRACE(fmt::format("corner {} of {} triangles is at x = {}", at, triangles, stray.x));
                Soup soup = survey(triangles, place);
                soup[at] = stray;
                expect_detail_kept(soup, stray);
            }
        }
    }
}

TEST(Origin, IsNotSwayedByAStrayCornerInEveryTriangle) {
    Soup soup = survey(2048, kOnTheMap);
    for (std::size_t i = 0; i < soup.size(); i += 3) soup[i] = glm::dvec3(0);
    expect_detail_kept(soup, glm::dvec3(0));
}

TEST(Origin, LiesAmongTheBulkOnAnyNumberOfThreads) {
    Soup soup = survey(5000, kOnTheMap);
    soup[0] = glm::dvec3(0);
    const std::string text = files_of(soup).at("m.obj");
    set_thread_limit(1);
    const glm::dvec3 origin = read_valid("m.obj", text).mesh.origin;
    set_thread_limit(0);
    EXPECT_EQ(read_valid("m.obj", text).mesh.origin, origin);
    EXPECT_LT(glm::distance(origin, kOnTheMap + glm::dvec3(5, 0.3, 2.5)), 8);
}

TEST(Origin, StaysZeroForABulkNearZero) {
    Soup soup = survey(400, {20, 0, 0});
    soup[7] = kOnTheMap;
    EXPECT_EQ(read_valid("m.obj", files_of(soup).at("m.obj")).mesh.origin, glm::dvec3(0));
}

TEST(Triangles, WithOneVeryFarCornerAreKeptWhicheverItIs) {
    const LoadedModel model = read_valid("m.obj", "v 1e15 0 0\nv 0 0.01 0\nv 0 0 0.01\nf 1 2 3\nf 2 3 1\nf 3 1 2\n");
    EXPECT_EQ(model.mesh.triangles.size(), 3U);
}

// The corners along the bottom lie in a line, but for the rounding of their decimals.
TEST(Faces, WithAStrayCornerAreCutWithoutSlivers) {
    for (int count = 4; count < 40; ++count) {
        std::string text;
        const auto add = [&](double x, double y) {
            text += fmt::format("v {:.7f} {:.7f} 0\n", 500'000 + 0.8 * x - 0.6 * y, 5'400'000 + 0.6 * x + 0.8 * y);
        };
        add(0, 1);
        for (int i = 0; i <= count; ++i) add(i / 3.0, 0);
        add(count / 3.0, 1);
        add(count / 6.0, 5e6);
        text += 'f';
        for (int i = 1; i <= count + 4; ++i) text += fmt::format(" {}", i);
        EXPECT_EQ(read_valid("m.obj", text + '\n').skipped, 0U) << count;
    }
}

}  // namespace
}  // namespace cleave::testing
