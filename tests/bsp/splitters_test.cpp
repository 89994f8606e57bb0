#include <numeric>

#include "cleave/mesh/surface.hpp"
#include "cleave/support/error.hpp"
#include "subjects.hpp"

namespace cleave::testing {
namespace {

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

}  // namespace
}  // namespace cleave::testing
