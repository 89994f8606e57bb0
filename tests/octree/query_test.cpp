#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cleave/geometry/sphere_triangle.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/query/brute_force.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/random.hpp"
#include "subjects.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

// A corner, the middle of an edge or the middle of a face.
glm::vec3 awkward_point(const Mesh& mesh, Random& random) {
    const Surface surface(mesh);
    const Triangle corners = surface.corners(random.below(surface.size()));
    const std::uint32_t corner = random.below(3);
    const std::array points{corners[corner], (corners[corner] + corners[(corner + 1) % 3]) / 2.0F, centroid(corners)};
    return points[random.below(3)];
}

// From inside, outside and on the surface; some run along an axis, and some are segments.
Ray awkward_ray(const Mesh& mesh, float size, Random& random) {
    glm::vec3 direction = random.direction();
    if (random.below(3) == 0) {
        direction = glm::vec3(0);
        direction[static_cast<int>(random.below(3))] = 1;
        if (random.below(2) == 0) direction = -direction;
    }
    const float close_by = random.unit() / 4;
    const std::array distances{0.0F, close_by, random.unit(), 50.0F};
    const float distance = size * distances[random.below(4)];
    const glm::vec3 aim = awkward_point(mesh, random);
    return {aim - direction * distance, direction, random.below(4) == 0 ? distance : kInfinity};
}

bool same_hit(const RayResult& a, const RayResult& b) {
    if (!a.hit || !b.hit) return !a.hit && !b.hit;
    return a.hit->triangle == b.hit->triangle && a.hit->distance == b.hit->distance && a.hit->point == b.hit->point;
}

// Under the vertex rule a hit may be lost, but none is made up.
bool agrees_with(const RayResult& found, const RayResult& truth, Straddle straddle) {
    if (straddle != Straddle::vertex) return same_hit(found, truth);
    return !found.hit || (truth.hit && found.hit->distance >= truth.hit->distance);
}

Triangle triangle_on_unit_sphere(Random& random) {
    Triangle triangle;
    for (glm::vec3& corner : triangle) corner = random.direction();
    return triangle;
}

struct Recorder : QueryObserver {
    std::vector<NodeId> nodes;
    std::vector<TriangleId> triangles;
    void entered(NodeId node) override { nodes.push_back(node); }
    void tested(TriangleId triangle) override { triangles.push_back(triangle); }
};

std::vector<TriangleId> without_repeats(std::vector<TriangleId> ids) {
    std::set<TriangleId> seen;
    std::erase_if(ids, [&](TriangleId id) { return !seen.insert(id).second; });
    return ids;
}

double gap_to_triangle(const Triangle& triangle, glm::dvec3 point) {
    return glm::distance(closest_point(triangle, point), point);
}

TEST(OctreeQueries, AgreeWithBruteForceToTheBit) {
    Random random(1);
    std::vector<TriangleId> found;
    std::vector<TriangleId> truth;
    int hits = 0;
    for (const auto& [name, mesh, settings] : octree_cases()) {
        const Octree tree = build_octree(mesh, settings);
        const auto size = static_cast<float>(tree.root.diagonal());
        const BruteForce brute(mesh);
        for (const bool baseline : {true, false}) {
            force_baseline_kernels(baseline);
            const OctreeQueries queries(mesh, tree);
            for (int i = 0; i < 150; ++i) {
                const Ray ray = awkward_ray(mesh, size, random);
                const RayResult result = queries.nearest_hit(ray);
                EXPECT_TRUE(agrees_with(result, brute.nearest_hit(ray), settings.straddle)) << name;
                hits += result.hit ? 1 : 0;
                EXPECT_EQ(queries.any_hit(ray).hit, result.hit.has_value()) << name;
                if (i % 3 != 0) continue;

                EXPECT_TRUE(
                    agrees_with(queries.closest_point(ray.origin), brute.closest_point(ray.origin), settings.straddle))
                    << name;
                const float radius = size * std::array{0.0F, 1e-6F, 0.01F, 0.2F}[random.below(4)];
                EXPECT_TRUE(
                    agrees_with(queries.first_touch(ray, radius), brute.first_touch(ray, radius), settings.straddle))
                    << name;
                const Sphere sphere{awkward_point(mesh, random) + ray.direction * radius, radius};
                queries.touching(sphere, found);
                brute.touching(sphere, truth);
                EXPECT_TRUE(settings.straddle == Straddle::vertex ? std::ranges::includes(truth, found)
                                                                  : truth == found)
                    << name;
            }
        }
    }
    EXPECT_GT(hits, 10000);
}

