#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "camera/cameras.hpp"
#include "trees/bsp/bsp_tree.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "trees/octree/octree_type.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/draw_order/polygons.hpp"
#include "workspaces/open_example.hpp"

namespace cleave {
namespace {

TEST(Pictures, OrdersAreJudgedAsByTheCommandAndMarkedWhereThePaneIsWrong) {
    OpenExample open("example:building");
    open.settings.workspace = Workspace::draw_order;
    open.settings.left_order = centroid_order();
    // The margins beside a pane are then whole pixels.
    open.settings.size = {162, 90};
    const Pane pane = open.panes()[0];
    const OrderSource by_centroid{centroid_order(), open.bench.model()};
    const OrderScore whole =
        score_order(by_centroid, std::array{command_camera(open.model(), open.settings)}, {.size = open.settings.size});
    EXPECT_GT(whole.wrong_front, 0);
    EXPECT_EQ(open.pictures.order.score(open.settings, centroid_order())->wrong_front, whole.wrong_front);
    EXPECT_TRUE(open.pictures.order.wider_than_pane(open.settings, 0));

    const Verdict own = judge(by_centroid(pane.camera), pane.camera, {.size = pane.size});
    ASSERT_EQ(pane.overlay->size, pane.size);
    std::size_t differing = 0;
    for (std::size_t pixel = 0; pixel < own.pixels.size(); ++pixel) {
        if ((own.pixels[pixel] == PixelVerdict::wrong_front) != (pane.overlay->pixels[pixel].a > 0)) ++differing;
    }
    EXPECT_LT(differing * 20, own.wrong_front);

    OpenExample ring("example:ring");
    ring.panes();
    EXPECT_FALSE(ring.pictures.order.wider_than_pane(ring.settings, 0));
}

TEST(Pictures, TheLeftPaneShowsTheMendedSortAndTheRightOneThePlain) {
    OpenExample open("example:piercing");
    Settings& settings = open.settings;
    settings.left_order = settings.right_order = table_order();
    settings.growth = 4;
    settings.size = {160, 90};
    const std::vector<Pane> panes = open.panes();
    EXPECT_EQ(panes[0].title, "Ordering table, mended");
    ASSERT_TRUE(panes[0].models[0].pieces);
    EXPECT_FALSE(panes[1].models[0].pieces);
    OrderPicture& picture = open.pictures.order;
    EXPECT_EQ(picture.side_score(settings, 0)->triangles, panes[0].models[0].pieces->triangles.size());
    EXPECT_LT(picture.side_score(settings, 0)->wrong_front, picture.side_score(settings, 1)->wrong_front);
}

TEST(Pictures, ADeeperOctreePaintsWorseUnlessItSplits) {
    OpenExample open("example:ship");
    open.settings.workspace = Workspace::draw_order;
    open.settings.size = {640, 360};
    const auto wrong = [&](std::uint32_t depth, Straddle straddle) {
        open.settings.trees.octree.max_depth = depth;
        open.settings.trees.octree.straddle = straddle;
        open.panes();
        return open.pictures.order.score(open.settings, order_of(octree_type()))->wrong_front;
    };
    EXPECT_GT(wrong(8, Straddle::overlap), wrong(0, Straddle::overlap));
    EXPECT_LT(wrong(8, Straddle::split), wrong(0, Straddle::split));
}

TEST(Pictures, OnlyTheBspPaintsTheRingAndThePiercing) {
    for (const char* source : {"example:ring", "example:piercing"}) {
        OpenExample open(source);
        open.panes();
        for (const Order order : {file_order(), centroid_order(), order_of(octree_type())}) {
            EXPECT_GT(open.pictures.order.score(open.settings, order)->wrong_front, 0.01) << source;
        }
        EXPECT_EQ(open.pictures.order.score(open.settings, order_of(bsp_type()))->wrong_blend, 0) << source;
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
    open.settings.trees.bsp.splitter = Splitter::least_splits;
    EXPECT_EQ(lettered(), 0);
}

TEST(Pictures, InTheViewerThePolygonExamplesLabelsCountsAndCutsAgree) {
    for (const auto& [name, faces, cuts] :
         {std::tuple{"example:ring", 3U, 2U}, {"example:piercing", 2U, 1U}, {"example:walls", 3U, 1U}}) {
        SCOPED_TRACE(name);
        OpenExample open(name);
        EXPECT_EQ(open.settings.trees.bsp.max_corners, 3U) << "the commands keep triangles";
        open.settings = viewer_settings(name);
        open.settings.size = {160, 90};
        open.settings.opacity = 0.5;
        const std::vector<Pane> panes = open.panes();
        EXPECT_EQ(panes[0].labels.size(), faces);
        EXPECT_EQ(panes[1].labels.size(), faces + cuts);
        EXPECT_EQ(open.pictures.order.side_score(open.settings, 0)->polygons, faces);
        EXPECT_EQ(open.pictures.order.side_score(open.settings, 1)->polygons, faces + cuts);
        EXPECT_EQ(open.pictures.order.steps(), faces + cuts);
        EXPECT_EQ(as_bsp(*open.tree(bsp_type())).stats().cuts, cuts);
        EXPECT_GT(open.pictures.order.side_score(open.settings, 0)->wrong_front, 0);
    }
}

}  // namespace
}  // namespace cleave
