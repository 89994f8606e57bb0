#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "cleave/geometry/camera.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/octree/inspect.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "subjects.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

TEST(OctreeBuild, KeepsItsContractUnderEveryRule) {
    for (const auto& [name, mesh, settings] : octree_cases()) {
        const Octree tree = build_octree(mesh, settings);
        EXPECT_EQ(octree_fault(mesh, tree), "") << name;
        EXPECT_TRUE(tree.nodes.size() > 1 || settings.straddle == Straddle::enclose) << name;
    }
}

TEST(OctreeBuild, TheValidatorSeesATriangleInTheWrongCell) {
    const Mesh mesh = ball(6);
    Octree tree = build_octree(mesh);
    std::swap(tree.references.front(), tree.references.back());
    EXPECT_NE(octree_fault(mesh, tree), "");
}

TEST(OctreeBuild, StaysExactDownToTheDeepestLevel) {
    Mesh mesh = scaled(shards(60, 5, 0.2F), 1e-4F);
    mesh.positions[0] = {1, 0.7F, -0.9F};
    for (const Straddle straddle : kStraddles) {
        const Octree tree = build_octree(mesh, {.max_triangles = 2, .max_depth = kDeepestOctree, .straddle = straddle});
        EXPECT_EQ(octree_fault(mesh, tree), "");
        EXPECT_TRUE(statistics(tree).depth == kDeepestOctree || straddle == Straddle::enclose);
    }
}