TEST(OctreeQueries, AgreeWithBruteForceDownToTheDeepestLevel) {
    Mesh mesh = scaled(shards(400, 5, 0.2F), 1e-4F);
    mesh.positions[0] = {1, 0.7F, -0.9F};
    const Octree tree = build_octree(mesh, {.max_triangles = 2, .max_depth = kDeepestOctree});
    ASSERT_EQ(statistics(tree).depth, kDeepestOctree);
    const OctreeQueries queries(mesh, tree);
    Random random(6);
    for (int i = 0; i < 1000; ++i) {
        const Ray ray = awkward_ray(mesh, i % 2 == 0 ? 1 : 1e-4F, random);
        ASSERT_TRUE(same_hit(queries.nearest_hit(ray), BruteForce(mesh).nearest_hit(ray)));
        ASSERT_TRUE(same_hit(queries.first_touch(ray, 1e-6F), BruteForce(mesh).first_touch(ray, 1e-6F)));
    }
}

TEST(OctreeQueries, TestFewTrianglesAtAnyScale) {
    for (const float scale : {1.0F, 1e-25F, 1e25F}) {
        const Mesh mesh = scaled(ball(30), scale);
        const OctreeQueries queries(mesh, build_octree(mesh));
        Random random(7);
        std::vector<TriangleId> touched;
        for (int i = 0; i < 50; ++i) {
            const glm::vec3 direction = random.direction();
            const std::size_t few = mesh.triangles.size() / 20;
            EXPECT_LT(queries.nearest_hit({glm::vec3(0), direction}).visits.triangles, few);
            EXPECT_LT(queries.first_touch({glm::vec3(0), direction}, scale / 100).visits.triangles, few);
            EXPECT_LT(queries.touching({direction * scale, scale / 100}, touched).triangles, few);
            EXPECT_LT(queries.closest_point(direction * scale).visits.triangles, few);
        }
    }
}

TEST(OctreeQueries, NoRaySlipsOutOfAClosedSurface) {
    for (const float scale : {1.0F, 1e-25F, 1e25F}) {
        const Mesh mesh = scaled(ball(12), scale);
        for (const Straddle straddle : {Straddle::overlap, Straddle::split, Straddle::enclose}) {
            const OctreeQueries queries(mesh,
                                        build_octree(mesh, {.max_triangles = 6, .max_depth = 5, .straddle = straddle}));
            Random random(2);
            for (int i = 0; i < 3000; ++i) {
                const glm::vec3 origin = i % 2 == 0 ? glm::vec3(0) : random.direction() * (0.5F * scale);
                const glm::vec3 aim = awkward_point(mesh, random);
                const std::optional<Hit> hit =
                    queries.nearest_hit({origin, glm::normalize(glm::dvec3(aim - origin))}).hit;
                ASSERT_TRUE(hit);
                ASSERT_LT(glm::length((hit->point - aim) / scale), 1e-5);
                ASSERT_NEAR(hit->distance / scale, glm::length((aim - origin) / scale), 1e-5);
            }
        }
    }
}

TEST(OctreeQueries, TheVertexRuleLosesHitsOnLargeFaces) {
    const Mesh mesh = city(30, 2);
    const Octree tree = build_octree(mesh, {.max_triangles = 6, .straddle = Straddle::vertex});
    const OctreeQueries queries(mesh, tree);
    Random random(3);
    int lost = 0;
    for (int i = 0; i < 200; ++i) {
        const Ray ray{random.between(glm::vec3(1, 20, 1), glm::vec3(25, 20, 25)), {0, -1, 0}};
        ASSERT_TRUE(BruteForce(mesh).nearest_hit(ray).hit);
        lost += queries.nearest_hit(ray).hit ? 0 : 1;
    }
    EXPECT_GT(lost, 20);
}

