#include <algorithm>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "cleave/mesh/surface.hpp"
#include "subjects.hpp"

namespace cleave::testing {
namespace {

// The textbook walk.
void walk(const Bsp& tree, NodeId id, glm::vec3 eye, std::vector<TriangleId>& order) {
    if (id == kNoNode) return;
    const BspNode& node = tree.nodes[id];
    const bool in_front = node.plane.distance(eye) > 0;
    walk(tree, in_front ? node.back : node.front, eye, order);
    for (std::uint32_t i = 0; i < node.own; ++i) order.push_back(node.pieces.first + i);
    walk(tree, in_front ? node.front : node.back, eye, order);
}

TEST(BspOrder, IsThatOfAWalk) {
    Random random(11);
    for (const Mesh& mesh : {shards(80, 12), city(60, 13)}) {
        const Bsp tree = build_bsp(mesh);
        std::vector<TriangleId> order;
        std::vector<glm::uvec3> indices;
        for (int view = 0; view < 10; ++view) {
            const glm::vec3 eye = random.between(bounds(mesh).min, bounds(mesh).max);
            std::vector<TriangleId> walked;
            walk(tree, 0, eye, walked);
            back_to_front(mesh, tree, {eye}, order);
            ASSERT_EQ(order, walked);
            back_to_front(mesh, tree, {eye}, indices);
            EXPECT_TRUE(
                std::ranges::equal(indices, order, {}, {}, [&](TriangleId id) { return tree.pieces.triangles[id]; }));
        }
    }
}

TEST(BspCull, KeepsAllInViewAndLittleElse) {
    const Mesh mesh = landscape(40);
    const Bsp tree = build_bsp(mesh);
    const Surface surface(mesh, tree.pieces);
    Random random(14);
    for (int view = 0; view < 20; ++view) {
        const Frustum frustum =
            Camera{.eye = random.direction(), .target = random.direction() * 0.2F, .fov_degrees = 20}.frustum();
        std::uint32_t heard = 0;
        std::uint32_t outside = 0;
        const Culled culled = cull(tree, frustum, [&](NodeId, Containment containment) {
            ++heard;
            outside += containment == Containment::outside ? 1 : 0;
        });
        EXPECT_EQ(culled.nodes_tested, heard);
        EXPECT_EQ(culled.nodes_visible, heard - outside);
        EXPECT_EQ(std::ranges::adjacent_find(culled.ranges, [](Range a, Range b) { return a.end() >= b.first; }),
                  culled.ranges.end());

        std::vector<bool> kept(surface.size());
        for (const Range range : culled.ranges) std::fill_n(kept.begin() + range.first, range.count, true);
        std::uint32_t needless = 0;
        for (TriangleId id = 0; id < surface.size(); ++id) {
            Polygon seen = polygon_of(surface.corners(id));
            clip(seen, frustum);
            ASSERT_TRUE(kept[id] || seen.empty());
            needless += kept[id] && seen.empty() ? 1 : 0;
        }
        EXPECT_LT(needless, surface.size() / 10);
    }
}

}  // namespace
}  // namespace cleave::testing
