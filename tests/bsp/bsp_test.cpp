#include "cleave/bsp/bsp.hpp"

#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <climits>
#include <glm/trigonometric.hpp>
#include <limits>
#include <numeric>
#include <thread>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "support/models.hpp"
#include "validate.hpp"

namespace cleave::testing {
namespace {

constexpr std::array kSplitters{Splitter::automatic, Splitter::first, Splitter::random, Splitter::least_splits,
                                Splitter::balanced};

Bsp valid_bsp(const Mesh& mesh, const BspSettings& settings = {}) {
    Bsp tree = build_bsp(mesh, settings);
    EXPECT_EQ(bsp_fault(mesh, tree), "");
    return tree;
}

double growth(const Mesh& mesh, const BspSettings& settings = {}) {
    return static_cast<double>(valid_bsp(mesh, settings).pieces.triangles.size()) /
           static_cast<double>(mesh.triangles.size());
}

// From outside, from within, and orthographic with an eye that would mislead.
std::array<Viewpoint, 3> viewpoints_of(const Mesh& mesh, Random& random) {
    const Box box = bounds(mesh);
    const auto size = static_cast<float>(box.diagonal());
    return {Viewpoint{box.center() + random.direction() * size},
            Viewpoint{box.center() + random.direction() * size * 0.1F}, Viewpoint{box.center(), random.direction()}};
}

void expect_exact(const Mesh& mesh, const BspSettings& settings = {}) {
    const Bsp tree = valid_bsp(mesh, settings);
    EXPECT_TRUE(statistics(tree).exact);
    Random random(settings.seed);
    for (const Viewpoint& viewpoint : viewpoints_of(mesh, random))
        EXPECT_EQ(misordered_rays(mesh, tree, viewpoint, 25), 0);
}

void add_wall(std::vector<Triangle>& triangles, glm::vec2 from, glm::vec2 to) {
    const glm::vec3 a(from.x, 0, from.y), b(to.x, 0, to.y), up(0, 1, 0);
    triangles.insert(triangles.end(), {{a, b, b + up}, {a, b + up, a + up}});
}

// The first wall's plane cuts the second, and no other cuts anything.
Mesh three_walls() {
    std::vector<Triangle> triangles;
    add_wall(triangles, {0, 0}, {1, 0});
    add_wall(triangles, {2, -1}, {2, 1});
    add_wall(triangles, {-1, 2}, {1, 3});
    return mesh_of(triangles);
}

// A ball with its corners slid along it, so that no plane follows its edges.
Mesh uneven_ball(int steps) {
    Mesh mesh = ball(steps);
    for (glm::vec3& p : mesh.positions) p = glm::normalize(p + 0.2F * glm::sin(3.0F * glm::vec3(p.y, p.z, p.x) + 1.0F));
    return mesh;
}

void run_with_stack(std::size_t bytes, std::function<void()> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#ifdef PTHREAD_STACK_MIN
    bytes = std::max<std::size_t>(bytes, PTHREAD_STACK_MIN);
#endif
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, bytes), 0);
    const auto call = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_t thread;
    ASSERT_EQ(pthread_create(&thread, &attributes, call, &work), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

// The textbook walk.
void walk(const Bsp& tree, NodeId id, glm::vec3 eye, std::vector<TriangleId>& order) {
    if (id == kNoNode) return;
    const BspNode& node = tree.nodes[id];
    const bool in_front = node.plane.distance(eye) > 0;
    walk(tree, in_front ? node.back : node.front, eye, order);
    for (std::uint32_t i = 0; i < node.own; ++i) order.push_back(node.pieces.first + i);
    walk(tree, in_front ? node.front : node.back, eye, order);
}

TEST(BspBuild, EverySplitterIsExact) {
    for (const Splitter splitter : kSplitters) {
        std::uint32_t seed = 0;
        for (const Mesh& mesh : {shards(60, 1), city(25, 2), ball(4), landscape(10), landscape(6, 0)}) {
            SCOPED_TRACE(::testing::Message() << "splitter " << static_cast<int>(splitter) << ", model " << seed);
            expect_exact(mesh, {.splitter = splitter, .seed = ++seed});
        }
    }
}

TEST(BspBuild, IsExactAtAnyScale) {
    for (const float scale : {1e-25F, 1e-6F, 1e7F, 1e25F}) expect_exact(scaled(shards(40, 3), scale));
}

// Corners on a small grid lie in each other's planes all the time; nudged, they lie about the planes' thickness.
TEST(BspBuild, KeepsTheAreaWhenCornersLieInPlanes) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const float nudge = seed % 2 == 0 ? 0 : 8e-6F;
        std::vector<Triangle> triangles;
        while (triangles.size() < 15) {
            Triangle triangle;
            for (glm::vec3& corner : triangle) {
                const glm::vec3 offset = random.direction() * nudge;
                corner = glm::floor(random.between(glm::vec3(-1), glm::vec3(2))) + offset;
            }
            if (area(triangle) > 0.1) triangles.push_back(triangle);
        }
        SCOPED_TRACE(seed);
        valid_bsp(mesh_of(triangles), {.splitter = kSplitters[seed % kSplitters.size()], .seed = seed});
    }
}

