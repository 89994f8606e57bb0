// What keeps the work of drawing bounded: merged edges, thinned cells, and drafts.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "cleave/support/random.hpp"
#include "frame/merged_edges.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "workspaces/common/drafter.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

struct OpenMesh {
    explicit OpenMesh(Mesh mesh) { bench.set_model(testing::model_of(std::move(mesh))); }

    Pane pane() { return pictures.frame(settings).panes[0]; }
    Pane draft_pane() {
        drafter.prepare();
        return drafter.draft(pictures.frame(settings)).panes[0];
    }

    Jobs jobs;
    Workbench bench{jobs};
    Pictures pictures{bench};
    Drafter drafter{bench};
    Settings settings{.size = {320, 180}};
};

std::size_t boxes_in(const Pane& pane) { return pane.sketches.at(0).sketch->boxes.size(); }
bool notes_small_cells(const Pane& pane) { return std::ranges::count(pane.legends, small_cells_legend()) == 1; }

TEST(MergedEdges, CoverWhatTheBoxesEdgesDo) {
    // Counts how often each unit step of a grid is drawn, in each colour.
    using Steps = std::map<std::array<int, 5>, double>;
    const auto add_steps = [](Steps& steps, glm::ivec3 from, glm::ivec3 to, Colour colour, double times) {
        for (int axis = 0; axis < 3; ++axis) {
            for (; from[axis] < to[axis]; ++from[axis]) steps[{from.x, from.y, from.z, axis, colour.r}] += times;
        }
    };
    Random random(1);
    Sketch sketch;
    Steps wanted;
    for (int i = 0; i < 400; ++i) {
        glm::vec3 corner;
        for (int axis = 0; axis < 3; ++axis) corner[axis] = std::floor(random.between(-3.0F, 3.0F));
        const int side = i % 2 + 1;
        sketch.box({corner, corner + static_cast<float>(side)}, Colour(i % 3 == 0 ? 1 : 2), 1);
        const Stroke& box = sketch.boxes.back();
        for (const auto& [from, to] : box_edges({box.from, box.to})) add_steps(wanted, from, to, box.colour, 1);
    }
    const std::vector<EdgeRun> runs = merged_edges(sketch.boxes);
    Steps found;
    for (const EdgeRun& run : runs) add_steps(found, run.line.from, run.line.to, run.line.colour, run.overlap);
    EXPECT_TRUE(std::ranges::equal(found, wanted, {}, &Steps::value_type::first, &Steps::value_type::first));
    EXPECT_LT(runs.size(), sketch.boxes.size() * 6);

    // Two cubes side by side: four long lines, and three squares of which the middle one is shared.
    sketch.boxes = {{{0, 0, 0}, {1, 1, 1}, Colour(1), 1}, {{1, 0, 0}, {2, 1, 1}, Colour(1), 1}};
    EXPECT_EQ(merged_edges(sketch.boxes).size(), 16U);
    EXPECT_EQ(std::ranges::count(merged_edges(sketch.boxes), 2.0F, &EdgeRun::overlap), 4);
}

TEST(ThinnedCells, AreBoundedAndTheLegendSaysSo) {
    OpenMesh open(testing::ball(12));
    EXPECT_FALSE(notes_small_cells(open.pane()));

    open.settings.trees.octree = {.max_triangles = 1, .max_depth = 7};
    open.settings.all_cells = true;
    const Pane all = open.pane();
    EXPECT_GT(boxes_in(all), kMostBoxes);
    EXPECT_FALSE(notes_small_cells(all));
    EXPECT_LE(boxes_in(open.draft_pane()), kMostBoxes);

    open.settings.all_cells = false;
    for (const int height : {180, 8000}) {
        open.settings.size = {height, height};
        const Pane thinned = open.pane();
        EXPECT_LE(boxes_in(thinned), kMostBoxes);
        EXPECT_TRUE(notes_small_cells(thinned));
        // Every leaf still lies in a cell that is drawn.
        for (std::size_t i = 0; i < boxes_in(all); i += 997) {
            const Stroke& leaf = all.sketches[0].sketch->boxes[i];
            EXPECT_TRUE(std::ranges::any_of(thinned.sketches[0].sketch->boxes, [&](const Stroke& box) {
                return glm::min(box.from, leaf.from) == box.from && glm::max(box.to, leaf.to) == box.to;
            }));
        }
    }

    open.settings.playback = open.bench.tree(open.settings)->playback_length().steps;
    EXPECT_LE(boxes_in(open.pane()), kMostBoxes);
    EXPECT_TRUE(notes_small_cells(open.pane()));
}

