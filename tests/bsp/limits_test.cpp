#include <algorithm>

#include "cleave/mesh/surface.hpp"
#include "subjects.hpp"

namespace cleave::testing {
namespace {

TEST(BspLimits, LeaveLeavesThatArePaintedByCentroid) {
    const Mesh mesh = shards(100, 9);
    const Bsp shallow = valid_bsp(mesh, {.max_depth = 3});
    EXPECT_EQ(statistics(shallow).depth, 3U);
    EXPECT_FALSE(statistics(shallow).exact);
    EXPECT_FALSE(statistics(shallow).limited);
    EXPECT_GT(misordered_rays(mesh, shallow, {{0, 0, 3}}, 25), 0);

    for (const BspNode& node : valid_bsp(mesh, {.max_triangles = 12}).nodes) {
        if (node.has_plane()) continue;
        EXPECT_LE(node.own, 12U);
        EXPECT_EQ(node.stop, Stop::few_enough);
    }

    const Bsp leaf = valid_bsp(mesh, {.max_triangles = 100});
    std::vector<TriangleId> order;
    const auto center = [&](TriangleId id) { return centroid(Surface(mesh).corners(id)); };
    back_to_front(mesh, leaf, {{0, 0, 0}}, order);
    EXPECT_TRUE(std::ranges::is_sorted(order, std::greater(), [&](TriangleId id) { return glm::length(center(id)); }));
    back_to_front(mesh, leaf, {{0, 0, 0}, glm::vec3(1, 0, 0)}, order);
    EXPECT_TRUE(std::ranges::is_sorted(order, std::greater(), [&](TriangleId id) { return center(id).x; }));
}

TEST(BspLimits, TheBudgetStopsOnlyATreeThatWouldOutgrowIt) {
    const Mesh mesh = shards(150, 10);
    const Bsp whole = build_bsp(mesh);
    const std::size_t bytes = statistics(whole).bytes;
    EXPECT_EQ(build_bsp(mesh, {.budget_bytes = bytes}).nodes, whole.nodes);
    for (const std::size_t budget : {bytes - 1, bytes / 4, bytes / 40}) {
        const BspStats stats = statistics(valid_bsp(mesh, {.budget_bytes = budget}));
        EXPECT_TRUE(stats.limited);
        EXPECT_FALSE(stats.exact);
        EXPECT_LE(stats.bytes, budget);
    }
    EXPECT_EQ(valid_bsp(mesh, {.budget_bytes = 1}).nodes.at(0).stop, Stop::budget);
}

TEST(BspLimits, AModelTooLargeToWorkOnStaysWhole) {
    const Mesh mesh = landscape(80);
    const Bsp tree = valid_bsp(mesh, {.budget_bytes = 1 << 19});
    EXPECT_EQ(tree.nodes.size(), 1U);
    EXPECT_TRUE(statistics(tree).limited);
}

}  // namespace
}  // namespace cleave::testing
