#include <gtest/gtest.h>

#include <algorithm>

#include <numeric>
#include <set>

#include "cleave/octree/brute_force.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "scene/cameras.hpp"
#include "scene/census.hpp"
#include "scene/examples.hpp"
#include "scene/pictures/model_layer.hpp"
#include "scene/pictures/polygons.hpp"
#include "scene/scene.hpp"
#include "scene/standpoint.hpp"

namespace cleave {
namespace {

struct OpenExample {
    explicit OpenExample(const std::string& source) : settings(starting_settings(source)) {
        Progress progress;
        bench.set_model(share(open_model(source, progress)));
        settings.size = {160, 90};
    }

    const Model& model() const { return *bench.model(); }
    std::vector<Pane> panes() { return scene.frame(settings).panes; }

    Jobs jobs;
    Workbench bench{jobs};
    Scene scene{bench};
    Settings settings;
};

// The mesh's triangles behind what a layer draws.
std::set<TriangleId> drawn_by(const ModelLayer& layer) {
    std::set<TriangleId> drawn;
    for (const Range range : layer.ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) {
            drawn.insert(surface_of(layer).source(layer.list ? (*layer.list)[entry] : entry));
        }
    }
    return drawn;
}

TEST(Pictures, EveryOrderDrawsAllThatIsInViewAndTheTallyAgrees) {
    OpenExample open("example:building");
    open.settings.workspace = Workspace::tree;
    const Camera camera = culling_camera(open.model(), open.settings, aspect_of(open.settings.size));
    const Surface surface(open.model().mesh);
    std::set<TriangleId> in_view;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        Polygon polygon = polygon_of(surface.corners(id));
        clip(polygon, camera.frustum());
        if (!polygon.empty()) in_view.insert(id);
    }
    for (const TreeKind tree : {TreeKind::octree, TreeKind::bsp}) {
        open.settings.tree = tree;
        Progress progress;
        const CullTally tally = tally_culling(open.bench.tree(open.settings), camera, progress);
        EXPECT_EQ(tally.drawn - tally.needless, in_view.size());
        EXPECT_GT(tally.skipped, surface.size() / 4);
        for (const Order order : {Order::depth_buffer, Order::file, Order::centroid, Order::octree, Order::bsp}) {
            open.settings.order = order;
            const std::set<TriangleId> drawn = drawn_by(open.panes()[0].models[0]);
            EXPECT_TRUE(std::ranges::includes(drawn, in_view));
            EXPECT_EQ(drawn.size(), tally.drawn);
        }
    }
}

TEST(Pictures, MovingTheCameraSharesAllThatIsUploaded) {
    OpenExample open("example:ship");
    open.settings.colour = Colouring::leaf;

    const Pane before = open.panes()[0];
    open.settings.camera.eye = glm::dvec3(30, 20, -10);
    const Pane moved = open.panes()[0];
    EXPECT_EQ(moved.models[0].mesh, before.models[0].mesh);
    EXPECT_EQ(moved.models[0].place_colours, before.models[0].place_colours);
    EXPECT_EQ(moved.sketches, before.sketches);

    open.settings.octree.max_triangles = 9;
    const Pane rebuilt = open.panes()[0];
    EXPECT_NE(rebuilt.sketches, before.sketches);
    EXPECT_EQ(rebuilt.models[0].mesh, before.models[0].mesh);
    EXPECT_EQ(rebuilt.models[0].pieces, nullptr);
}

TEST(Pictures, PlaybackEndsInTheFinishedTree) {
    OpenExample open("example:ship");
    const auto cells = [&] { return open.panes()[0].sketches[0].sketch->boxes.size(); };
    const Shared<Tree> shaken = open.bench.octree(open.settings);
    open.settings.playback = open.settings.octree.max_triangles;
    EXPECT_EQ(cells(), 1U);
    open.settings.playback = open.settings.octree.max_triangles + 1;
    EXPECT_GE(cells(), 8U);
    open.settings.playback = playback_length(*shaken);
    EXPECT_EQ(cells(), shaken->octree_stats().leaves);
    open.settings.playback = shaken->triangles(0);
    const std::size_t before_the_shake = cells();
    open.settings.octree.shake = false;
    EXPECT_EQ(before_the_shake, open.bench.octree(open.settings)->octree_stats().leaves);
}

TEST(Pictures, APlaneLiesWithinItsCell) {
    OpenExample open("example:terrain");
    const Shared<Tree> tree = open.bench.bsp(open.settings);
    const auto slack = static_cast<float>(open.model().bounds.diagonal() * 1e-5);
    for (NodeId node = 0; node < tree->node_count(); node += 97) {
        const Polygon polygon = plane_in_cell(*tree, node);
        if (tree->own_entries(node).count == 0) {
            EXPECT_FALSE(polygon.empty());
        }
        const NodePath path = tree->path_to(node);
        EXPECT_EQ(tree->follow(path), node);
        for (const glm::vec3 corner : polygon) {
            EXPECT_NEAR(tree->bsp()->nodes[node].plane.distance(corner), 0, slack);
            NodeId above = 0;
            for (std::size_t i = 1; i < path.size(); above = tree->child(above, path[i++])) {
                EXPECT_GT(tree->bsp()->nodes[above].plane.distance(corner) * (path[i] == 0 ? 1.0F : -1.0F), -slack);
            }
        }
    }
}

