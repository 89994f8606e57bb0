#include <fmt/format.h>

#include <sstream>

#include "support/models.hpp"
#include "support/pictures.hpp"
#include "window/desktop.hpp"

namespace cleave::testing {
namespace {

// Places in a window of 1280x800.
constexpr const char* kPictureMiddle = "mousemove 640 400 sleep 0.2 ";
constexpr std::array kTabsAcross{484, 548, 634, 722, 792};

std::string click_tab(int workspace) {
    return fmt::format("mousemove {} 17 sleep 0.2 click 1 ", kTabsAcross.at(workspace));
}

TEST_F(Desktop, ANodeIsSelectedByMouseAndOutlivesARebuild) {
    folder.write("ball.obj", obj_text(ball(12)));
    launch("ball.obj");
    // Picking is ready a moment after the picture.
    ASSERT_TRUE(eventually([&] {
        xdotool("mousemove 660 390 sleep 0.5 click 1");
        return command().find("--select 0,7,") != std::string::npos;
    })) << command();
    xdotool("key bracketleft minus k");
    EXPECT_TRUE(comes_to("--max-triangles 25 --max-depth 7 --no-shake"));
    EXPECT_TRUE(comes_to("--select 0,7,"));
    xdotool("key Escape");
    EXPECT_TRUE(comes_to("--select", false));
}

TEST_F(Desktop, ASliderFollowsTheMouse) {
    folder.write("ball.obj", obj_text(ball(12)));
    launch("ball.obj");
    const Image before = screenshot();
    xdotool("mousemove 170 162 sleep 0.3 mousedown 1 sleep 0.3 mousemove 60 162");
    EXPECT_TRUE(comes_to("--max-triangles 1 "));
    xdotool("mouseup 1 key bracketleft bracketleft bracketleft bracketleft");
    EXPECT_TRUE(comes_to("--max-depth 4"));
    EXPECT_TRUE(eventually([&] { return difference(before, screenshot()) > 0.01; }));
}

TEST_F(Desktop, AFrozenCameraStaysWhileTheObserverWalks) {
    launch("example:building");
    xdotool("key c");
    ASSERT_TRUE(comes_to("--frozen-eye 2,4.7,0.3 "));
    const std::string frozen = command();
    xdotool("mousemove 1000 400 sleep 0.2 click --repeat 3 4");
    EXPECT_TRUE(eventually([&] { return command() != frozen; }));
    EXPECT_TRUE(comes_to("--frozen-eye 2,4.7,0.3 "));
    xdotool("key c");
    EXPECT_TRUE(comes_to("--frozen-eye", false));
    EXPECT_TRUE(comes_to("--eye", false));
}

TEST_F(Desktop, ASavedViewReopensAndADamagedOneChangesNothing) {
    folder.write("ball.obj", obj_text(ball(6)));
    folder.write("damaged.json", "{\"format\": \"cleave-view\", ");
    launch("ball.obj --max-depth 3 --eye 1,2,3");
    xdotool("key t 5");
    ASSERT_TRUE(comes_to("--ortho"));
    const std::string saved = command();
    choose_file("ctrl+s", "class");
    xdotool("key t bracketright");
    ASSERT_TRUE(comes_to("--max-depth 4"));

    choose_file("ctrl+o", "damaged.json");
    EXPECT_TRUE(eventually([&] { return folder.read("errors").find("damaged.json: line 1") != std::string::npos; }));
    EXPECT_TRUE(comes_to("--max-depth 4"));
    choose_file("ctrl+o", "class.json");
    EXPECT_TRUE(comes_to(saved));
    EXPECT_NE(folder.read("config/cleave/preferences.json").find("class.json"), std::string::npos);
}

TEST_F(Desktop, ACopiedCommandRendersTheViewersPicture) {
    // Titles and legends lie within so many rows of the top and bottom, and the command draws none.
    constexpr int kOverlayRows = 130;
    folder.write("it's a $city.obj", obj_text(city(30, 1)));
    launch("./it*.obj --colour leaf");
    xdotool(std::string(kPictureMiddle) +
            "mousedown 1 sleep 0.3 mousemove 700 420 sleep 0.3 mouseup 1 click 4 key minus");
    ASSERT_TRUE(comes_to("--max-triangles 25 --eye"));
    Image previous;
    for (const int workspace : {0, 1, 2, 3}) {
        xdotool(click_tab(workspace) + "mousemove 640 790");
        ASSERT_TRUE(comes_to(std::array{"render", "culling", "draw-order", "impacts"}.at(workspace)));
        Image rendered;
        // The viewer's trees and marks arrive from the background, and its news fades.
        EXPECT_TRUE(eventually([&] {
            shell(command() + " -o copy.png");
            rendered = decode_image(folder.read("copy.png")).value();
            return difference(screenshot(), rendered, kOverlayRows) < 0.0002;
        })) << workspace;
        EXPECT_GT(difference(previous, rendered, kOverlayRows), 0.02);
        previous = rendered;
    }
}

TEST_F(Desktop, AChangedFileReloadsAndAHalfWrittenOneDoesNot) {
    folder.write("model.obj", obj_text(ball(6)));
    launch("model.obj --max-depth 2 --eye 1,2,3 --target 0,0,0");
    const std::string before = command();
    Image round;
    ASSERT_TRUE(eventually([&] {
        const Image earlier = std::exchange(round, screenshot());
        return difference(earlier, round) == 0;
    }));
    folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1");
    EXPECT_TRUE(eventually([&] { return folder.read("errors").find("model.obj") != std::string::npos; }));
    EXPECT_LT(difference(round, screenshot()), 0.02);
    folder.write("model.obj", obj_text(landscape(8)));
    EXPECT_TRUE(eventually([&] { return difference(round, screenshot()) > 0.1; }));
    EXPECT_EQ(command(), before);
}

TEST_F(Desktop, APolygonClickedBecomesTheFirstPlaneAndKeysStepThePainting) {
    launch("example:piercing");
    EXPECT_TRUE(eventually([&] {
        xdotool("mousemove 1034 310 sleep 0.5 click 1");
        return command().find("--root-splitter") != std::string::npos;
    }));
    xdotool("key Right Right Left");
    EXPECT_TRUE(comes_to("--painted 1 "));
}

TEST_F(Desktop, RoughUseBreaksNothing) {
    folder.write("thicket.obj", obj_text(shards(4000, 1)));
    // This BSP would take hours.
    launch("thicket.obj --tree bsp --splitter least-splits --candidates 0 --max-depth 3");
    for (const char* size : {"1 1", "60 40", "400 90", "1280 800"}) {
        xdotool(fmt::format(
            "search --onlyvisible --class cleave windowsize {} sleep 0.2 key h ctrl+o sleep 0.2 key Escape sleep 0.2 key Escape",
            size));
    }
    for (const int workspace : {1, 2, 3, 4, 0}) {
        xdotool(click_tab(workspace) + kPictureMiddle + "click 1 click 5 key space c Right t Tab Tab Home w f 7 t");
    }
    choose_file("ctrl+o", "thicket.obj");
    xdotool("key ctrl+3 ctrl+equal ctrl+minus");
    EXPECT_TRUE(comes_to("--workspace draw-order"));
    EXPECT_EQ(folder.read("errors"), "");
}

TEST_F(Desktop, EveryDocumentedWayToOpenTheViewerWorks) {
    std::istringstream lines(shell(
        "cd '" CLEAVE_SOURCE_DIR "'; cat README.md docs/*.md | sed -n '/^```sh/,/^```$/p' | grep '^cleave example:'"));
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
        const std::string words = line.substr(line.find(' ') + 1);
        launch(words);
        EXPECT_TRUE(comes_to(words.substr(0, words.find(' '))));
        quit();
    }
    EXPECT_GT(count, 1);
}

}  // namespace
}  // namespace cleave::testing