TEST(BspBuild, CutsAFaceOfManyCorners) {
    std::vector<Triangle> triangles;
    // The walls of a round tower, whose planes leave a polygon of as many corners in the floor.
    const auto rim = [](int i) { return glm::vec2(std::cos(i * 0.157), std::sin(i * 0.157)); };
    for (int i = 0; i < 40; ++i) add_wall(triangles, rim(i), rim(i + 1));
    triangles.push_back({{{-4, 0.5F, -3}, {4, 0.5F, -3}, {0, 0.5F, 5}}});
    expect_exact(mesh_of(triangles), {.splitter = Splitter::first});
}

TEST(BspBuild, APieceHasItsOwnTrianglesCornersThoughOthersAreEqual) {
    const Mesh joined = landscape(8);
    Mesh apart;
    for (TriangleId id = 0; id < joined.triangles.size(); ++id) {
        for (const glm::vec3& corner : Surface(joined).corners(id)) apart.positions.push_back(corner);
        apart.triangles.emplace_back(3 * id, 3 * id + 1, 3 * id + 2);
    }
    const BspSettings settings{.splitter = Splitter::random};
    EXPECT_EQ(valid_bsp(apart, settings).nodes, valid_bsp(joined, settings).nodes);
}

TEST(BspBuild, MarksTheEdgesThatCutsMade) {
    const Mesh mesh = three_walls();
    const Bsp tree = valid_bsp(mesh, {.splitter = Splitter::first});
    const Surface surface(mesh, tree.pieces);
    int marked = 0;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        const Triangle piece = surface.corners(id);
        for (int i = 0; i < 3; ++i) {
            const bool on_the_cut = surface.source(id) >= 2 && piece[i].z == 0 && piece[(i + 1) % 3].z == 0;
            EXPECT_EQ((tree.pieces.cut_edges[id] >> i & 1) != 0, on_the_cut);
            marked += on_the_cut ? 1 : 0;
        }
    }
    EXPECT_EQ(marked, 4);
    EXPECT_EQ(tree.polygons, 8U);
}

// So far from the origin, floats are too coarse for the smallest pieces that thin planes cut.
TEST(BspBuild, CountsSliversAndKeepsThem) {
    Mesh mesh = shards(60, 15);
    for (glm::vec3& position : mesh.positions) position += 20'000.0F;
    const Bsp tree = build_bsp(mesh, {.plane_thickness = 1e-6});
    const Surface surface(mesh, tree.pieces);
    std::size_t slivers = 0;
    for (TriangleId id = 0; id < surface.size(); ++id)
        slivers += glm::dot(area_normal(surface.corners(id)), surface.facing(id)) > 0 ? 0 : 1;
    EXPECT_GT(slivers, 0U);
    EXPECT_EQ(statistics(tree).slivers, slivers);
}

TEST(BspBuild, DecalsStayOnTopOfATiltedWall) {
    const auto on_wall = [](float u, float v) {
        return glm::vec3(0.31F, 0.77F, 0.13F) * u + glm::vec3(-0.53F, 0.11F, 0.71F) * v;
    };
    Random random(4);
    std::vector<Triangle> triangles{{on_wall(-3, -2), on_wall(3, -2), on_wall(0, 4)}};
    for (int i = 0; i < 20; ++i) {
        const float u = random.between(-1, 1), v = random.between(-1, 1);
        triangles.push_back({on_wall(u, v), on_wall(u + 0.01F, v), on_wall(u, v + 0.01F)});
    }
    const Mesh mesh = mesh_of(triangles);
    for (TriangleId root = 0; root < triangles.size(); ++root)
        EXPECT_EQ(valid_bsp(mesh, {.root_splitter = root}).nodes.size(), 1U);
}

