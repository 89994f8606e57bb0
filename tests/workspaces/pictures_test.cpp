#include <gtest/gtest.h>

#include <algorithm>

#include <numeric>
#include <set>

#include "camera/cameras.hpp"
#include "cleave/query/brute_force.hpp"
#include "cleave/support/error.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/bsp/bsp_tree.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "trees/bsp/plane_cells.hpp"
#include "trees/cull_counts.hpp"
#include "trees/histograms.hpp"
#include "trees/octree/octree_tree.hpp"
#include "trees/octree/octree_type.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/open_example.hpp"

namespace cleave {
namespace {

OctreeStats octree_stats(const Tree& tree) { return statistics(dynamic_cast<const OctreeTree&>(tree).octree()); }

// The mesh's triangles behind what a layer draws.
std::set<TriangleId> drawn_by(const ModelLayer& layer) {
    std::set<TriangleId> drawn;
    for (const Range range : layer.ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) {
            drawn.insert(layer.surface().source(layer.list ? (*layer.list)[entry] : entry));
        }
    }
    return drawn;
}

TEST(Pictures, EveryOrderDrawsAllThatIsInViewAndTheCountsAgree) {
    OpenExample open("example:building");
    open.settings.workspace = Workspace::tree;
    const Camera camera = command_culling_camera(open.model(), open.settings);
    const Surface surface(open.model().mesh);
    std::set<TriangleId> in_view;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        Polygon polygon = polygon_of(surface.corners(id));
        clip(polygon, camera.frustum());
        if (!polygon.empty()) in_view.insert(id);
    }
    for (const TreeType* tree : tree_types()) {
        open.settings.tree = tree;
        Progress progress;
        const CullCounts counts = count_culling(open.bench.tree(open.settings), camera, true, progress);
        EXPECT_EQ(counts.drawn - counts.outside_frustum, in_view.size());
        const CullCounts unculled = count_culling(open.bench.tree(open.settings), camera, false, progress);
        EXPECT_EQ(unculled.drawn, surface.size());
        EXPECT_EQ(unculled.outside_frustum, surface.size() - in_view.size());
        EXPECT_GT(counts.skipped, surface.size() / 4);
        for (const Order order : all_orders()) {
            open.settings.order = order;
            const std::set<TriangleId> drawn = drawn_by(open.panes()[0].models[0]);
            EXPECT_TRUE(std::ranges::includes(drawn, in_view));
            EXPECT_EQ(drawn.size(), counts.drawn);
        }
    }
}

TEST(Pictures, TheCommandsCamerasAreTheSameInEveryWorkspace) {
    OpenExample open("example:ship");
    const Pose somewhere{glm::dvec3(9, 4, 12), glm::dvec3(1, 0, 0)};
    for (Settings settings : {Settings{}, Settings{.camera = somewhere}, Settings{.frozen = somewhere}}) {
        const Camera steered = whole_pane(open.model(), settings).camera;
        const Camera culling = command_culling_camera(open.model(), settings);
        settings.spin = 30;
        for (const Workspace workspace :
             {Workspace::tree, Workspace::culling, Workspace::draw_order, Workspace::impacts, Workspace::fleet}) {
            settings.workspace = workspace;
            EXPECT_EQ(command_camera(open.model(), settings), steered);
            EXPECT_EQ(command_culling_camera(open.model(), settings), culling);
        }
    }
}

TEST(Pictures, TheCullingPaneShowsTheCommandsCameraInTheShapeOfAScreen) {
    OpenExample open("example:building");
    for (const glm::ivec2 room : {glm::ivec2(984, 738), {2000, 500}, {333, 901}}) {
        open.settings.size = picture_size(Workspace::culling, room);
        EXPECT_TRUE(glm::all(glm::lessThanEqual(open.settings.size, room)));
        const std::vector<Pane> panes = open.panes();
        EXPECT_EQ(panes[0].camera, command_culling_camera(open.model(), starting_settings("example:building")));
        EXPECT_NEAR(aspect_of(panes[0].size), 16.0 / 9, 0.02);
        EXPECT_EQ(panes[1].left + panes[1].size.x, open.settings.size.x);
        EXPECT_GT(panes[1].left, panes[0].size.x);
    }
}