TEST(Pictures, APickedLeafHoldsThePickedTriangle) {
    OpenExample open("example:building");
    const Surface surface(open.model().mesh);
    Random random(3);
    for (const Shared<Tree>& tree : {open.bench.octree(open.settings), open.bench.bsp(open.settings)}) {
        for (int i = 0; i < 200; ++i) {
            const TriangleId id = random.below(surface.size());
            const NodeId node = tree->node_holding(id, centroid(surface.corners(id)));
            EXPECT_TRUE(std::ranges::binary_search(tree->sources(std::array{tree->own_entries(node)}), id));
        }
    }
}

TEST(Pictures, TheCensusCountsEveryLeafOnce) {
    OpenExample open("example:ship");
    open.settings.octree = {.max_depth = 3, .shake = false};
    Progress progress;
    const Census census = take_census(open.bench.octree(open.settings), progress);
    const auto total = [](const std::vector<Bin>& bins) {
        return std::accumulate(bins.begin(), bins.end(), std::size_t{0},
                               [](std::size_t sum, const Bin& bin) { return sum + bin.leaves; });
    };
    EXPECT_EQ(total(census.by_depth), census.tree->octree_stats().leaves);
    EXPECT_EQ(total(census.by_count), census.tree->octree_stats().leaves);
    EXPECT_EQ(census.by_count[0].leaves, census.tree->octree_stats().empty_leaves);
    EXPECT_EQ(census.tree->stop(census.fullest_leaf), Stop::depth);
    EXPECT_TRUE(census.limit_text().starts_with("Max depth stopped"));
}

TEST(Pictures, OnlyTheBspPaintsTheRingAndThePiercing) {
    for (const char* source : {"example:ring", "example:piercing"}) {
        OpenExample open(source);
        open.panes();
        for (const Order order : {Order::file, Order::centroid, Order::octree}) {
            EXPECT_GT(open.scene.order.score(open.settings, order)->wrong_front, 0.01) << source;
        }
        EXPECT_EQ(open.scene.order.score(open.settings, Order::bsp)->wrong_blend, 0) << source;
    }
}

TEST(Pictures, WallsArePaintedAQuadAtATimeAndPiecesGetLetters) {
    OpenExample open("example:walls");
    open.settings.painted = 1;
    const std::vector<Pane> panes = open.panes();
    EXPECT_EQ(panes[0].models[0].ranges, (std::vector<Range>{{0, 2}}));
    EXPECT_EQ(panes[0].labels.at(0).text, "1");

    open.settings.painted.reset();
    const auto lettered = [&] {
        return std::ranges::count_if(open.panes()[1].labels, [](const Label& label) { return label.text.size() > 1; });
    };
    EXPECT_GE(lettered(), 2);
    open.settings.bsp.splitter = Splitter::least_splits;
    EXPECT_EQ(lettered(), 0);
}

TEST(Pictures, ABlastHitsWhatBruteForceFindsOnASpunModel) {
    OpenExample open("example:ship");
    open.settings.spin = 70;
    const Shared<Volley> volley = open.scene.impacts.volley(open.settings);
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

TEST(Pictures, TheHeatMapCountsEachPixelsRayAndFindsWhereTheWorkIs) {
    OpenExample open("example:ship");
    open.settings.colour = Colouring::cost;
    open.settings.octree.max_depth = 3;
    const Camera camera = open.panes()[0].camera;
    const Shared<Costs> costs = open.scene.tree.costs();
    const glm::dvec2 pixel(1.0 / 160, -1.0 / 90);
    EXPECT_EQ(cost_of(costs->at(pixel)), cost_of(costs->packed->queries.nearest_hit(camera.ray_through(pixel)).visits));
    const Tree& tree = *costs->packed->tree;
    EXPECT_TRUE(tree.is_leaf(costs->costliest_node()));
    EXPECT_GT(tree.triangles(costs->costliest_node()), tree.octree_stats().references / tree.octree_stats().leaves);
}

TEST(Pictures, ACameraStandsInARoomButNotInAShip) {
    OpenExample building("example:building");
    const Shared<PackedTree> packed = building.bench.plain_packed();
    const std::optional<Camera> indoors = standing_indoors(*packed, {});
    ASSERT_TRUE(indoors);
    EXPECT_TRUE(packed->queries.nearest_hit({indoors->eye, {0, 1, 0}}).hit);
    EXPECT_NEAR(indoors->ahead().y, 0, 1e-9);
    EXPECT_FALSE(standing_indoors(*OpenExample("example:ship").bench.plain_packed(), {}));
}

TEST(Pictures, AnObjectLeftOutLeavesTheTreeToo) {
    OpenExample open("example:ship");
    const Shared<Model> whole = open.bench.model();
    open.settings.leave_out = {0};
    open.bench.update(open.settings);
    EXPECT_EQ(open.bench.octree(open.settings)->triangles(0),
              whole->mesh.triangles.size() - whole->object_triangles[0]);
    EXPECT_EQ(open.model().object_count(), whole->object_count() - 1);
    open.settings.leave_out = {999};
    EXPECT_THROW(open.bench.update(open.settings), Error);
}

}  // namespace
}  // namespace cleave
