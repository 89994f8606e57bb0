// Culling's picture, and the measurements behind it.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "bake/bake_model.hpp"
#include "level/standpoints.hpp"
#include "support/house.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/bvh/bvh_type.hpp"
#include "workspaces/culling/culling_colours.hpp"
#include "workspaces/culling/path_meter.hpp"
#include "workspaces/pictures.hpp"

namespace cleave::testing {
namespace {

Shared<Model> surveyed_house() {
    Progress progress;
    static const Shared<Model> model =
        share(surveyed(make_model("house.obj", "house.obj", {.mesh = house(Shell::facing_in)}), progress));
    return model;
}

// The camera stands in the west room, and faces the wall that hides the stairs.
class CullingScene : public ::testing::Test {
protected:
    CullingScene() {
        bench.set_model(surveyed_house());
        settings.tree = &bvh_type();
        settings.workspace = Workspace::culling;
        settings.vantage = Vantage::inside;
        settings.camera = {{{9, 1.6, 11}}, {{12, 1.6, 10}}};
        settings.size = {160, 90};
    }

    std::vector<Pane> panes() { return pictures.frame(settings).panes; }

    void bake(std::uint32_t samples) {
        settings.samples = samples;
        settings.view_cells = 60;
        settings.cluster_triangles = 2;
        Progress progress;
        bench.set_sets(share(bake_model(bench.model(), settings, std::array{panes()[0].camera}, progress)));
    }

    // How many triangles the observer sees painted in the colour, or over.
    std::size_t painted_in(Colour colour) {
        const Pane observer = panes()[1];
        const auto layer = std::ranges::find(observer.models, colour, &ModelLayer::colour);
        return layer != observer.models.end() ? layer->drawn_count() : 0;
    }

