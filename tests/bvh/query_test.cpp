#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "cleave/bvh/queries.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/query/brute_force.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/random.hpp"
#include "subjects.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

bool same_hit(const RayResult& a, const RayResult& b) {
    if (!a.hit || !b.hit) return !a.hit && !b.hit;
    return a.hit->triangle == b.hit->triangle && a.hit->distance == b.hit->distance && a.hit->point == b.hit->point &&
           a.hit->barycentric == b.hit->barycentric;
}

bool same_work(Visits a, Visits b) { return a.nodes == b.nodes && a.triangles == b.triangles; }

// They start on, near and far from the surface. Many aim at a corner, run along an axis or end early.
std::vector<Ray> hard_rays(const Mesh& mesh, float scale, int count) {
    Random random(7);
    const auto some_triangle = [&] {
        return MeshSpans(mesh).corners(random.below(static_cast<std::uint32_t>(mesh.triangles.size())));
    };
    std::vector<Ray> rays;
    for (int i = 0; i < count; ++i) {
        Ray ray{centroid(some_triangle())};
        if (i % 4 != 0) ray.origin += random.direction() * (i % 4 == 1 ? 1e-5F : i % 4 == 2 ? 0.5F : 300) * scale;
        const glm::vec3 corner = some_triangle()[i % 3];
        ray.direction = i % 3 == 0 ? random.direction() : glm::vec3(glm::normalize(glm::dvec3(corner - ray.origin)));
        if (i % 5 == 0) {
            const float sign = i % 2 == 0 ? 1 : -1;
            ray.direction = glm::vec3(i % 3 == 0, i % 3 == 1, i % 3 == 2) * sign;
            ray.origin = corner - ray.direction * scale;
        }
        if (i % 7 == 0) ray.max_distance = random.between(0, 2) * scale;
        rays.push_back(ray);
    }
    return rays;
}

void for_each_kernel(const std::function<void()>& check) {
    for (const bool baseline : {true, false}) {
        force_baseline_kernels(baseline);
        check();
    }
}

TEST(BvhQueries, AnswerRaysAsBruteForceDoesAloneOrTogether) {
    std::size_t hits = 0;
    int spared = 0;
    for (const BvhCase& tried : bvh_cases()) {
        SCOPED_TRACE(tried.name);
        const BvhQueries queries(tried.mesh, build_bvh(tried.mesh, tried.settings));
        std::vector<Ray> rays = hard_rays(tried.mesh, tried.scale, 150);
        std::vector<RayResult> wanted;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            wanted.push_back(BruteForce(tried.mesh).nearest_hit(rays[i]));
            // A segment that ends exactly at its hit still has it.
            if (wanted[i].hit && i % 6 == 1) rays[i].max_distance = wanted[i].hit->distance;
            wanted[i].visits = queries.nearest_hit(rays[i]).visits;
        }
        for_each_kernel([&] {
            std::vector<RayResult> nearest(rays.size());
            std::vector<AnyHitResult> any(rays.size());
            queries.nearest_hits(rays, nearest);
            queries.any_hits(rays, any);
            for (std::size_t i = 0; i < rays.size(); ++i) {
                hits += wanted[i].hit ? 1 : 0;
                ASSERT_TRUE(same_hit(queries.nearest_hit(rays[i]), wanted[i]) && same_hit(nearest[i], wanted[i])) << i;
                ASSERT_TRUE(same_work(nearest[i].visits, wanted[i].visits)) << i;
                const AnyHitResult alone = queries.any_hit(rays[i]);
                ASSERT_TRUE(alone.hit == wanted[i].hit.has_value() && any[i].hit == alone.hit) << i;
                ASSERT_TRUE(same_work(any[i].visits, alone.visits)) << i;
                spared += static_cast<int>(wanted[i].visits.triangles) - static_cast<int>(alone.visits.triangles);
            }
        });
    }
    EXPECT_GT(hits, 5000U);
    EXPECT_GT(spared, 5000) << "any_hit() does not stop at its first hit";
}

TEST(BvhQueries, AnswerSpheresAndPointsAsBruteForceDoes) {
    Random random(3);
    std::size_t touches = 0;
    for (const BvhCase& tried : bvh_cases()) {
        SCOPED_TRACE(tried.name);
        const BvhQueries queries(tried.mesh, build_bvh(tried.mesh, tried.settings));
        const BruteForce brute(tried.mesh);
        for (const Ray& ray : hard_rays(tried.mesh, tried.scale, 16)) {
            const float radius = random.between(0.001F, 0.3F) * tried.scale;
            const RayResult touch = brute.first_touch(ray, radius);
            const RayResult closest = brute.closest_point(ray.origin);
            // A sphere that only just reaches the surface is the hardest.
            const Sphere sphere{ray.origin, random.below(2) == 0 ? radius : closest.hit->distance};
            std::vector<TriangleId> wanted;
            brute.touching(sphere, wanted);
            touches += wanted.size();
            for_each_kernel([&] {
                std::vector<TriangleId> found;
                queries.touching(sphere, found);
                EXPECT_EQ(found, wanted);
                EXPECT_TRUE(same_hit(queries.first_touch(ray, radius), touch));
                EXPECT_TRUE(same_hit(queries.closest_point(ray.origin), closest));
            });
        }
    }
    EXPECT_GT(touches, 1000U);
}

