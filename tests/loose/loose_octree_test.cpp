#include "cleave/loose/loose_octree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>

#include "cleave/geometry/camera.hpp"
#include "cleave/loose/inspect.hpp"
#include "cleave/loose/state.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "validate.hpp"

namespace cleave::testing {
namespace {

using Id = LooseOctree::Id;
using Ids = std::vector<Id>;
using World = std::map<Id, Sphere>;

constexpr float kLargestFloat = std::numeric_limits<float>::max();

glm::vec3 point_within(Random& random, float reach) { return random.between(glm::vec3(-1), glm::vec3(1)) * reach; }

Ids sorted(Ids ids) {
    std::ranges::sort(ids);
    return ids;
}

Ids visible(const LooseOctree& tree, const Camera& camera, CullTests tests = CullTests::both) {
    Ids ids;
    const auto note = [&](Id id) { ids.push_back(id); };
    tree.visit_visible(camera.frustum(), glm::vec3(camera.eye), note, tests);
    return ids;
}

Ids overlapping(const LooseOctree& tree, Sphere sphere) {
    Ids ids;
    tree.visit_overlapping(sphere, [&](Id id) { ids.push_back(id); });
    return sorted(ids);
}

Ids those_where(const World& world, auto test) {
    Ids ids;
    for (const auto& [id, sphere] : world) {
        if (test(sphere)) ids.push_back(id);
    }
    return ids;
}

// With no tolerance: the tree must give exactly what testing every object gives.
void expect_same_answers(const LooseOctree& tree, const World& world, const Camera& camera, Sphere probe) {
    const Frustum frustum = camera.frustum();
    const Ids seen = those_where(world, [&](Sphere sphere) {
        return std::ranges::none_of(frustum.planes,
                                    [&](const Plane& plane) { return plane.distance(sphere.center) < -sphere.radius; });
    });
    for (const bool baseline : {true, false}) {
        force_baseline_kernels(baseline);
        EXPECT_EQ(sorted(visible(tree, camera)), seen);
    }
    EXPECT_EQ(sorted(visible(tree, camera, CullTests::objects)), seen);
    EXPECT_TRUE(std::ranges::includes(sorted(visible(tree, camera, CullTests::nodes)), seen));
    EXPECT_EQ(sorted(visible(tree, camera, CullTests::none)), those_where(world, [](Sphere) { return true; }));
    EXPECT_EQ(overlapping(tree, probe), those_where(world, [&](Sphere sphere) {
                  return glm::distance(glm::dvec3(sphere.center), glm::dvec3(probe.center)) <=
                         double{sphere.radius} + double{probe.radius};
              }));
}

// A tree and a plain map, put through the same operations.
struct Mirror {
    LooseOctree tree;
    World world;
    World queued;

