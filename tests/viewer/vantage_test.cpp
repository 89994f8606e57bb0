// A level in the viewer's parts that need no window.
#include <gtest/gtest.h>

#include "camera/camera_moves.hpp"
#include "camera/good_views.hpp"
#include "level/standpoints.hpp"
#include "support/house.hpp"
#include "support/models.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "workspaces/common/panels/view_editor.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/pictures.hpp"

namespace cleave::testing {
namespace {

struct OpenLevel {
    explicit OpenLevel(Mesh mesh = house(Shell::facing_out)) {
        Progress progress;
        editor.bench().set_model(share(surveyed(make_model("m.obj", "m.obj", {.mesh = std::move(mesh)}), progress)));
        settings.size = {160, 90};
    }

    std::vector<Pane> panes() { return pictures.frame(settings).panes; }

    Jobs jobs;
    ViewEditor editor{jobs};
    Settings& settings = editor.settings();
    CameraRig& rig = editor.rig();
    Pictures pictures{editor.bench()};
};

bool shows_point(const Camera& camera, glm::dvec3 point) {
    const glm::dvec4 clip = camera.view_projection() * glm::dvec4(point, 1);
    return std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w;
}

TEST(Vantages, ALevelOpensOnItsRoomsAndAnObjectFromOutside) {
    for (const Shell shell : {Shell::facing_out, Shell::facing_in}) {
        OpenLevel open(house(shell));
        EXPECT_EQ(opening_vantage(open.editor.model(), {}), Vantage::cutaway);
        EXPECT_EQ(opening_vantage(open.editor.model(), {.workspace = Workspace::culling}), Vantage::inside);
    }
    EXPECT_EQ(opening_vantage(OpenLevel(ball(4)).editor.model(), {}), Vantage::outside);
}

TEST(Vantages, HoldInEveryWorkspaceThatShowsTheModel) {
    OpenLevel open;
    for (const Workspace workspace : {Workspace::tree, Workspace::culling, Workspace::draw_order, Workspace::impacts}) {
        open.editor.choose_workspace(workspace);
        open.rig.choose_vantage(Vantage::outside);
        EXPECT_FALSE(open.panes().back().section);

        open.rig.choose_vantage(Vantage::cutaway);
        for (const Pane& pane : open.panes()) {
            EXPECT_GT(pane.section.value().distance({5, 1.6, 5}), 0);
            EXPECT_LT(pane.section.value().distance({5, 3, 5}), 0);
            EXPECT_FALSE(pane.models.at(0).back_faces);
        }

        open.rig.choose_vantage(Vantage::inside);
        const std::vector<Pane> panes = open.panes();
        EXPECT_FALSE(panes[0].section);
        EXPECT_NEAR(open.editor.bench().picking()->queries->hit({panes[0].camera.eye, {0, -1, 0}})->distance, 1.6,
                    1e-4);
        EXPECT_EQ(panes.back().section.has_value(), workspace == Workspace::culling);
    }
}

TEST(Vantages, TheDefaultShotFliesWithinTheRoomsAndInView) {
    OpenLevel open;
    open.editor.choose_workspace(Workspace::impacts);
    for (const Vantage vantage : {Vantage::cutaway, Vantage::inside}) {
        open.rig.choose_vantage(vantage);
        const Flight flight = open.pictures.impacts.volley(open.settings)->flights.at(0);
        EXPECT_GT(flight.stop.value().distance, 1.6);
        EXPECT_LE(flight.stop.value().point.y, 3);
        EXPECT_TRUE(shows_point(open.rig.camera(), flight.ray.origin));
        EXPECT_TRUE(shows_point(open.rig.camera(), flight.stop.value().point));
    }
    const Pose shot = aim_of(open.editor.model(), open.settings).shot;
    open.rig.turn({1, 0});
    EXPECT_EQ(aim_of(open.editor.model(), open.settings).shot, shot);
}

TEST(Vantages, InsideTheCameraWalksUntilItIsFlownUpward) {
    OpenLevel open;
    open.rig.choose_vantage(Vantage::inside);
    open.rig.put({.eye = {8, 1.6, 9}, .target = {9, 2.5, 9}});
    open.rig.travel({0, 0, 3});
    EXPECT_LT(glm::distance(open.rig.camera().eye, {11.58, 1.6, 9}), 0.02);
    open.rig.travel({0, 0.1, 0});
    EXPECT_FALSE(open.rig.walking());
    EXPECT_GT(open.rig.camera().eye.y, 2.5);
    open.rig.set_flies(false);
    for (int frame = 0; frame < 60; ++frame) open.rig.advance(1.0 / 60);
    EXPECT_NEAR(open.rig.camera().eye.y, 1.6, 1e-3);
    EXPECT_FALSE(open.rig.advance(1));
}

TEST(Vantages, PointingAtAWallFromBehindStandsBeforeItUnlessItIsNotDrawn) {
    OpenLevel inward(house(Shell::facing_in));
    const Probe rooms(*inward.editor.bench().picking(), UpAxis::y);
    const Ray at_the_west_wall{{-5, 1.6F, 9}, {1, 0, 0}};
    EXPECT_LT(standing_on_floor(rooms, 1.6F, at_the_west_wall, false, {})->eye.x, 0);
    EXPECT_GT(standing_on_floor(rooms, 1.6F, at_the_west_wall, true, {})->eye.x, 11);
}

TEST(Vantages, TheFleetLeavesTheLevelsViewAsItWas) {
    OpenLevel open;
    open.rig.choose_vantage(Vantage::inside);
    open.rig.turn({1, 0});
    const Settings before = open.settings;
    open.editor.choose_workspace(Workspace::fleet);
    EXPECT_EQ(open.settings.vantage, Vantage::outside);
    open.editor.choose_workspace(Workspace::tree);
    EXPECT_EQ(open.settings, before);
}

TEST(Subjects, AreFramedUnlessTheUserLooksAtADetail) {
    const Box root{glm::vec3(-30), glm::vec3(50)};
    const auto frames_root = [&](double zoom) {
        OpenLevel open;
        if (zoom != 1) open.rig.put(zoomed(open.rig.camera(), open.rig.camera().target, zoom, 1));
        open.rig.set_subject(std::nullopt);
        open.rig.set_subject(root);
        open.rig.advance(1);
        open.rig.store_default_view();
        return shows_point(open.rig.camera(), root.min) && shows_point(open.rig.camera(), root.max);
    };
    EXPECT_TRUE(frames_root(1));
    EXPECT_TRUE(frames_root(1.1));
    EXPECT_FALSE(frames_root(0.2));
}

TEST(Subjects, TheObserverSeesTheWholeFrustum) {
    OpenLevel open(ball(4));
    open.editor.choose_workspace(Workspace::culling);
    const auto [own, observer] = culling_panes(open.editor.model(), open.settings);
    for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}})
        EXPECT_TRUE(shows_point(observer.camera, own.camera.point_at(corner, own.camera.far_distance)));
}