TEST(OctreeQueries, TheObserverSeesTheVisitsThatAreCounted) {
    const Mesh mesh = landscape(40);
    for (const Straddle straddle : kStraddles) {
        const Octree tree = build_octree(mesh, {.max_triangles = 10, .shake = false, .straddle = straddle});
        const OctreeQueries queries(mesh, tree);
        const Surface surface(mesh, tree.pieces);
        // Returns what the nodes that were entered list.
        const auto expect_seen = [&](const Recorder& recorder, Visits visits) {
            EXPECT_EQ(recorder.nodes.size(), visits.nodes);
            EXPECT_EQ(recorder.triangles.size(), visits.triangles);
            EXPECT_GT(visits.triangles, 0U);
            EXPECT_LT(visits.triangles, mesh.triangles.size() / 3);
            std::vector<TriangleId> listed;
            for (const NodeId id : recorder.nodes) {
                const auto own =
                    std::span(tree.references).subspan(tree.nodes[id].references.first, tree.nodes[id].own);
                for (const TriangleId source : distinct_sources(surface, own)) listed.push_back(source);
            }
            return listed;
        };
        const Ray ray{{0.31F, 1, -0.2F}, glm::normalize(glm::vec3(0.1F, -1, 0.4F))};
        std::array<Recorder, 3> recorders;
        std::vector<TriangleId> touched;
        const RayResult observed = queries.nearest_hit(ray, recorders.data());
        ASSERT_TRUE(observed.hit);
        EXPECT_TRUE(same_hit(observed, queries.nearest_hit(ray)));
        const auto along_ray = expect_seen(recorders[0], queries.nearest_hit(ray).visits);
        EXPECT_EQ(recorders[0].triangles, along_ray);
        const auto along_flight = expect_seen(recorders[1], queries.first_touch(ray, 0.03F, &recorders[1]).visits);
        EXPECT_EQ(without_repeats(recorders[1].triangles), without_repeats(along_flight));
        const auto in_sphere =
            expect_seen(recorders[2], queries.touching({observed.hit->point, 0.05F}, touched, &recorders[2]));
        EXPECT_EQ(recorders[2].triangles, without_repeats(in_sphere));
    }
}