TEST(ThinnedCells, StayTheSameInOrbitAndComeBackFromCloseUp) {
    OpenMesh open(testing::ball(12));
    open.settings.trees.octree = {.max_triangles = 1, .max_depth = 7};
    const auto smallest = [](const Pane& pane) {
        float side = kInfinity;
        for (const Stroke& box : pane.sketches[0].sketch->boxes) side = std::min(side, box.to.x - box.from.x);
        return side;
    };
    open.settings.camera = {glm::dvec3(0, 0, 5), glm::dvec3(0)};
    const Pane from_afar = open.pane();
    open.settings.camera.eye = glm::dvec3(3, 0, 4);
    EXPECT_EQ(open.pane().sketches, from_afar.sketches);
    open.settings.camera.eye = glm::dvec3(0, 0, 1.2);
    EXPECT_LT(smallest(open.pane()), smallest(from_afar) / 3);
}

TEST(ThinnedCells, BoundACrowdedFleet) {
    OpenMesh open(testing::ball(3));
    open.settings.workspace = Workspace::fleet;
    open.settings.size = {80, 45};
    open.settings.fleet = {.ships = 1, .missiles = 10'000, .min_size = 0.5};
    open.settings.all_cells = true;
    const std::size_t all = boxes_in(open.pane());
    ASSERT_GT(all, kFewBoxes);
    open.settings.all_cells = false;
    for (const bool ortho : {false, true}) {
        open.settings.ortho = ortho;
        EXPECT_LT(boxes_in(open.pane()), all);
        EXPECT_GT(boxes_in(open.pane()), all / 100);
        EXPECT_TRUE(notes_small_cells(open.pane()));
    }
}

TEST(Drafts, DrawAClosedSimplerModelThatLiesWithinAPixel) {
    OpenMesh open(testing::ball(60));
    open.settings.cells = Cells::none;
    const Pane pane = open.draft_pane();
    const ModelLayer& layer = pane.models[0];
    EXPECT_LT(layer.drawn_count() * 4, open.bench.model()->mesh.triangles.size());

    const double pixel = 2 * pane.camera.half_height_at(glm::length(pane.camera.eye)) / pane.size.y;
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> open_edges;
    for (const Range range : layer.ranges) {
        for (TriangleId id = range.first; id < range.end(); ++id) {
            EXPECT_NEAR(glm::length(centroid(layer.surface().corners(id))), 1, pixel);
            const glm::uvec3 corners = layer.surface().triangles()[id];
            for (int i = 0; i < 3; ++i)
                open_edges[std::minmax(corners[i], corners[(i + 1) % 3])] += corners[i] < corners[(i + 1) % 3] ? 1 : -1;
        }
    }
    EXPECT_TRUE(std::ranges::all_of(open_edges, [](const auto& edge) { return edge.second == 0; }));

    // What shows the triangles themselves keeps them.
    open.settings.wireframe = true;
    EXPECT_EQ(open.draft_pane().models, open.pane().models);
    open.settings.wireframe = false;
    open.settings.select = {0, 1};
    open.settings.isolate = true;
    EXPECT_EQ(open.draft_pane().models, open.pane().models);
}

TEST(Drafts, AndFullPicturesDrawNoTriangleOfABloatedTreeTwice) {
    OpenMesh open(testing::ball(14));
    open.settings.trees.octree = {.max_triangles = 1, .max_depth = 8};
    open.settings.camera = {glm::dvec3(0, 0, 1.5), glm::dvec3(0)};
    const std::size_t triangles = open.bench.model()->mesh.triangles.size();
    EXPECT_GT(open.bench.tree(open.settings)->entries().count, 250'000U);
    EXPECT_LT(open.pane().models[0].drawn_count(), triangles);

    open.settings.trees.octree = {.max_triangles = 1, .max_depth = 5, .straddle = Straddle::split};
    EXPECT_GT(open.pane().models[0].drawn_count(), triangles);
    EXPECT_EQ(open.draft_pane().models[0].drawn_count(), triangles);
}

TEST(Drafts, SampleTheSmallTrianglesOfAHugeListAndKeepTheLargeOnes) {
    OpenMesh open(testing::with_vast_floor(testing::ball(30)));
    open.settings.camera = {glm::dvec3(0, 0, 9), glm::dvec3(0)};
    Frame frame = open.pictures.frame(open.settings);
    ModelLayer& layer = frame.panes[0].models[0];
    const std::uint32_t count = layer.surface().size();
    // A layer that shows only part of the model cannot be replaced by a simpler whole.
    layer.culled_to_view = false;
    layer.list = nullptr;
    layer.ranges.assign(kMostDraftTriangles * 3 / count, {0, count});
    const ModelLayer drafted = open.drafter.draft(frame).panes[0].models[0];
    EXPECT_LT(drafted.drawn_count(), kMostDraftTriangles);
    ASSERT_TRUE(drafted.list);
    EXPECT_EQ(std::ranges::count(*drafted.list, count - 1), std::ssize(layer.ranges));
}

}  // namespace
}  // namespace cleave