    Jobs jobs;
    Workbench bench{jobs};
    Pictures pictures{bench};
    Settings settings;
    const CullingColours colours = culling_colours(Theme::dark);
};

TEST_F(CullingScene, TheObserverTintsWhatTheCountsSay) {
    const CullCounts counts = pictures.culling.measured(settings)->view.counts;
    EXPECT_GT(counts.seen, 0U);
    EXPECT_GT(counts.hidden, counts.seen);
    EXPECT_EQ(painted_in(colours.seen), counts.seen);
    EXPECT_EQ(painted_in(colours.outside), counts.outside_frustum);
    EXPECT_EQ(painted_in(colours.hidden), counts.drawn);
}

TEST_F(CullingScene, AMovingCameraIsNotMeasuredInEveryFrameButIsOnceItRests) {
    CullingPicture& picture = pictures.culling;
    picture.set_moving(true);
    std::vector<Shared<MeasuredView>> results;
    for (int frame = 0; frame < 40; ++frame) {
        settings.camera.eye->x -= 0.01;
        results.push_back(picture.measured(settings));
    }
    EXPECT_NE(std::ranges::adjacent_find(results), results.end());
    picture.set_moving(false);
    EXPECT_EQ(picture.measured(settings)->camera, panes()[0].camera);
}

TEST_F(CullingScene, TheObserverSeesAllOfTheFrustumThatIsDrawn) {
    settings.camera = {};
    for (const Vantage vantage : {Vantage::cutaway, Vantage::inside}) {
        settings.vantage = vantage;
        const Pane observer = panes()[1];
        const SketchLayer& frustum = observer.sketches.back();
        EXPECT_TRUE(frustum.uncut);
        EXPECT_GT(frustum.sketch->lines.size(), 8U);
        for (const Stroke& line : frustum.sketch->lines) {
            const glm::dvec4 clip = observer.camera.view_projection() * glm::dvec4(line.to, 1);
            EXPECT_LE(std::max(std::abs(clip.x), std::abs(clip.y)), clip.w);
        }
    }
}

TEST_F(CullingScene, FillingTheRoomKeepsTheCameraAndTheObserversScale) {
    const std::vector<Pane> plain = panes();
    const Frame filled = pictures.frame(settings, PictureRoom{{170, 140}, true});
    EXPECT_EQ(filled.panes[0].camera, plain[0].camera);
    EXPECT_EQ(filled.panes[0].top(filled.size.y), 0);
    const Pane& observer = filled.panes[1];
    EXPECT_EQ(observer.size + glm::ivec2(observer.left, 0), glm::ivec2(170, 140));
    EXPECT_NEAR(observer.camera.half_height_at(1) / 140, plain[1].camera.half_height_at(1) / 90, 1e-12);
}

TEST_F(CullingScene, AColourLegendSpansOnlyWhatIsSeen) {
    settings.trees.bvh.max_triangles = 1;
    settings.colour = Colouring::depth;
    const Shared<Tree> tree = bench.tree(settings);
    ValueRange depths;
    for (const TriangleId id : pictures.culling.measured(settings)->view.sighting.seen)
        depths.include(tree->nodes()[tree->node_holding(id, centroid(tree->surface().corners(id)))].depth);
    ASSERT_LT(depths.max, tree->summary().depth);
    EXPECT_EQ(panes()[0].legends.at(0), ColourScale{tree->summary().depth}.legend("node depth", depths));
}

TEST_F(CullingScene, AllCellsHaveAThinnedDraft) {
    bench.set_model(model_of(shards(300, 1)));
    settings = {.workspace = Workspace::culling, .all_cells = true};
    settings.size = {160, 90};
    settings.trees.octree.max_triangles = 1;
    settings.trees.octree.max_depth = 8;
    settings.camera = {{{0, 0, 1.2}}, {{0, 0, 0}}};
    settings.fov = 60;
    const SketchLayer cells = panes()[1].sketches.at(0);
    ASSERT_TRUE(cells.draft) << cells.sketch->boxes.size();
    EXPECT_LT(cells.draft->boxes.size(), cells.sketch->boxes.size() / 2);
}

TEST_F(CullingScene, BakedSetsSaveTrianglesAndTheMapSpansTheirCells) {
    const CullCounts before = pictures.culling.measured(settings)->view.counts;
    bake(20'000);
    const CullCounts after = pictures.culling.measured(settings)->view.counts;
    EXPECT_EQ(after.seen, before.seen);
    EXPECT_GT(after.omitted, 0U);
    EXPECT_EQ(after.lost_pixels, 0U);
    EXPECT_EQ(panes()[0].models[0].drawn_count(), after.drawn);
    EXPECT_FALSE(panes()[0].overlay);
    const VisibleSets& sets = bench.held_sets()->sets;
    const std::size_t in_set = triangles_of(sets, kept_by(sets, panes()[0].camera).clusters);
    EXPECT_EQ(painted_in(colours.in_set), in_set);

    settings.cell_map = true;
    const Pane observer = panes()[1];
    EXPECT_LE(std::stoul(observer.legends.at(0).low), in_set);
    EXPECT_GE(std::stoul(observer.legends.at(0).high), in_set);
    ASSERT_FALSE(observer.sketches.at(0).sketch->fills.empty());
    for (const FillCorner& corner : observer.sketches[0].sketch->fills) EXPECT_FLOAT_EQ(corner.position.y, 1.6F);

    settings.vantage = Vantage::cutaway;
    EXPECT_FALSE(pictures.culling.method(settings).sets);
}

TEST_F(CullingScene, ThePixelsThatPoorSetsLoseAreMarked) {
    bake(20'000);
    // These codes make the root drop the first clusters, and with them every cell.
    BakedSets poor = *bench.held_sets();
    poor.sets.codes.assign(poor.sets.clusters.size() / 7, 7);
    poor.sets.nodes = {{.codes_end = static_cast<std::uint32_t>(poor.sets.codes.size())}};
    bench.set_sets(share(std::move(poor)));
    const Pane own = panes()[0];
    ASSERT_TRUE(own.overlay);
    const auto marked = static_cast<double>(std::ranges::count(own.overlay->pixels, palette_of(Theme::dark).wrong));
    const auto lost = static_cast<double>(pictures.culling.measured(settings)->view.counts.lost_pixels);
    EXPECT_NEAR(marked / own.size.x / own.size.y, lost / settings.size.x / settings.size.y, 0.05);
    settings.mark_lost = false;
    EXPECT_FALSE(panes()[0].overlay);
}

TEST_F(CullingScene, APathIsRasterisedOnlyWhileTheViewRestsAndGivesEachCamerasCounts) {
    const Shared<CameraPath> path = share(CameraPath{{{9, 1.6, 11}, {12, 1.6, 10}}, {{20, 1.6, 2}, {0, 1.6, 5}}});
    const CullMethod method = pictures.culling.method(settings);
    Jobs background([] {});
    PathMeter meter(background);
    const auto wait_for = [&](bool rasterised) {
        Shared<PathCounts> counts;
        for (; !counts || (rasterised && !counts->rasterised); std::this_thread::yield())
            counts = meter.latest(method, settings, path);
        return counts;
    };
    meter.set_moving(true);
    const std::size_t drawn = wait_for(false)->frames.at(1).drawn;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    EXPECT_FALSE(wait_for(false)->rasterised);
    meter.set_moving(false);
    const Shared<PathCounts> counts = wait_for(true);
    EXPECT_EQ(counts->frames.at(1).drawn, drawn);
    for (std::size_t frame = 0; frame < path->size(); ++frame) {
        settings.camera = {(*path)[frame].eye, (*path)[frame].target};
        EXPECT_EQ(counts->frames[frame], pictures.culling.measured(settings)->view.counts);
    }
}

}  // namespace
}  // namespace cleave::testing