TEST(BspBuild, AChainNeedsNoStack) {
    constexpr std::uint32_t kLayers = 4200;
    std::vector<Triangle> triangles;
    triangles.reserve(kLayers);
    for (std::uint32_t z = 0; z < kLayers; ++z)
        triangles.push_back({glm::vec3(0, 0, z), glm::vec3(1, 0, z), glm::vec3(0, 1, z)});
    const Mesh mesh = mesh_of(triangles);
    // Even the smallest call for each level would overflow this.
    run_with_stack(std::size_t{64} << 10, [&] {
        const Bsp tree = build_bsp(mesh, {.splitter = Splitter::first});
        EXPECT_EQ(statistics(tree).depth, kLayers - 1);
        std::vector<TriangleId> order;
        back_to_front(mesh, tree, {{0, 0, -1}}, order);
        EXPECT_TRUE(std::ranges::is_sorted(order, std::greater()));
        Frustum half_space;
        half_space.planes.fill({{1, 0, 0}, -0.5F});
        EXPECT_EQ(cull(tree, half_space).nodes_tested, kLayers);
    });
}

TEST(BspBuild, NoTrianglesGiveAnEmptyRoot) {
    const Bsp tree = build_bsp({});
    EXPECT_EQ(tree.nodes.size(), 1U);
    EXPECT_TRUE(statistics(tree).exact);
    std::vector<TriangleId> order{1};
    back_to_front({}, tree, {}, order);
    EXPECT_TRUE(order.empty());
    EXPECT_TRUE(cull(tree, Camera().frustum()).ranges.empty());
}

TEST(BspBuild, RefusesABadMesh) {
    Mesh beyond = ball(2);
    beyond.triangles.back().y = static_cast<std::uint32_t>(beyond.positions.size());
    EXPECT_THROW(build_bsp(beyond), Error);
    EXPECT_THROW(build_bsp(beyond, {.budget_bytes = 1}), Error);
    for (const float bad : {kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN()}) {
        Mesh mesh = ball(2);
        mesh.positions[3].z = bad;
        EXPECT_THROW(build_bsp(mesh), Error);
    }
}

TEST(BspBuild, ATreeThatWasNeverBuiltGivesNothing) {
    const Bsp tree;
    const BspStats stats = statistics(tree);
    EXPECT_EQ(stats.nodes + stats.triangles + stats.depth + stats.bytes, 0U);
    const Culled culled = cull(tree, Camera().frustum());
    EXPECT_TRUE(culled.ranges.empty());
    EXPECT_EQ(culled.nodes_tested, 0U);
    std::vector<TriangleId> order{1};
    std::vector<glm::uvec3> indices(1);
    back_to_front(ball(1), tree, {}, order);
    back_to_front(ball(1), tree, {}, indices);
    EXPECT_TRUE(order.empty() && indices.empty());
}