TEST(Pictures, LegendsSpanTheValuesShown) {
    OpenExample open("example:ship");
    const auto first_legend = [&] {
        const Legend legend = open.panes()[0].legends.at(0);
        return legend.swatches.empty() ? legend.title + " " + legend.low + " to " + legend.high
                                       : legend.swatches[0].meaning;
    };
    open.settings.trees.octree = {.max_triangles = 1, .max_depth = 3};
    open.settings.cells = Cells::all;
    EXPECT_EQ(first_legend(), "cell depth 0 to 3");
    // The deepest cells have the colour at the legend's end.
    const Pane pane = open.panes()[0];
    EXPECT_EQ(pane.sketches[0].sketch->boxes.back().colour, faded(viridis(pane.legends[0].stretch.y), 0.7F));
    open.settings.depth_range = glm::ivec2(1, 2);
    EXPECT_EQ(first_legend(), "cell depth 1 to 2 of 3");
    open.settings.depth_range.reset();
    open.settings.cells = Cells::leaves;
    EXPECT_EQ(first_legend(), "cell depth 3");
    open.settings.playback = 1;
    EXPECT_EQ(first_legend(), "cell depth 0");
    open.settings.playback.reset();

    open.settings.tree = &bsp_type();
    EXPECT_EQ(first_legend(), "plane depth 0 to 3 of " + std::to_string(open.tree(bsp_type())->summary().depth));
    open.settings.colour = Colouring::count;
    EXPECT_TRUE(first_legend().starts_with("pieces in node 1 to "));
    open.settings.tree = &octree_type();
    open.settings.trees.octree.max_depth = 0;
    EXPECT_EQ(first_legend(), "triangles in node 7,080");
    open.settings.colour = Colouring::depth;
    EXPECT_EQ(first_legend(), "node depth 0");
}

TEST(Pictures, TheLegendOfAnIsolatedLeafHoldsItsDepthAlone) {
    OpenExample open("example:ship");
    open.settings.colour = Colouring::depth;
    const Shared<Tree> tree = open.tree(octree_type());
    NodeId leaf = 0;
    while (!tree->nodes()[leaf].is_leaf()) ++leaf;
    open.settings.select = tree->nodes().path_to(leaf);
    open.settings.isolate = true;
    EXPECT_EQ(open.panes()[0].legends[0].swatches.at(0).meaning,
              "node depth " + std::to_string(tree->nodes()[leaf].depth));
    open.settings.isolate = false;
    EXPECT_EQ(open.panes()[0].legends[0].high, std::to_string(tree->summary().depth));
}

TEST(Pictures, ACutModelIsCountedInPieces) {
    OpenExample open("example:ship");
    EXPECT_EQ(piece_count(open.panes()[0].models[0]), std::nullopt);
    open.settings.order = order_of(bsp_type());
    const std::size_t pieces = open.tree(bsp_type())->surface().size();
    EXPECT_GT(pieces, open.model().mesh.triangles.size());
    EXPECT_EQ(piece_count(open.panes()[0].models[0]), pieces);
    open.settings.order = depth_buffer_order();
    open.settings.tree = &bsp_type();
    EXPECT_EQ(piece_count(open.panes()[0].models[0]), pieces);
}

TEST(Pictures, MovingTheCameraSharesAllThatIsUploaded) {
    OpenExample open("example:ship");
    open.settings.colour = Colouring::leaf;

    const Pane before = open.panes()[0];
    open.settings.camera.eye = glm::dvec3(30, 20, -10);
    const Pane moved = open.panes()[0];
    EXPECT_EQ(moved.models[0].mesh, before.models[0].mesh);
    EXPECT_EQ(moved.models[0].cell_colours, before.models[0].cell_colours);
    EXPECT_EQ(moved.sketches, before.sketches);

    open.settings.trees.octree.max_triangles = 9;
    const Pane rebuilt = open.panes()[0];
    EXPECT_NE(rebuilt.sketches, before.sketches);
    EXPECT_EQ(rebuilt.models[0].mesh, before.models[0].mesh);
    EXPECT_EQ(rebuilt.models[0].pieces, nullptr);
}

TEST(Pictures, PlaybackEndsInTheFinishedTree) {
    OpenExample open("example:ship");
    const auto cells = [&] { return open.panes()[0].sketches[0].sketch->boxes.size(); };
    const Shared<Tree> shaken = open.tree(octree_type());
    open.settings.playback = open.settings.trees.octree.max_triangles;
    EXPECT_EQ(cells(), 1U);
    open.settings.playback = open.settings.trees.octree.max_triangles + 1;
    EXPECT_GE(cells(), 8U);
    open.settings.playback = shaken->playback_length().steps;
    EXPECT_EQ(cells(), octree_stats(*shaken).leaves);
    open.settings.playback = shaken->nodes()[0].triangles;
    const std::size_t before_the_shake = cells();
    open.settings.trees.octree.shake = false;
    EXPECT_EQ(before_the_shake, octree_stats(*open.tree(octree_type())).leaves);
}

TEST(Pictures, APlaneLiesWithinItsCell) {
    OpenExample open("example:terrain");
    const Shared<Tree> tree = open.tree(bsp_type());
    const auto slack = static_cast<float>(open.model().bounds.diagonal() * 1e-5);
    for (NodeId node = 0; node < tree->summary().nodes; node += 97) {
        const Polygon polygon = plane_in_cell(*tree, node);
        if (tree->nodes()[node].own == 0) {
            EXPECT_FALSE(polygon.empty());
        }
        const NodePath path = tree->nodes().path_to(node);
        EXPECT_EQ(tree->follow(path), node);
        for (const glm::vec3 corner : polygon) {
            EXPECT_NEAR(as_bsp(*tree).bsp().nodes[node].plane.distance(corner), 0, slack);
            NodeId above = 0;
            for (std::size_t i = 1; i < path.size(); above = tree->nodes().child(above, path[i++])) {
                EXPECT_GT(as_bsp(*tree).bsp().nodes[above].plane.distance(corner) * (path[i] == 0 ? 1.0F : -1.0F),
                          -slack);
            }
        }
    }
}