TEST(OctreeQueries, ASphereTestsEachCopyOfATriangleOnce) {
    const Mesh mesh = repeated_triangle(60);
    const Octree tree = build_octree(mesh, {.max_depth = 4});
    ASSERT_GT(tree.references.size(), 10'000U);
    const OctreeQueries queries(mesh, tree);
    std::vector<TriangleId> touched;
    EXPECT_EQ(queries.touching({glm::vec3(0.5F), 2}, touched).triangles, 60U);
    EXPECT_EQ(touched.size(), 60U);

    const RayResult flight = queries.first_touch({{0.4F, 0.4F, 3}}, 0.5F);
    EXPECT_TRUE(flight.hit);
    EXPECT_GT(flight.visits.nodes, 20U);
    EXPECT_EQ(flight.visits.triangles, 60U);
}

// So many triangles that the set of those tested outgrows the stack, and then its first place in the scratch vector.
TEST(OctreeQueries, ALargeSphereTestsEachTriangleOnce) {
    const Mesh mesh = landscape(110);
    const OctreeQueries queries(mesh, build_octree(mesh));
    std::vector<TriangleId> found;
    std::vector<TriangleId> truth;
    for (const float radius : {2.0F, 0.1F, 0.6F, 1.0F}) {
        const Sphere sphere{{0.1F, 0, -0.2F}, radius};
        Recorder recorder;
        queries.touching(sphere, found, &recorder);
        BruteForce(mesh).touching(sphere, truth);
        EXPECT_EQ(found, truth);
        EXPECT_EQ(recorder.triangles, without_repeats(recorder.triangles));
        const Ray ray{{0.1F, 3, -0.2F}, {0, -1, 0}};
        EXPECT_TRUE(same_hit(queries.first_touch(ray, radius), BruteForce(mesh).first_touch(ray, radius)));
    }
}

TEST(OctreeQueries, OutliveTheirMeshAndServeManyThreads) {
    // Large enough for its one leaf, and its subtrees, to be packed in several tasks.
    const Mesh mesh = landscape(100);
    for (const std::uint32_t depth : {0U, 2U, 8U}) {
        const OctreeQueries queries(Mesh(mesh), build_octree(mesh, {.max_depth = depth}));
        parallel_for(100, [&](std::size_t seed) {
            Random random(seed);
            const Ray ray = awkward_ray(mesh, 3, random);
            EXPECT_TRUE(same_hit(queries.nearest_hit(ray), BruteForce(mesh).nearest_hit(ray)));
        });
    }
}

TEST(OctreeQueries, EndWhateverTheyAreAsked) {
    const Mesh mesh = ball(5);
    const OctreeQueries queries(mesh, build_octree(mesh, {.max_triangles = 8}));
    const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
    for (const Ray& ray :
         {Ray{nowhere}, Ray{{0, 0, 0}, nowhere}, Ray{{0, 0, 0}, {0, 0, 0}}, Ray{glm::vec3(kInfinity)}}) {
        EXPECT_FALSE(queries.nearest_hit(ray).hit);
        EXPECT_FALSE(queries.first_touch(ray, 0.1F).hit);
    }
    std::vector<TriangleId> touched;
    queries.touching({{5, 0, 0}, kInfinity}, touched);
    EXPECT_EQ(touched.size(), mesh.triangles.size());
    queries.touching({nowhere, 1}, touched);
    EXPECT_TRUE(touched.empty());
}

TEST(SphereAndTriangle, NoPointOfTheTriangleIsCloserThanTheClosest) {
    Random random(4);
    for (int i = 0; i < 2000; ++i) {
        const Triangle triangle = triangle_on_unit_sphere(random);
        const float distance = random.between(0, 2);
        const glm::dvec3 point = random.direction() * distance;
        const glm::dvec3 closest = closest_point(triangle, point);
        const glm::vec3 weights = barycentric(triangle, closest);
        ASSERT_GT(std::min({weights.x, weights.y, weights.z}), -1e-3);
        ASSERT_NEAR(glm::dot(area_normal(triangle), closest - glm::dvec3(triangle[0])), 0, 1e-12);
        // In a convex set, that holds just if no corner lies toward the point.
        for (const glm::dvec3 corner : triangle) ASSERT_LT(glm::dot(corner - closest, point - closest), 1e-12);
    }
}

TEST(OctreeQueries, TellAnObserverOfASphereTrueDistances) {
    struct Farthest : QueryObserver {
        void entered(NodeId /*node*/) override {}
        void tested(TriangleId /*triangle*/) override {}
        void box_tested(NodeId /*node*/, float to_box) override { distance = std::max(distance, to_box); }
        float distance = 0;
    } farthest;
    const Mesh mesh = ball(3);
    std::vector<TriangleId> touched;
    OctreeQueries(mesh, build_octree(mesh, {.max_triangles = 4})).touching({{10, 0, 0}, 100}, touched, &farthest);
    EXPECT_NEAR(farthest.distance, 11, 0.3);
}

TEST(SphereAndTriangle, ASweepStopsWhereSafeStepsDo) {
    Random random(5);
    int touches_found = 0;
    for (int i = 0; i < 2000; ++i) {
        const Triangle triangle = triangle_on_unit_sphere(random);
        const glm::vec3 direction = random.direction();
        const float run_up = random.between(0, 3);
        const Ray ray{random.direction() * 0.7F - direction * run_up, direction, 3};
        const float radius = random.between(0.01F, 0.5F);
        // No step as long as the gap can pass through the triangle.
        double flown = 0;
        double gap = 1;
        while (flown <= ray.max_distance && gap > 1e-9) {
            gap = gap_to_triangle(triangle, glm::dvec3(ray.origin) + glm::dvec3(direction) * flown) - radius;
            flown += std::max(gap, 0.0) * 0.999;
        }
        const std::optional<Touch> touch = sweep(ray, radius, triangle);
        ASSERT_EQ(touch.has_value(), flown <= ray.max_distance);
        if (!touch) continue;
        ++touches_found;
        ASSERT_NEAR(touch->distance, flown, 1e-5);
        ASSERT_LT(glm::distance(touch->point, ray.at(touch->distance)), radius + 1e-5);
        ASSERT_LT(gap_to_triangle(triangle, touch->point), 1e-6);
    }
    EXPECT_GT(touches_found, 500);
}

}  // namespace
}  // namespace cleave::testing