TEST(Colourings, StayWithTheirWorkspaceAndTree) {
    OpenLevel open;
    open.settings.colour = Colouring::depth;
    open.editor.choose_workspace(Workspace::draw_order);
    EXPECT_EQ(open.settings.colour, Colouring::material);
    open.settings.colour = Colouring::object;
    open.editor.choose_workspace(Workspace::tree);
    EXPECT_EQ(open.settings.colour, Colouring::depth);
    open.editor.choose_tree(bsp_type());
    EXPECT_EQ(open.settings.colour, Colouring::object);
    open.editor.choose_tree(default_tree_type());
    EXPECT_EQ(open.settings.colour, Colouring::depth);
    open.settings.colour = Colouring::cost;
    open.editor.choose_tree(bsp_type());
    EXPECT_EQ(open.settings.colour, Colouring::cost);
}

TEST(Colourings, ByObjectFollowATreesCuts) {
    Mesh mesh = shards(20, 1);
    mesh.objects = {"even", "odd"};
    for (std::uint32_t id = 0; id < 20; ++id) mesh.triangle_objects[id] = id % 2;
    OpenLevel open(mesh);
    open.editor.choose_tree(bsp_type());
    open.settings.colour = Colouring::object;
    const ModelLayer layer = open.panes()[0].models.at(0);
    ASSERT_GT(layer.surface().size(), 20U);
    ASSERT_EQ(layer.paint, Paint::by_triangle);
    for (TriangleId id = 0; id < layer.surface().size(); ++id)
        EXPECT_EQ(layer.triangle_colours->at(id), object_colour(layer.surface().source(id) % 2));
}

TEST(Colourings, TellMissingTexturesApartAndKeepWhatTheAuthorChose) {
    const Mesh mesh{.materials = {{.missing_texture = "a"},
                                  {.missing_texture = "b"},
                                  {.missing_texture = "a"},
                                  {.colour = {1, 0, 0}, .missing_texture = "c"},
                                  {}}};
    const std::vector<glm::vec3> colours = material_colours(mesh);
    EXPECT_GT(glm::distance(colours[0], colours[1]), 0.1);
    EXPECT_EQ(colours[0], colours[2]);
    EXPECT_EQ(colours[3], mesh.materials[3].colour);
    EXPECT_EQ(colours[4], mesh.materials[4].colour);
}

TEST(ObjectSearch, MatchesEveryWordAndSortsNumbersAsNumbers) {
    Mesh mesh = shards(4, 1);
    mesh.objects = {"Wall 10", "wall 9", "sky box"};
    mesh.triangle_objects = {0, 1, 1, 2};
    mesh.positions[mesh.triangles[3].x] *= 1000;
    const Model model = make_model("m.obj", "m.obj", {.mesh = mesh});
    using Ids = std::vector<std::uint32_t>;
    EXPECT_EQ(find_objects(model, "WALL", ObjectOrder::file), (Ids{0, 1}));
    EXPECT_EQ(find_objects(model, " box  sky", ObjectOrder::file), Ids{2});
    EXPECT_EQ(find_objects(model, "", ObjectOrder::name), (Ids{2, 1, 0}));
    EXPECT_EQ(find_objects(model, "", ObjectOrder::triangles), (Ids{1, 0, 2}));
    EXPECT_EQ(find_objects(model, "", ObjectOrder::size).front(), 2U);
}

}  // namespace
}  // namespace cleave::testing