    void operate(Random& random, Id id, Sphere sphere) {
        const bool there = world.contains(id);
        const std::uint32_t action = random.below(100);
        ASSERT_EQ(tree.contains(id), there);
        if (action < 35) {
            ASSERT_EQ(tree.add(id, sphere), world.emplace(id, sphere).second);
        } else if (action < 50) {
            ASSERT_EQ(tree.remove(id), there);
            world.erase(id);
            queued.erase(id);
        } else if (action < 96) {
            if (there && action < 80) sphere.center = world.at(id).center * random.between(0.95F, 1);
            ASSERT_EQ(tree.queue_update(id, sphere), queued.contains(id));
            if (there) queued[id] = sphere;
        } else if (action < 99) {
            tree.process_updates();
            for (const auto& [moved, bounds] : std::exchange(queued, {})) world[moved] = bounds;
        } else {
            const std::size_t needed = tree.node_count() - tree.excess_node_count();
            tree.purge();
            ASSERT_EQ(tree.node_count(), needed);
            ASSERT_EQ(tree.excess_node_count(), 0U);
        }
        ASSERT_EQ(tree.size(), world.size());
    }
};

// `scale` is the size of most of the world. Ids come in two runs, one of which ends at the largest, and in strides.
void run_at_random(float scale, int operations, const std::function<Sphere(Random&)>& any_sphere) {
    Random random(7);
    Mirror mirror{LooseOctree(0.07F * scale, 0.1F * scale)};
    for (int step = 1; step <= operations && !::testing::Test::HasFailure(); ++step) {
        const Id number = random.below(80);
        const Id id = std::array{number, ~number, number << 20}[random.below(3)];
        mirror.operate(random, id, any_sphere(random));
        if (step % 500 == 0) mirror.tree.set_min_half_size(random.between(0.02F, 1) * scale);
        ASSERT_EQ(first_fault(mirror.tree), "") << "after operation " << step;
        if (step % 10 != 0) continue;
        const glm::vec3 eye = point_within(random, scale);
        const Camera camera{.eye = eye,
                            .target = point_within(random, scale),
                            .near_distance = 0.01 * scale,
                            .far_distance = 1.5 * scale,
                            .orthographic = step % 30 == 0};
        const glm::vec3 center = point_within(random, scale);
        expect_same_answers(mirror.tree, mirror.world, camera, {center, random.unit() * scale});
    }
    for (const auto& [id, sphere] : mirror.world) mirror.tree.remove(id);
    mirror.tree.purge();
    EXPECT_EQ(mirror.tree.node_count(), 1U);
}

LooseOctree cloud(Id count) {
    Random random(3);
    LooseOctree tree(64, 4);
    for (Id id = 0; id < count; ++id) {
        const glm::vec3 center = point_within(random, 50);
        tree.add(id, {center, random.unit()});
    }
    return tree;
}

const Camera kOverCloud{.eye = {70, 10, 5}, .far_distance = 200};

TEST(LooseOctree, RandomOperationsAgreeWithBruteForceAtAnyScale) {
    for (const float scale : {1.0F, 3e-25F, 7e24F}) {
        SCOPED_TRACE(scale);
        run_at_random(scale, 4000, [&](Random& random) -> Sphere {
            const std::uint32_t kind = random.below(100);
            const float radius = kind < 10 ? 0 : random.unit() * (kind < 95 ? 0.05F : 3);
            return {point_within(random, kind % 30 == 0 ? 40 * scale : scale), radius * scale};
        });
    }
}

TEST(LooseOctree, ObjectsOnTheFacesOfCellsAreFound) {
    run_at_random(10, 3000, [](Random& random) -> Sphere {
        const glm::vec3 center = glm::round(point_within(random, 8));
        return {center, static_cast<float>(random.below(3))};
    });
}

TEST(LooseOctree, ReachesTheEndsOfFloat) {
    run_at_random(1, 400, [](Random& random) -> Sphere {
        const auto any = [&] { return std::array{0.0F, 1e-44F, 1.0F, 1e20F, 2e38F, kLargestFloat}[random.below(6)]; };
        glm::vec3 center;
        for (int axis = 0; axis < 3; ++axis) center[axis] = any();
        const glm::vec3 signs = glm::sign(point_within(random, 1));
        return {signs * center, any()};
    });
    LooseOctree deepest(kLargestFloat, std::numeric_limits<float>::denorm_min());
    deepest.add(1, {{1, 2, 3}, 0});
    EXPECT_EQ(first_fault(deepest), "");
    EXPECT_EQ(overlapping(deepest, {{1, 2, 3}, 0}), Ids{1});
}

TEST(LooseOctree, BadBoundsChangeNothing) {
    LooseOctree tree(8, 1);
    tree.add(1, {{0, 0, 0}, 1});
    tree.queue_update(1, {{5, 0, 0}, 1});
    const std::size_t nodes = tree.node_count();
    for (const Sphere bad : {Sphere{{NAN, 0, 0}, 1}, Sphere{{0, kInfinity, 0}, 1}, Sphere{{0, 0, -kInfinity}, 1},
                             Sphere{{0, 0, 0}, NAN}, Sphere{{0, 0, 0}, kInfinity}, Sphere{{0, 0, 0}, -1}}) {
        EXPECT_FALSE(tree.add(2, bad));
        EXPECT_FALSE(tree.queue_update(1, bad));
    }
    EXPECT_EQ(tree.size(), 1U);
    EXPECT_EQ(tree.node_count(), nodes);
    tree.process_updates();
    EXPECT_EQ(overlapping(tree, {{5, 0, 0}, 0}), Ids{1});
    EXPECT_EQ(overlapping(tree, {{5, 0, NAN}, 1}), Ids{});
}

TEST(LooseOctree, NotANumberTouchesNothingAndHidesNothing) {
    LooseOctree tree(8, 1);
    const Ids all{0, 1, 2, 3};
    for (const Id id : all) tree.add(id, {{static_cast<float>(id) * 3 - 5, 1, 1}, 0.25F});
    EXPECT_EQ(overlapping(tree, {{1, 1, 1}, NAN}), Ids{});
    EXPECT_EQ(overlapping(tree, {glm::vec3(NAN), kInfinity}), Ids{});
    EXPECT_EQ(overlapping(tree, {{1, 1, 1}, kInfinity}), all);

    Frustum frustum;
    frustum.planes.fill({glm::vec3(NAN), NAN});
    Ids seen;
    tree.visit_visible(frustum, glm::vec3(NAN), [&](Id id) { seen.push_back(id); });
    EXPECT_EQ(sorted(seen), all);
}

TEST(LooseOctree, BadSizesAreRefused) {
    for (const float bad : {0.0F, -1.0F, kInfinity, NAN}) {
        EXPECT_THROW(LooseOctree(bad, 1), Error);
        EXPECT_THROW(LooseOctree(1, bad), Error);
        EXPECT_THROW(LooseOctree(1, 1).set_min_half_size(bad), Error);
    }
}

TEST(LooseOctree, RadiusGivesTheLevelAndCentreTheCell) {
    LooseOctree tree(16, 1);
    const auto home_after = [&](Sphere sphere) {
        if (!tree.add(0, sphere)) tree.queue_update(0, sphere);
        tree.process_updates();
        const std::vector<LooseCell> cells = loose_cells(tree);
        const LooseCell home = *std::ranges::find(cells, 1U, &LooseCell::objects);
        return glm::vec4(home.center, home.half_size);
    };
    EXPECT_EQ(home_after({{1, 9, -1}, 3}), glm::vec4(4, 12, -4, 4));
    EXPECT_EQ(home_after({{1, 9, -1}, 4.5F}), glm::vec4(8, 8, -8, 8));
    EXPECT_EQ(home_after({{1, 9, -1}, 0}), glm::vec4(1, 9, -1, 1));
    tree.set_min_half_size(8);
    EXPECT_EQ(home_after({{1.5F, 9, -1}, 0}), glm::vec4(1, 9, -1, 1)) << "an old node serves";
    EXPECT_EQ(home_after({{-1, 9, -1}, 0}), glm::vec4(-8, 8, -8, 8)) << "a new node obeys";
    EXPECT_EQ(home_after({{20, 1, -1}, 20}), glm::vec4(16, 16, -16, 32)) << "the root doubles toward it";
}

TEST(LooseOctree, EmptiedNodesStayUntilPurged) {
    LooseOctree tree(8, 1);
    tree.add(0, {{3, 3, 3}, 0});
    tree.remove(0);
    EXPECT_EQ(tree.excess_node_count(), 3U);
    EXPECT_EQ(std::ranges::count(loose_cells(tree), true, &LooseCell::excess), 3);
    tree.add(0, {{3, 3, 3}, 2});
    EXPECT_EQ(tree.node_count(), 4U);
    tree.purge();
    EXPECT_EQ(tree.node_count(), 3U);
}

TEST(LooseOctree, EmptiedBlocksAreUsedAgain) {
    LooseOctree tree(64, 1);
    Random random(5);
    for (Id id = 0; id < 5000; ++id) {
        tree.remove(id - 10);
        tree.add(id, {point_within(random, 60), 0});
    }
    EXPECT_EQ(LooseState::of(tree).pool.block_count(), 10U);
}

TEST(LooseOctree, VisitsGoRoughlyFrontToBack) {
    const LooseOctree tree = cloud(5000);
    const Ids ids = visible(tree, kOverCloud);
    const Ids near = overlapping(tree, {glm::vec3(kOverCloud.eye), 50});
    const auto is_near = [&](Id id) { return std::ranges::binary_search(near, id); };
    const auto middle = ids.begin() + std::ssize(ids) / 2;
    EXPECT_GT(std::count_if(ids.begin(), middle, is_near), 100);
    EXPECT_EQ(std::count_if(middle, ids.end(), is_near), 0);
}

TEST(LooseOctree, TheObserverSeesTheRealTraversal) {
    const LooseOctree tree = cloud(2000);
    Ids ids;
    std::map<Containment, int> tested;
    observe_visible(
        tree, kOverCloud.frustum(), glm::vec3(kOverCloud.eye), CullTests::nodes, [&](Id id) { ids.push_back(id); },
        [&](const LooseCell&, Containment where) { ++tested[where]; });
    EXPECT_EQ(ids, visible(tree, kOverCloud, CullTests::nodes));
    EXPECT_EQ(tested.size(), 3U);
    EXPECT_LT(ids.size(), tree.size());
    EXPECT_GT(ids.size(), visible(tree, kOverCloud).size());
}

TEST(LooseOctree, ACopyIsItsOwnTree) {
    LooseOctree tree = cloud(100);
    tree.queue_update(7, {{500, 0, 0}, 1});
    LooseOctree copy(1, 1);
    copy = tree;
    tree.remove(7);
    LooseOctree moved = std::move(copy);
    moved.process_updates();
    EXPECT_EQ(overlapping(moved, {{500, 0, 0}, 1}), Ids{7});
    EXPECT_EQ(first_fault(moved), "");
}

TEST(LooseOctree, AVisitorMayVisitAndQueue) {
    LooseOctree tree = cloud(1500);
    const Sphere probe{{0, 0, 0}, 10};
    const Ids inner = overlapping(tree, probe);
    tree.visit_overlapping({{0, 0, 0}, 100}, [&](Id id) {
        EXPECT_EQ(overlapping(tree, probe), inner);
        EXPECT_FALSE(tree.queue_update(id, probe));
    });
    tree.process_updates();
    EXPECT_EQ(overlapping(tree, probe).size(), tree.size());
}

TEST(LooseOctree, ThreadsVisitAtOnce) {
    const LooseOctree tree = cloud(5000);
    const Ids expected = visible(tree, kOverCloud);
    const auto look = [&] {
        for (int i = 0; i < 50; ++i) EXPECT_EQ(visible(tree, kOverCloud), expected);
    };
    std::thread other(look);
    look();
    other.join();
}

}  // namespace
}  // namespace cleave::testing
