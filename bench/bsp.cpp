// The BSP build against gl2ps, and its order against sorting centroids.
#include "cleave/bsp/bsp.hpp"

#include <fmt/format.h>
#include <gl2ps.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <memory>
#include <sstream>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "harness.hpp"
#include "support/scratch_folder.hpp"

namespace cleave::bench {
namespace {

constexpr double kMostBunnyGrowth = 1.8;
// gl2ps works in pixels, with planes a fixed part of a pixel thick.
constexpr int kGl2psPagePixels = 1000;

// Builds gl2ps's tree, which it then walks to print PostScript to the stream.
void sort_with_gl2ps(const Mesh& mesh, std::FILE* stream) {
    const Box box = bounds(mesh);
    const float side = std::max({box.size().x, box.size().y, box.size().z});
    const glm::vec3 scale = glm::vec3(kGl2psPagePixels, kGl2psPagePixels, 1) / side;
    std::array<GLint, 4> viewport{0, 0, kGl2psPagePixels, kGl2psPagePixels};
    gl2psBeginPage("", "", viewport.data(), GL2PS_EPS, GL2PS_BSP_SORT,
                   GL2PS_BEST_ROOT | GL2PS_NO_OPENGL_CONTEXT | GL2PS_NO_BLENDING | GL2PS_SILENT, GL_RGBA, 0, nullptr, 0,
                   0, 0, 0, stream, "");
    constexpr GLshort kGl2psTriangle = 5;  // its header does not name the kinds of primitive
    for (const glm::uvec3& triangle : mesh.triangles) {
        std::array<GL2PSvertex, 3> corners{};
        for (int i = 0; i < 3; ++i) {
            const glm::vec3 p = (mesh.positions[triangle[i]] - box.min) * scale;
            corners[i] = {{p.x, p.y, p.z}, {0, 0, 0, 1}};
        }
        gl2psAddPolyPrimitive(kGl2psTriangle, 3, corners.data(), 0, 0, 0, 0, 0, 1, 0, 0, 0);
    }
    expect_agreement(gl2psEndPage() == GL2PS_SUCCESS, "gl2ps failed");
}

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream open_stream(const std::filesystem::path& path, const char* mode) {
    Stream stream(std::fopen(path.c_str(), mode), std::fclose);
    expect_agreement(stream != nullptr, "gl2ps has no file to write");
    return stream;
}

struct PrintedTriangles {
    std::size_t count = 0;
    double area = 0;  // as seen along z, in square pixels
};

// A flat triangle is a line of six numbers and a T.
PrintedTriangles read_postscript(const std::filesystem::path& path) {
    PrintedTriangles printed;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (!line.ends_with(" T")) continue;
        std::istringstream numbers(line);
        Triangle triangle{};
        for (glm::vec3& corner : triangle) numbers >> corner.x >> corner.y;
        ++printed.count;
        printed.area += area(triangle);
    }
    return printed;
}

double area_along_z(const Surface& surface) {
    double sum = 0;
    for (TriangleId id = 0; id < surface.size(); ++id) sum += std::abs(area_normal(surface.corners(id)).z) / 2;
    return sum;
}

double growth_of(const Mesh& mesh, std::size_t triangles) {
    return static_cast<double>(triangles) / static_cast<double>(mesh.triangles.size());
}

std::vector<Row> race_bsp_builds() {
    const Mesh& mesh = bunny().mesh;
    const testing::ScratchFolder folder;
    const std::filesystem::path page = folder.path() / "bunny.eps";
    sort_with_gl2ps(mesh, open_stream(page, "w").get());
    const PrintedTriangles printed = read_postscript(page);

    const Bsp tree = build_bsp(mesh);
    const double growth = growth_of(mesh, tree.pieces.triangles.size());
    const glm::vec3 size = bounds(mesh).size();
    const double pixels = kGl2psPagePixels / std::max({size.x, size.y, size.z});
    expect_agreement(std::abs(area_along_z(Surface(mesh, tree.pieces)) * pixels * pixels / printed.area - 1) < 1e-3,
                     "the pieces cover another area than gl2ps's");
    expect_agreement(statistics(tree).exact && growth <= kMostBunnyGrowth, "the BSP is approximate, or cuts too much");

    // Printing to a stream that is open only for reading fails before anything is formatted, which spares gl2ps that.
    const Stream closed_to_writing = open_stream(page, "r");
    const auto run = [&](unsigned threads, double must, double goal) {
        set_thread_limit(threads);
        Bsp again;
        const Times times = race(
            3, [&] { again = build_bsp(mesh); }, [&] { sort_with_gl2ps(mesh, closed_to_writing.get()); });
        expect_agreement(again == tree, "the BSP depends on the threads");
        return Row{
            threads == 1 ? "BSP build" : "BSP build, two threads",
            bunny().name,
            "gl2ps, BSP sort with best root",
            times,
            must,
            goal,
            fmt::format(
                "{:.2f} pieces per triangle against its {:.2f}; it is timed taking the triangles, building, one walk and freeing, but not printing",
                growth, growth_of(mesh, printed.count))};
    };
    return {run(1, 4, 0), run(2, 0, 15)};
}

Row race_bsp_threads() {
    const Mesh& mesh = fine_bunny().mesh;
    std::array<Bsp, 2> trees;
    const auto build_on = [&](unsigned threads) {
        set_thread_limit(threads);
        trees[threads - 1] = build_bsp(mesh);
    };
    const Times times = race(
        1, [&] { build_on(2); }, [&] { build_on(1); });
    const BspStats stats = statistics(trees[0]);
    expect_agreement(trees[0] == trees[1] && stats.exact, "the BSP depends on the threads, or met the budget");
    return {"BSP build, two threads against one",
            fine_bunny().name,
            "itself",
            times,
            0,
            0,
            fmt::format("{:.2f} pieces per triangle, {} MB", growth_of(mesh, stats.triangles), stats.bytes >> 20)};
}

Row race_bsp_order() {
    const Mesh& mesh = bunny().mesh;
    const Bsp tree = build_bsp(mesh);
    const Box box = bounds(mesh);
    Random random(1);
    std::vector<glm::vec3> eyes(20);
    for (glm::vec3& eye : eyes) eye = box.center() + random.direction() * static_cast<float>(box.diagonal());

    std::vector<glm::vec3> centroids;
    centroids.reserve(mesh.triangles.size());
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) centroids.push_back(centroid(Surface(mesh).corners(id)));
    std::vector<std::pair<float, TriangleId>> keys(centroids.size());
    std::vector<glm::uvec3> sorted(centroids.size());
    const auto sort_centroids = [&](glm::vec3 eye) {
        for (TriangleId id = 0; id < keys.size(); ++id)
            keys[id] = {glm::dot(centroids[id] - eye, centroids[id] - eye), id};
        std::sort(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
        for (std::size_t i = 0; i < keys.size(); ++i) sorted[i] = mesh.triangles[keys[i].second];
    };

    std::vector<glm::uvec3> exact;
    Times times = race(
        10,
        [&] {
            for (const glm::vec3 eye : eyes) back_to_front(mesh, tree, {eye}, exact);
        },
        [&] { std::ranges::for_each(eyes, sort_centroids); });
    times.ours_ms /= static_cast<double>(eyes.size());
    times.peer_ms /= static_cast<double>(eyes.size());

    // The orders differ, as only one is exact, but they must paint the same surface.
    const Surface surface(mesh, tree.pieces);
    const auto painted_area = [&](const std::vector<glm::uvec3>& indices) {
        double sum = 0;
        for (const glm::uvec3& t : indices)
            sum += area({surface.position(t.x), surface.position(t.y), surface.position(t.z)});
        return sum;
    };
    expect_agreement(std::abs(painted_area(exact) / painted_area(sorted) - 1) < 1e-6,
                     "the orders paint different areas");
    return {"exact order into an index buffer",
            bunny().name,
            "`std::sort` of centroids",
            times,
            3,
            8,
            "the sort is not exact, and is given its centroids ready"};
}

const Group bsp_group("bsp", [] {
    std::vector<Row> rows = race_bsp_builds();
    rows.push_back(race_bsp_threads());
    set_thread_limit(1);
    rows.push_back(race_bsp_order());
    return rows;
});

}  // namespace
}  // namespace cleave::bench