TEST(BvhQueries, GiveBarycentricCoordinatesThatLeadToThePoint) {
    const Mesh mesh = shards(100, 5);
    const BvhQueries queries(mesh, build_bvh(mesh));
    for (const Ray& ray : hard_rays(mesh, 1, 40)) {
        for (const RayResult& result :
             {queries.nearest_hit(ray), queries.first_touch(ray, 0.1F), queries.closest_point(ray.origin)}) {
            if (!result.hit) continue;
            const auto [a, b, c] = MeshSpans(mesh).corners(result.hit->triangle);
            const glm::vec3 weights = result.hit->barycentric;
            EXPECT_LT(glm::distance(a * weights.x + b * weights.y + c * weights.z, result.hit->point), 1e-5);
            EXPECT_NEAR(weights.x + weights.y + weights.z, 1, 1e-5);
        }
    }
}

TEST(BvhQueries, LoseNoRayThroughACornerOrAnEdge) {
    const Mesh mesh = ball(10);
    std::vector<Ray> rays;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const auto [a, b, c] = MeshSpans(mesh).corners(id);
        rays.insert(rays.end(), {{glm::vec3(0), glm::normalize(c)}, {glm::vec3(0), glm::normalize(a + b)}});
    }
    std::vector<AnyHitResult> results(rays.size());
    BvhQueries(mesh, build_bvh(mesh)).any_hits(rays, results);
    EXPECT_EQ(std::ranges::count(results, false, &AnyHitResult::hit), 0);
}

TEST(BvhQueries, SurviveRaysThatAreNotFinite) {
    const Mesh mesh = ball(5);
    const BvhQueries queries(mesh, build_bvh(mesh));
    const float nan = std::nanf("");
    const std::vector<Ray> rays{{glm::vec3(nan)},   {glm::vec3(-nan)},    {glm::vec3(kInfinity)}, {{}, glm::vec3(nan)},
                                {{}, glm::vec3(0)}, {{}, {0, 0, 1}, nan}, {{}, {0, 0, 1}, -1.0F}};
    std::vector<RayResult> results(rays.size());
    queries.nearest_hits(rays, results);
    for (std::size_t i = 0; i < rays.size(); ++i) EXPECT_FALSE(results[i].hit || queries.nearest_hit(rays[i]).hit) << i;
}

TEST(BvhQueries, WorkNoHarderForSomethingVastNearby) {
    const Mesh plain = ball(12);
    const auto triangles_tested = [&](const Mesh& mesh) {
        const BvhQueries queries(mesh, build_bvh(mesh));
        std::size_t tested = 0;
        for (const Ray& ray : hard_rays(plain, 0.01F, 200))
            tested += queries.nearest_hit(ray).visits.triangles + queries.closest_point(ray.origin).visits.triangles;
        return tested;
    };
    EXPECT_LT(triangles_tested(with_far_vertex(plain)), 1.3 * static_cast<double>(triangles_tested(plain)));
    EXPECT_LT(triangles_tested(with_vast_floor(plain)), 1.3 * static_cast<double>(triangles_tested(plain)));
}

// Checks each event against the binary tree.
class WalkChecker final : public QueryObserver {
public:
    explicit WalkChecker(const Bvh& tree) : tree_(tree) {}

    void entered(NodeId node) override {
        EXPECT_TRUE(seen.nodes++ == 0 ? node == 0 : waiting.erase(node) == 1) << node;
        current_ = node;
    }
    void box_tested(NodeId node, float distance) override {
        const Range inner = references_under(tree_, node);
        const Range outer = references_under(tree_, current_);
        EXPECT_TRUE(inner.first >= outer.first && inner.end() <= outer.end() && inner.count < outer.count);
        if (distance < kInfinity) waiting[node] = distance;
    }
    void tested(TriangleId triangle) override {
        const BvhNode& leaf = tree_.nodes[current_];
        EXPECT_EQ(std::ranges::count(std::span(tree_.references).subspan(leaf.first, leaf.count), triangle), 1);
        ++seen.triangles;
    }

    Visits seen;
    std::map<NodeId, float> waiting;

private:
    const Bvh& tree_;
    NodeId current_ = 0;
};

TEST(BvhQueries, TellAnObserverWhatTheyReallyDo) {
    for (const BvhCase& tried : bvh_cases()) {
        SCOPED_TRACE(tried.name);
        const Bvh tree = build_bvh(tried.mesh, tried.settings);
        const BvhQueries queries(tried.mesh, tree);
        for (const Ray& ray : hard_rays(tried.mesh, tried.scale, 20)) {
            WalkChecker checker(tree);
            const RayResult watched = queries.nearest_hit(ray, &checker);
            const RayResult unwatched = queries.nearest_hit(ray);
            ASSERT_TRUE(same_hit(watched, unwatched) && same_work(watched.visits, unwatched.visits));
            ASSERT_TRUE(same_work(checker.seen, watched.visits));
            for (const auto& [node, distance] : checker.waiting)
                ASSERT_TRUE(watched.hit && distance > watched.hit->distance) << "node " << node << " was dropped";
        }
    }
}

}  // namespace
}  // namespace cleave::testing
