// The ordering table, and mending a sort.
#include "mend/mend.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "cleave/support/random.hpp"
#include "mend/edits.hpp"
#include "paint/views.hpp"
#include "support/many_threads.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

const JudgeSettings kSmallPicture{.size = {96, 54}};
constexpr std::array kTableKeys{TableKey::average, TableKey::nearest, TableKey::farthest};

Mending mending_of(const Mesh& mesh, const MendSettings& settings, double growth) {
    Progress progress;
    return {mesh, views_around(mesh, {}, 60, 1), kSmallPicture, settings, growth, progress};
}

DrawList sorted_list(const Surface& surface, const Camera& camera, const Sort& sort) {
    return sort ? table_order_list(surface, camera, *sort) : centroid_order_list(surface, camera.viewpoint());
}

double wrong_from_fresh_views(const Surface& surface, const Sort& sort) {
    return score_order([&](const Camera& camera) { return sorted_list(surface, camera, sort); },
                       views_around(surface.mesh(), {}, 20), kSmallPicture)
        .wrong_front;
}

// The length of the edges that belong to one triangle only.
double border_length(const Surface& surface) {
    using Point = std::array<float, 3>;
    std::map<std::pair<Point, Point>, double> alone;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        const Triangle t = surface.corners(id);
        for (int i = 0; i < 3; ++i) {
            const glm::vec3 a = t[i];
            const glm::vec3 b = t[(i + 1) % 3];
            const std::pair<Point, Point> edge = std::minmax({Point{a.x, a.y, a.z}, Point{b.x, b.y, b.z}});
            if (alone.erase(edge) == 0) alone[edge] = glm::distance(a, b);
        }
    }
    return std::accumulate(alone.begin(), alone.end(), 0.0, [](double sum, auto& edge) { return sum + edge.second; });
}

// Points of the mesh must each lie in exactly one piece that faces the same way, and the areas must agree.
void expect_same_surface(const Mesh& mesh, const Pieces& pieces) {
    const Surface whole(mesh);
    const Surface cut(mesh, pieces);
    const auto covering = [](const Surface& surface, glm::dvec3 point, glm::dvec3 normal) {
        int count = 0;
        for (TriangleId id = 0; id < surface.size(); ++id) {
            const Triangle t = surface.corners(id);
            const bool in_plane = glm::dot(glm::normalize(area_normal(t)), normal) > 0.999 &&
                                  std::abs(glm::dot(point - glm::dvec3(t[0]), normal)) < 1e-4;
            if (in_plane && glm::all(glm::greaterThan(barycentric(t, point), glm::vec3(0)))) ++count;
        }
        return count;
    };
    Random random(5);
    for (int i = 0; i < 200; ++i) {
        const Triangle t = whole.corners(random.below(whole.size()));
        const glm::dvec3 weights(random.between(glm::vec3(0.01F), glm::vec3(1)));
        const glm::dvec3 point = glm::dmat3(t[0], t[1], t[2]) * weights / (weights.x + weights.y + weights.z);
        const glm::dvec3 normal = glm::normalize(area_normal(t));
        EXPECT_EQ(covering(cut, point, normal), covering(whole, point, normal));
    }
    double total = 0;
    for (TriangleId id = 0; id < cut.size(); ++id) total += area(cut.corners(id));
    EXPECT_NEAR(total / surface_area(mesh), 1, 1e-5);
}

TEST(OrderingTable, PaintsEvenBucketsFarToNearAndKeepsFileOrderInEach) {
    const Mesh mesh = shards(60, 3);
    const Surface surface(mesh);
    for (const bool orthographic : {false, true}) {
        const Camera camera = views_around(mesh, {.orthographic = orthographic}, 3)[1];
        const auto depth = [&](glm::vec3 point) { return glm::dot(glm::dvec3(point) - camera.eye, camera.ahead()); };
        const double front = depth(std::ranges::min(mesh.positions, {}, depth));
        const double back = depth(std::ranges::max(mesh.positions, {}, depth));
        for (const TableKey key : kTableKeys) {
            const auto turn = [&](TriangleId id) {
                const Triangle t = surface.corners(id);
                const std::array by_key{depth(centroid(t)), depth(std::ranges::min(t, {}, depth)),
                                        depth(std::ranges::max(t, {}, depth))};
                return -std::min(
                    6, static_cast<int>(7 * (by_key.at(static_cast<std::size_t>(key)) - front) / (back - front)));
            };
            std::vector<TriangleId> expected = file_order_list(mesh).triangles;
            std::ranges::stable_sort(expected, {}, turn);
            EXPECT_EQ(table_order_list(surface, camera, {7, key}).triangles, expected);
        }
    }
}

