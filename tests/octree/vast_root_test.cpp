// A ball of radius 1 in a root that is hundreds of thousands wide. Every margin here is of the ball's size.
#include <gtest/gtest.h>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/octree/inspect.hpp"
#include "cleave/query/brute_force.hpp"
#include "cleave/support/random.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

// Calls check(mesh, tree) for both scenes, under each rule that loses nothing, down to the deepest level.
void for_each_vast_tree(const auto& check) {
    for (const Mesh& mesh : {with_vast_floor(ball(8)), with_far_vertex(ball(8))}) {
        for (const Straddle straddle : {Straddle::overlap, Straddle::split, Straddle::enclose}) {
            for (const RootShape root : {RootShape::cube, RootShape::fit}) {
                SCOPED_TRACE(::testing::Message() << mesh.triangles.size() << " triangles, rule "
                                                  << static_cast<int>(straddle) << ", root " << static_cast<int>(root));
                check(mesh, build_octree(mesh, {10, kDeepestOctree, true, straddle, root}));
            }
        }
    }
}

std::pair<TriangleId, float> triangle_and_distance(const RayResult& result) {
    const Hit hit = result.hit.value_or(Hit{.distance = kInfinity});
    return {hit.triangle, hit.distance};
}

TEST(VastRoot, QueriesAgreeWithBruteForce) {
    for_each_vast_tree([](const Mesh& mesh, const Octree& tree) {
        const OctreeQueries queries(mesh, tree);
        const BruteForce brute(mesh);
        Random random(1);
        std::vector<TriangleId> found;
        std::vector<TriangleId> truth;
        for (int i = 0; i < 150; ++i) {
            const glm::vec3 origin = random.between(glm::vec3(-2), glm::vec3(2));
            const glm::vec3 on_sliver(0.002F, 1.2F, 0);
            const Ray ray{origin, i % 5 == 0 ? glm::normalize(on_sliver - origin) : random.direction()};
            const float radius = std::array{1e-4F, 0.02F, 0.5F}[i % 3];
            const RayResult result = queries.nearest_hit(ray);
            ASSERT_EQ(triangle_and_distance(result), triangle_and_distance(brute.nearest_hit(ray)));
            ASSERT_EQ(triangle_and_distance(queries.first_touch(ray, radius)),
                      triangle_and_distance(brute.first_touch(ray, radius)));
            const Sphere sphere{result.hit ? result.hit->point : origin, radius};
            queries.touching(sphere, found);
            brute.touching(sphere, truth);
            ASSERT_EQ(found, truth);
        }
    });
}

// Brute force shares the triangle test, so this holds the hits against the floor's own equation.
TEST(VastRoot, ARayMeetsTheFloorWhereItIs) {
    const Mesh mesh = with_vast_floor({});
    const OctreeQueries queries(mesh, build_octree(mesh));
    Random random(2);
    for (int i = 0; i < 1000; ++i) {
        Ray ray{random.between(glm::vec3(-2), glm::vec3(2))};
        ray.origin.y = i % 2 == 0 ? -1.499F : -0.5F;
        ray.direction = random.direction();
        if (std::abs(ray.direction.y) < 0.2F) continue;
        if (i % 3 == 0) {
            // Beside the diagonal that the floor's two triangles share.
            const glm::vec3 aim(ray.origin.x, -1.5F, ray.origin.x + random.between(-0.005F, 0.005F));
            ray.origin = aim + ray.direction * ((ray.origin.y - aim.y) / ray.direction.y);
        }
        const std::optional<Hit> hit = queries.nearest_hit(ray).hit;
        ASSERT_EQ(hit.has_value(), ray.direction.y < 0);
        if (!hit) continue;
        const float distance = (-1.5F - ray.origin.y) / ray.direction.y;
        ASSERT_NEAR(hit->distance, distance, distance * 1e-5);
        ASSERT_LT(glm::distance(hit->point, ray.at(distance)), 1e-5);
    }
}

TEST(VastRoot, CullingKeepsAllThatIsInView) {
    for_each_vast_tree([](const Mesh& mesh, const Octree& tree) {
        const Surface surface(mesh, tree.pieces);
        Random random(3);
        for (int view = 0; view < 10; ++view) {
            const glm::vec3 eye = random.direction() * 1.3F;
            const Camera camera{
                .eye = eye, .target = random.direction(), .fov_degrees = 20, .near_distance = 0.01, .far_distance = 3};
            std::vector<bool> kept(surface.size());
            for (const Range range : cull(tree, camera.frustum()).ranges) {
                for (std::uint32_t at = range.first; at < range.end(); ++at) kept[tree.references[at]] = true;
            }
            for (TriangleId id = 0; id < surface.size(); ++id) {
                Polygon seen = polygon_of(surface.corners(id));
                clip(seen, camera.frustum());
                ASSERT_TRUE(kept[id] || seen.empty());
            }
        }
    });
}

TEST(VastRoot, CellsListWhatTouchesThemAndPiecesAddUp) {
    for_each_vast_tree([](const Mesh& mesh, const Octree& tree) {
        const Surface surface(mesh, tree.pieces);
        const std::vector<Box> cells = node_cells(tree);
        // For each of the mesh's triangles, its area within the cells that list it.
        std::vector<double> covered(mesh.triangles.size());
        for (NodeId id = 0; id < tree.nodes.size(); ++id) {
            const OctreeNode& node = tree.nodes[id];
            for (const TriangleId listed : std::span(tree.references).subspan(node.references.first, node.own)) {
                Polygon part = polygon_of(surface.corners(listed));
                clip(part, cells[id]);
                covered[surface.source(listed)] += area(part);
            }
        }
        for (TriangleId id = 0; id < covered.size(); ++id) {
            const Triangle whole = Surface(mesh).corners(id);
            // Far away, the sliver is thinner than floats are apart, so its pieces there have no true area.
            if (id + 1 == covered.size() && area(whole) < 1e6 && surface.pieces() != nullptr) continue;
            ASSERT_NEAR(covered[id], area(whole), area(whole) * 1e-5) << "triangle " << id;
        }
    });
}

}  // namespace
}  // namespace cleave::testing
