// The viewer's parts that need no window.
#include <gtest/gtest.h>

#include <algorithm>

#include "camera/camera_moves.hpp"
#include "cleave/support/error.hpp"
#include "support/scratch_folder.hpp"
#include "viewer/commands.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/preferences.hpp"
#include "workbench/open_model.hpp"
#include "workspaces/common/panels/camera_rig.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave::testing {
namespace {

const Camera kSomeCamera{.eye = {3, 2, 5}, .target = {1, 0, 1}};

glm::dvec2 on_screen(const Camera& camera, glm::dvec3 point) {
    const glm::dvec4 clip = camera.view_projection() * glm::dvec4(point, 1);
    return glm::dvec2(clip) / clip.w;
}

TEST(CameraMoves, ZoomingKeepsThePointUnderTheCursor) {
    for (const bool orthographic : {false, true}) {
        Camera camera = kSomeCamera;
        camera.orthographic = orthographic;
        const glm::dvec3 point = camera.point_at({0.4, -0.7}, 3);
        const Camera closer = zoomed(camera, point, 0.5, 1);
        EXPECT_LT(glm::distance(on_screen(closer, point), glm::dvec2(0.4, -0.7)), 1e-9);
        EXPECT_LT(glm::distance(closer.eye, point), glm::distance(camera.eye, point));
    }
}

TEST(CameraMoves, OrbitingKeepsItsDistanceAndNeverTipsOver) {
    const Camera above = orbited(kSomeCamera, {0, 10});
    EXPECT_NEAR(glm::distance(above.eye, above.target), glm::distance(kSomeCamera.eye, kSomeCamera.target), 1e-9);
    EXPECT_LT(above.ahead().y, -0.99);
    EXPECT_GT(glm::dot(above.right(), kSomeCamera.right()), 0.99);
}

TEST(CameraMoves, AJumpToTheFarSideGoesRoundTheTarget) {
    const Camera opposite = seen_from(kSomeCamera, kSomeCamera.ahead());
    const Camera halfway = interpolated(kSomeCamera, opposite, 0.5);
    EXPECT_NEAR(glm::distance(halfway.eye, halfway.target), glm::distance(opposite.eye, opposite.target), 1e-9);
    EXPECT_LT(glm::distance(interpolated(kSomeCamera, opposite, 1).eye, opposite.eye), 1e-9);
}

TEST(DefaultViews, AreSpelledOutForTheCommandsUntilTheUserMoves) {
    Jobs jobs;
    Workbench bench(jobs);
    Progress progress;
    bench.set_model(share(open_model("example:ship", progress)));
    const Model& model = *bench.model();
    Settings settings;
    CameraRig rig(bench, settings);
    for (const Workspace workspace : {Workspace::culling, Workspace::draw_order}) {
        for (const int width : {900, 500}) {
            settings.workspace = workspace;
            settings.size.x = width;
            rig.store_default_view();
            const Camera shown = main_pane(model, {.size = settings.size, .workspace = workspace}).camera;
            EXPECT_LT(glm::distance(command_camera(model, settings).eye, shown.eye), 1e-9);
            EXPECT_LT(glm::distance(command_camera(model, settings).target, shown.target), 1e-9);
        }
    }
    settings.workspace = Workspace::tree;
    rig.store_default_view();
    EXPECT_EQ(settings.camera, Pose{});

    settings.workspace = Workspace::culling;
    rig.store_default_view();
    rig.put(kSomeCamera);
    settings.workspace = Workspace::tree;
    rig.store_default_view();
    EXPECT_EQ(settings.camera, pose_of(model, kSomeCamera));
}

TEST(FileWatching, WaitsUntilTheWriterHasStopped) {
    const ScratchFolder folder;
    FileWatch watch(folder.write("a.obj", "1"));
    FileWatch::Clock::time_point now;
    const auto later = [&] { return watch.has_new_version(now += FileWatch::kQuietTime); };
    EXPECT_FALSE(later());
    folder.write("a.obj", "12");
    EXPECT_FALSE(later());
    folder.write("a.obj", "123");
    EXPECT_FALSE(later());
    EXPECT_TRUE(later());
    EXPECT_FALSE(later());
    std::filesystem::remove(folder / "a.obj");
    EXPECT_FALSE(later() || later());
}

TEST(StoredPreferences, ReadBackAndKeepTheLatestFilesOnce) {
    const ScratchFolder folder;
    Preferences preferences{Theme::light, 1.5, 2};
    for (int i = 0; i < 30; ++i) preferences.remember("/models/" + std::to_string(i % 15) + "\xE9.obj");
    EXPECT_EQ(preferences.recent.size(), 10U);
    EXPECT_EQ(preferences.recent[0], "/models/14\xE9.obj");
    write_preferences(folder / "new/preferences.json", preferences);
    EXPECT_EQ(read_preferences(folder / "new/preferences.json"), preferences);
    EXPECT_EQ(read_preferences(folder / "none.json"), Preferences{});
    EXPECT_THROW(
        read_preferences(folder.write("bad.json", R"({"format": "cleave-preferences", "version": 1, "theme": 3})")),
        Error);
}

// Each release's file stays here unchanged.
TEST(StoredPreferences, OfVersionOneOpenWhole) {
    EXPECT_EQ(read_preferences(CLEAVE_SOURCE_DIR "/tests/released/preferences-1.json"),
              (Preferences{Theme::light, 1.5, 0.25, {"/models/park.3ds", "/\xE9"}}));
}

TEST(ViewerCommands, NoTwoShareAKey) {
    const std::span<const Command> commands = viewer_commands();
    for (const Command& command : commands) {
        if (command.chord.key == 0) continue;
        EXPECT_EQ(std::ranges::count(commands, command.chord, &Command::chord), 1) << command.label;
    }
}

}  // namespace
}  // namespace cleave::testing