TEST(OctreeBuild, IsTheSameOnAnyThreadCountAndProcessor) {
    const Mesh mesh = landscape(70);
    for (const Straddle straddle : kStraddles) {
        for (const std::size_t budget : {kDefaultBudgetBytes, std::size_t{900'000}}) {
            const OctreeSettings settings{.max_triangles = 20, .straddle = straddle, .budget_bytes = budget};
            const Octree tree = build_octree(mesh, settings);
            set_thread_limit(1);
            force_baseline_kernels(true);
            EXPECT_TRUE(build_octree(mesh, settings) == tree);
            set_thread_limit(0);
            force_baseline_kernels(false);
            EXPECT_EQ(octree_fault(mesh, tree), "");
        }
    }
}

TEST(OctreeBuild, ShakingRemovesOnlyTheEmptyEvenAtTheBudget) {
    const Mesh mesh = ball(10);
    OctreeSettings settings{.max_triangles = 4, .budget_bytes = 400'000};
    const Octree shaken = build_octree(mesh, settings);
    settings.shake = false;
    const Octree full = build_octree(mesh, settings);
    EXPECT_TRUE(statistics(full).limited);
    EXPECT_EQ(shaken.references, full.references);
    EXPECT_EQ(statistics(shaken).empty_leaves, 0U);
    EXPECT_EQ(statistics(shaken).unshaken_nodes, full.nodes.size());
    EXPECT_EQ(statistics(full).empty_leaves, full.nodes.size() - shaken.nodes.size());
}

TEST(OctreeBuild, ARunawayTreeFillsItsBudgetAndNoMore) {
    constexpr std::size_t kBudget = 1 << 20;
    for (const Mesh& mesh : {repeated_triangle(40), pinwheel(60)}) {
        for (const Straddle straddle : {Straddle::overlap, Straddle::split}) {
            const Octree tree = build_octree(mesh, {1, kDeepestOctree, false, straddle, RootShape::cube, kBudget});
            const OctreeStats stats = statistics(tree);
            EXPECT_TRUE(stats.limited);
            EXPECT_LE(stats.bytes, kBudget);
            EXPECT_GT(stats.bytes, kBudget * 98 / 100);
            EXPECT_EQ(octree_fault(mesh, tree), "");
        }
    }
}

TEST(OctreeBuild, ABudgetTooSmallForTheRootLeavesTheRoot) {
    const Octree tree = build_octree(ball(5), {.budget_bytes = 1});
    ASSERT_EQ(tree.nodes.size(), 1U);
    EXPECT_EQ(tree.nodes[0].stop, Stop::budget);
}

TEST(OctreeBuild, AFittedRootListsAFlatModelOnce) {
    const Mesh mesh = landscape(16, 0);
    const Octree fitted = build_octree(mesh, {.root = RootShape::fit});
    EXPECT_LT(fitted.root.size().y, fitted.root.size().x / 100);
    // A cube has it on the face between two halves.
    EXPECT_EQ(fitted.references.size() * 2, build_octree(mesh).references.size());
}

TEST(OctreeBuild, MarksTheEdgesThatCutsMade) {
    const Mesh mesh = shards(50, 6);
    const Octree tree = build_octree(mesh, {.max_triangles = 4, .max_depth = 3, .straddle = Straddle::split});
    const Surface surface(mesh, tree.pieces);
    for (TriangleId piece = 0; piece < surface.size(); ++piece) {
        const Triangle corners = surface.corners(piece);
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec3 edge = corners[(corner + 1) % 3] - corners[corner];
            // Only along a cell's face do these triangles run square to an axis.
            EXPECT_EQ((tree.pieces.cut_edges[piece] >> corner & 1) != 0, edge.x == 0 || edge.y == 0 || edge.z == 0);
        }
    }
}

TEST(OctreeBuild, AnEmptyMeshGivesAnEmptyTree) {
    const Mesh mesh;
    for (const Straddle straddle : kStraddles) {
        const Octree tree = build_octree(mesh, {.straddle = straddle});
        EXPECT_EQ(octree_fault(mesh, tree), "");
        EXPECT_FALSE(OctreeQueries(mesh, tree).nearest_hit({}).hit);
        std::vector<TriangleId> order{1};
        back_to_front(mesh, tree, {}, order);
        EXPECT_TRUE(order.empty());
    }
}

TEST(OctreeBuild, RefusesSettingsOutOfRange) {
    EXPECT_THROW(build_octree(ball(1), {.max_triangles = 0}), Error);
    EXPECT_THROW(build_octree(ball(1), {.max_depth = kDeepestOctree + 1}), Error);
}

TEST(OctreeBuild, ReportsProgressAndStopsWhenCancelled) {
    const Mesh mesh = repeated_triangle(1000);
    Progress finished;
    const Octree tree = build_octree(mesh, {.max_depth = 2}, &finished);
    EXPECT_EQ(finished.fraction(), 1);

    Progress progress;
    const std::jthread watcher([&] {
        while (progress.fraction() == 0) std::this_thread::yield();
        progress.cancel();
    });
    EXPECT_THROW(build_octree(mesh, {1, kDeepestOctree, true, Straddle::split}, &progress), Cancelled);
    EXPECT_LT(progress.fraction(), 1);
    EXPECT_THROW(OctreeQueries(mesh, tree, &progress), Cancelled);
}

TEST(OctreeLookup, FindsTheDeepestNodeThatHoldsAPoint) {
    const Octree tree = build_octree(ball(8), {.max_triangles = 6});
    const std::vector<Box> cells = node_cells(tree);
    Random random(1);
    for (int i = 0; i < 300; ++i) {
        const float distance = random.between(0.7F, 1.3F);
        const glm::vec3 point = random.direction() * distance;
        NodeId deepest = kNoNode;
        for (NodeId id = 0; id < cells.size(); ++id) {
            if (glm::clamp(point, cells[id].min, cells[id].max) == point) deepest = id;
        }
        EXPECT_EQ(node_at(tree, point), deepest);
    }
    EXPECT_EQ(node_at(tree, glm::vec3(std::numeric_limits<float>::quiet_NaN())), kNoNode);
}

TEST(OctreeCull, KeepsAllThatIsInViewAndLittleElse) {
    Random random(2);
    std::size_t kept_in_all = 0;
    std::size_t triangles_in_all = 0;
    for (const auto& [name, mesh, settings] : octree_cases()) {
        if (settings.straddle == Straddle::vertex) continue;
        const Octree tree = build_octree(mesh, settings);
        const double size = tree.root.diagonal();
        const glm::vec3 eye = random.between(tree.root.min, tree.root.max);
        Camera camera{eye, random.between(tree.root.min, tree.root.max)};
        camera.near_distance = size / 100;
        camera.far_distance = size / 2;
        const Frustum frustum = camera.frustum();

        Culled heard;
        const Culled culled = cull(tree, frustum, [&](NodeId, Containment containment) {
            ++heard.nodes_tested;
            heard.nodes_visible += containment != Containment::outside ? 1 : 0;
        });
        EXPECT_EQ(heard.nodes_tested, culled.nodes_tested);
        EXPECT_EQ(heard.nodes_visible, culled.nodes_visible);

        const Surface surface(mesh, tree.pieces);
        std::vector<bool> kept(surface.size());
        for (std::size_t i = 0; i < culled.ranges.size(); ++i) {
            EXPECT_TRUE(i == 0 || culled.ranges[i - 1].end() < culled.ranges[i].first) << name;
            for (std::uint32_t at = culled.ranges[i].first; at < culled.ranges[i].end(); ++at)
                kept[tree.references[at]] = true;
        }
        for (TriangleId id = 0; id < surface.size(); ++id) {
            Polygon seen = polygon_of(surface.corners(id));
            clip(seen, frustum);
            EXPECT_TRUE(kept[id] || seen.empty()) << name;
        }
        kept_in_all += std::ranges::count(kept, true);
        triangles_in_all += kept.size();
    }
    EXPECT_LT(kept_in_all, triangles_in_all / 2);
}

TEST(OctreeOrder, ListsEveryTriangleOnce) {
    std::vector<TriangleId> order;
    for (const auto& [name, mesh, settings] : octree_cases()) {
        const Octree tree = build_octree(mesh, settings);
        back_to_front(mesh, tree, {tree.root.max}, order);
        std::ranges::sort(order);
        std::vector<TriangleId> all(Surface(mesh, tree.pieces).size());
        std::iota(all.begin(), all.end(), 0);
        EXPECT_EQ(order, all) << name;
    }
}

TEST(OctreeOrder, OneLeafGoesByCentroid) {
    const Mesh mesh = shards(200, 7);
    const Octree tree = build_octree(mesh, {.max_depth = 0});
    const glm::vec3 eye(0.1F, 0.3F, 2);
    const glm::vec3 direction(0, 0, -1);
    const auto middle = [&](TriangleId id) { return centroid(Surface(mesh).corners(id)); };
    std::vector<TriangleId> order;
    back_to_front(mesh, tree, {eye}, order);
    EXPECT_TRUE(
        std::ranges::is_sorted(order, std::greater{}, [&](TriangleId id) { return glm::distance(middle(id), eye); }));
    back_to_front(mesh, tree, {eye, direction}, order);
    EXPECT_TRUE(
        std::ranges::is_sorted(order, std::greater{}, [&](TriangleId id) { return glm::dot(middle(id), direction); }));
}

TEST(OctreeOrder, IsExactBetweenCells) {
    const Mesh mesh = shards(150, 8);
    const Octree tree = build_octree(mesh, {.max_triangles = 8, .max_depth = 3, .straddle = Straddle::split});
    const Surface surface(mesh, tree.pieces);
    Random random(3);
    for (int view = 0; view < 40; ++view) {
        const glm::vec3 ahead = random.direction();
        Viewpoint viewpoint{ahead * -random.between(0.1F, 2)};
        if (view % 2 == 1) viewpoint.direction = ahead;
        std::vector<TriangleId> order;
        back_to_front(mesh, tree, viewpoint, order);
        std::vector<std::size_t> turns(tree.nodes.size());
        for (std::size_t turn = 0; turn < order.size(); ++turn)
            turns[node_at(tree, centroid(surface.corners(order[turn])))] = turn + 1;

        // The cells along a line of sight are painted ever earlier.
        const glm::vec3 start = viewpoint.direction ? random.direction() * 0.4F - ahead * 2.0F : viewpoint.eye;
        std::size_t latest = order.size();
        for (int step = 0; step < 400; ++step) {
            const NodeId cell = node_at(tree, start + ahead * (0.01F * static_cast<float>(step)));
            if (cell == kNoNode || tree.nodes[cell].child_mask != 0) continue;
            EXPECT_LE(turns[cell], latest);
            latest = turns[cell];
        }
        EXPECT_LT(latest, order.size());
    }
}

TEST(OctreeInspect, MeasuresWhatTheVertexRuleMisses) {
    for (const Mesh& mesh : {city(30, 2), shards(80, 9)}) {
        const Octree tree = build_octree(mesh, {.max_triangles = 6, .max_depth = 4, .straddle = Straddle::vertex});
        const std::vector<Box> cells = node_cells(tree);
        std::vector<std::vector<Box>> homes(mesh.triangles.size());
        for (NodeId id = 0; id < cells.size(); ++id) {
            for (std::uint32_t i = 0; i < tree.nodes[id].own; ++i)
                homes[tree.references[tree.nodes[id].references.first + i]].push_back(cells[id]);
        }
        const double area_per_sample = surface_area(mesh) / 200'000;
        Random random(4);
        double sampled = 0;
        for (TriangleId id = 0; id < homes.size(); ++id) {
            const Triangle corners = Surface(mesh).corners(id);
            const double samples = std::ceil(area(corners) / area_per_sample);
            for (int i = 0; i < samples; ++i) {
                const float along = std::sqrt(random.unit());
                const glm::vec3 point =
                    corners[0] + (corners[1] - corners[0] + (corners[2] - corners[1]) * random.unit()) * along;
                const auto holds = [&](const Box& cell) { return glm::clamp(point, cell.min, cell.max) == point; };
                if (std::ranges::none_of(homes[id], holds)) sampled += area(corners) / samples;
            }
        }
        const MissedSurface missed = missed_surface(mesh, tree, 1'000'000);
        EXPECT_NEAR(missed.area, sampled, sampled * 0.02);
        double patched = 0;
        for (const Triangle& patch : missed.patches) patched += area(patch);
        EXPECT_NEAR(patched, missed.area, missed.area * 1e-4);
        EXPECT_EQ(missed_surface(mesh, tree, 3).patches.size(), 3U);
        EXPECT_EQ(missed_surface(mesh, build_octree(mesh), 3).area, 0);
    }
}

TEST(OctreeInspect, SubdivisionTimesAreThoseOfAddingTrianglesOneByOne) {
    const Mesh mesh = shards(90, 10, 0.15F);
    for (const Straddle straddle : kStraddles) {
        const OctreeSettings settings{.max_triangles = 4, .max_depth = 4, .straddle = straddle};
        const std::vector<std::uint32_t> times = subdivision_times(build_octree(mesh, settings));
        Mesh growing = mesh;
        for (std::uint32_t added = 1; added <= mesh.triangles.size(); ++added) {
            growing.triangles.assign(mesh.triangles.begin(), mesh.triangles.begin() + added);
            const OctreeStats stats = statistics(build_octree(growing, settings));
            const std::size_t subdivided =
                std::ranges::count_if(times, [&](std::uint32_t time) { return time != 0 && time <= added; });
            EXPECT_EQ(subdivided, stats.nodes - stats.leaves);
        }
    }
}

}  // namespace
}  // namespace cleave::testing