TEST(Pictures, TheHistogramsCountEveryLeafOnce) {
    OpenExample open("example:ship");
    open.settings.trees.octree = {.max_depth = 3, .shake = false};
    Progress progress;
    const Histograms histograms = count_leaves(open.tree(octree_type()), progress);
    const auto total = [](const std::vector<Bin>& bins) {
        return std::accumulate(bins.begin(), bins.end(), std::size_t{0},
                               [](std::size_t sum, const Bin& bin) { return sum + bin.leaves; });
    };
    EXPECT_EQ(total(histograms.by_depth), octree_stats(*histograms.tree).leaves);
    EXPECT_EQ(total(histograms.by_count), octree_stats(*histograms.tree).leaves);
    EXPECT_EQ(histograms.by_count[0].leaves, octree_stats(*histograms.tree).empty_leaves);
    EXPECT_EQ(histograms.tree->nodes()[histograms.fullest_leaf].stop, Stop::depth);
    EXPECT_TRUE(histograms.limit_text().starts_with("Max depth stopped"));
}

TEST(Pictures, ABlastHitsWhatBruteForceFindsOnASpunModel) {
    OpenExample open("example:ship");
    open.settings.spin = 70;
    const Shared<Volley> volley = open.pictures.impacts.volley(open.settings);
    const BruteForce brute(open.model().mesh);
    const Ray ray = volley->placement.to_model(volley->flights[0].ray);
    const std::optional<Hit> touch = brute.first_touch(ray, volley->missile_radius).hit;
    ASSERT_TRUE(touch);
    std::vector<TriangleId> blasted;
    brute.touching({ray.at(touch->distance), volley->blast_radius}, blasted);
    EXPECT_EQ(volley->hit, blasted);
    EXPECT_TRUE(std::ranges::includes(volley->tested, volley->hit));
    EXPECT_LT(volley->tested.size(), open.model().mesh.triangles.size() / 4);
}

TEST(Volley, ASalvoIsTheSameWithEveryCompiler) {
    Jobs jobs;
    Workbench bench(jobs);
    bench.set_model(testing::model_of(testing::landscape(2, 0)));
    Progress progress;
    const Aim aim{.shot = {glm::dvec3(0, 4, 3), glm::dvec3(0)}, .salvo = 4};
    const Volley volley = fire(bench.picking(), aim, progress);

    const std::array<Ray, 4> expected{{{{0, 4, 3}, {0, -0.8F, -0.6F}},
                                       {{0.150330F, 3.972303F, 3.086285F}, {0.070900F, -0.821568F, -0.565685F}},
                                       {{0.013019F, 3.839660F, 2.981955F}, {0.005701F, -0.820959F, -0.570958F}},
                                       {{-0.044885F, 4.197834F, 3.009369F}, {-0.022640F, -0.764881F, -0.643774F}}}};
    ASSERT_EQ(volley.flights.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_LT(glm::distance(volley.flights[i].ray.origin, expected[i].origin), 1e-5);
        EXPECT_LT(glm::distance(volley.flights[i].ray.direction, expected[i].direction), 1e-5);
    }
}

TEST(Pictures, TheHeatMapCountsEachPixelsRayAndFindsWhereTheWorkIs) {
    OpenExample open("example:ship");
    open.settings.colour = Colouring::cost;
    open.settings.trees.octree.max_depth = 3;
    const Camera camera = open.panes()[0].camera;
    const Shared<Costs> costs = open.pictures.tree.costs();
    const glm::dvec2 pixel(1.0 / 160, -1.0 / 90);
    EXPECT_EQ(
        cost_of(costs->at(pixel)),
        cost_of(open.bench.prepared(open.settings)->queries->nearest_hit(camera.ray_through(pixel), nullptr).visits));
}

TEST(Pictures, AnObjectLeftOutLeavesTheTreeToo) {
    OpenExample open("example:ship");
    const Shared<Model> whole = open.bench.model();
    open.settings.leave_out = {0};
    open.bench.update(open.settings);
    EXPECT_EQ(open.tree(octree_type())->nodes()[0].triangles,
              whole->mesh.triangles.size() - whole->object_triangles[0]);
    EXPECT_EQ(open.model().object_count(), whole->object_count() - 1);
    open.settings.leave_out = {999};
    EXPECT_THROW(open.bench.update(open.settings), Error);
}

}  // namespace
}  // namespace cleave