TEST(OrderingTable, SpansOnlyWhatIsInView) {
    const auto at = [](float x, float z) { return Triangle{{{x, 0, z}, {x + 1, 0, z}, {x, 1, z}}}; };
    const Mesh mesh = mesh_of(std::array{at(0, -2), at(0, -3), at(500, -90), at(0, 50)});
    const Camera camera{.eye = {0, 0, 0}, .target = {0, 0, -1}};
    EXPECT_EQ(table_order_list(Surface(mesh), camera, {2}).triangles, (std::vector<TriangleId>{1, 2, 0, 3}));
    const Camera upward{.eye = {0, 9, 0}, .target = {0, 10, 0}};
    EXPECT_EQ(table_order_list(Surface(mesh), upward, {2}).triangles, file_order_list(mesh).triangles);
}

TEST(Mend, KeepsTheSurfaceAndMendsEverySortFromFreshCameras) {
    const Mesh mesh = city(2, 2);
    for (const Sort& sort : {Sort(), Sort({256, TableKey::nearest}), Sort({256, TableKey::farthest})}) {
        const Pieces pieces = mending_of(mesh, {sort}, 1.5).pieces(1.5);
        EXPECT_LE(pieces.triangles.size(), mesh.triangles.size() * 3 / 2);
        expect_same_surface(mesh, pieces);
        EXPECT_LT(wrong_from_fresh_views({mesh, pieces}, sort), 0.6 * wrong_from_fresh_views(Surface(mesh), sort));
    }
}

TEST(Mend, LeavesNoTJunctionIfAskedNotTo) {
    const Mesh mesh = city(2, 2);
    const double border = border_length(Surface(mesh));
    const Pieces sealed = mending_of(mesh, {.t_junctions = false}, 1.3).pieces(1.3);
    EXPECT_GT(sealed.triangles.size(), mesh.triangles.size());
    expect_same_surface(mesh, sealed);
    EXPECT_NEAR(border_length({mesh, sealed}) / border, 1, 1e-5);
    EXPECT_GT(border_length({mesh, mending_of(mesh, {}, 1.1).pieces(1.1)}) / border, 1.01);
}

TEST(Mend, DependsNeitherOnTheThreadsNorOnTheGrowthThatWasSearchedFor) {
    const Mesh mesh = shards(12, 4, 0.9F);
    const Pieces expected = mending_of(mesh, {}, 1.5).pieces(1.5);
    EXPECT_GT(expected.triangles.size(), mesh.triangles.size());
    const ManyThreads threads(3);
    const Mending longer = mending_of(mesh, {}, 2);
    EXPECT_EQ(longer.pieces(1.5), expected);
    EXPECT_EQ(longer.pieces(1), Pieces{});
}

TEST(Mend, LeavesAModelUncutIfTheSortPaintsItRightly) {
    const Mesh flat = landscape(2, 0);
    EXPECT_EQ(mending_of(flat, {}, 2).pieces(2), Pieces{});
}

TEST(Mend, CanBeCancelled) {
    const Mesh mesh = shards(20, 4);
    Progress progress;
    progress.cancel();
    EXPECT_THROW(Mending(mesh, views_around(mesh, {}, 4), kSmallPicture, {}, 2, progress), Cancelled);
}

TEST(Mend, FlipsADiagonalOnlyWhereNothingWouldLookDifferent) {
    const Mesh square{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                      .triangles = {{0, 1, 2}, {0, 2, 3}},
                      .uvs = {{0, 0}, {2, 0}, {2, 3}, {0, 3}},
                      .colours = std::vector(4, glm::vec3(0.5F)),
                      .triangle_objects = {0, 0},
                      .triangle_materials = {0, 0}};
    const auto can_flip = [&](const auto& change) {
        Mesh mesh = square;
        change(mesh);
        Progress progress;
        return twin_in_face(Patchwork(mesh, progress), {0, 2}).has_value();
    };
    EXPECT_TRUE(can_flip([](Mesh&) {}));
    EXPECT_FALSE(can_flip([](Mesh& mesh) { mesh.positions[3].z = 0.001F; }));
    EXPECT_FALSE(can_flip([](Mesh& mesh) { mesh.uvs[3].x = 0.01F; }));
    EXPECT_FALSE(can_flip([](Mesh& mesh) { mesh.colours[3].g = 0.52F; }));
    EXPECT_FALSE(can_flip([](Mesh& mesh) { mesh.triangle_objects[1] = 1; }));
    EXPECT_FALSE(can_flip([](Mesh& mesh) { mesh.triangle_materials[1] = 1; }));
}

}  // namespace
}  // namespace cleave::testing