TEST(BspBuild, DependsOnNeitherThreadsNorKernel) {
    const Mesh mesh = uneven_ball(14);
    for (const BspSettings& settings :
         {BspSettings{}, BspSettings{.splitter = Splitter::balanced}, BspSettings{.budget_bytes = 200'000}}) {
        const Bsp tree = valid_bsp(mesh, settings);
        set_thread_limit(1);
        force_baseline_kernels(true);
        EXPECT_TRUE(build_bsp(mesh, settings) == tree);
        force_baseline_kernels(false);
        set_thread_limit(0);
    }
}

TEST(BspBuild, ReportsProgressAndCanBeCancelled) {
    Progress finished;
    build_bsp(shards(30, 1), {}, &finished);
    EXPECT_EQ(finished.fraction(), 1);

    // Left alone, this build would take many seconds.
    const Mesh mesh = shards(6000, 1);
    Progress progress;
    std::thread watcher([&] {
        while (progress.fraction() == 0) std::this_thread::yield();
        progress.cancel();
    });
    EXPECT_THROW(build_bsp(mesh, {.splitter = Splitter::least_splits, .candidates = 0}, &progress), Cancelled);
    watcher.join();
    EXPECT_LT(progress.fraction(), 1);
}

TEST(BspSplitters, ChooseWellAmongThreeWalls) {
    const Mesh mesh = three_walls();
    EXPECT_GT(growth(mesh, {.splitter = Splitter::first}), 1);
    for (const Splitter splitter : {Splitter::automatic, Splitter::least_splits, Splitter::balanced}) {
        const Bsp tree = valid_bsp(mesh, {.splitter = splitter});
        EXPECT_EQ(tree.pieces.triangles.size(), 6U);
        EXPECT_EQ(tree.nodes.size(), 3U);
    }
}

TEST(BspSplitters, TheRootTakesTheChosenTriangle) {
    const Mesh mesh = shards(20, 5);
    for (const Splitter splitter : kSplitters) {
        const Bsp tree = valid_bsp(mesh, {.splitter = splitter, .root_splitter = 7});
        EXPECT_EQ(tree.nodes[0].own, 1U);
        EXPECT_EQ(tree.pieces.sources[0], 7U);
    }
    EXPECT_THROW(build_bsp(mesh, {.root_splitter = 20}), Error);
}

TEST(BspSplitters, WithEveryCandidateTheRootIsTheBestThereIs) {
    const Mesh mesh = shards(70, 6);
    const auto cuts_and_imbalance = [&](BspSettings settings) {
        settings.max_depth = 1;
        const Bsp tree = build_bsp(mesh, settings);
        const auto polygons_under = [&](NodeId id) {
            if (id == kNoNode) return 0L;
            std::vector<TriangleId> ids(tree.nodes[id].pieces.count);
            std::iota(ids.begin(), ids.end(), tree.nodes[id].pieces.first);
            return static_cast<long>(distinct_sources(Surface(mesh, tree.pieces), ids).size());
        };
        return std::pair(static_cast<long>(tree.polygons) - 70,
                         std::abs(polygons_under(tree.nodes[0].front) - polygons_under(tree.nodes[0].back)));
    };
    const auto weighed = [](std::pair<long, long> result) { return 8 * result.first + result.second; };
    long fewest = 70;
    long lightest = 1000;
    for (TriangleId root = 0; root < 70; ++root) {
        const auto result = cuts_and_imbalance({.root_splitter = root});
        fewest = std::min(fewest, result.first);
        lightest = std::min(lightest, weighed(result));
    }
    EXPECT_EQ(cuts_and_imbalance({.splitter = Splitter::least_splits, .candidates = 0}).first, fewest);
    EXPECT_EQ(weighed(cuts_and_imbalance({.splitter = Splitter::balanced, .candidates = 0})), lightest);
}

TEST(BspSplitters, AutomaticGivesATinyModelOnlyItsOwnPlanes) {
    for (const BspNode& node : valid_bsp(shards(30, 16)).nodes) EXPECT_GT(node.own, 0U);
}

TEST(BspSplitters, TheSeedChangesTheTree) {
    const Mesh mesh = shards(30, 7);
    EXPECT_NE(build_bsp(mesh, {.splitter = Splitter::random, .seed = 1}).nodes,
              build_bsp(mesh, {.splitter = Splitter::random, .seed = 2}).nodes);
}

TEST(BspSplitters, AutomaticCutsLeast) {
    for (const Mesh& mesh : {landscape(30), city(100, 8)}) {
        const double automatic = growth(mesh);
        for (const Splitter splitter : {Splitter::random, Splitter::least_splits, Splitter::balanced})
            EXPECT_LT(automatic, growth(mesh, {.splitter = splitter}));
    }
    EXPECT_LT(growth(ball(20)), 1.02);
}

TEST(BspSplitters, AutomaticStaysShallowWhereFacesAloneGiveAChain) {
    const Mesh mesh = uneven_ball(25);
    const BspStats stats = statistics(valid_bsp(mesh));
    EXPECT_LE(stats.depth, 130U);
    EXPECT_LT(stats.triangles, mesh.triangles.size() * 3 / 2);
}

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
