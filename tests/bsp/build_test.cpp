#include "cleave/bsp/bsp.hpp"

#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <climits>
#include <limits>
#include <thread>

#include "cleave/geometry/camera.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/threads.hpp"
#include "subjects.hpp"

namespace cleave::testing {
namespace {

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

}  // namespace
}  // namespace cleave::testing
