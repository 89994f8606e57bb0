#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "support/house.hpp"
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
        xdotool("mousemove 660 407 sleep 0.5 click 1");
        return command().find("--select 0,7,") != std::string::npos;
    })) << command();
    xdotool("key bracketleft minus k");
    EXPECT_TRUE(comes_to("--max-triangles 25 --max-depth 7 --no-shake"));
    EXPECT_TRUE(comes_to("--select 0,7,"));
    xdotool("key Escape");
    EXPECT_TRUE(comes_to("--select", false));
}

TEST_F(Desktop, ShortcutsWorkInFrenchAndRussianLayouts) {
    folder.write("ball.obj", obj_text(ball(4)));
    // The numbers are X's codes for the places of keys: 37 is Control, 10 and 11 are 1 and 2, 45 is K and 54 is C.
    shell("setxkbmap fr");
    launch("ball.obj");
    xdotool("keydown 37 key 11 keyup 37");
    EXPECT_TRUE(comes_to("--workspace culling"));
    xdotool("keydown 37 key 10 keyup 37");
    EXPECT_TRUE(comes_to("--workspace culling", false));
    shell("setxkbmap ru");
    EXPECT_TRUE(eventually([&] {
        xdotool("key 45 keydown 37 key 54 keyup 37 sleep 0.3");
        return shell("timeout 20 xclip -o -selection clipboard").find("--no-shake") != std::string::npos;
    }));
    shell("setxkbmap us");
}

TEST_F(Desktop, ASliderFollowsTheMouse) {
    folder.write("ball.obj", obj_text(ball(12)));
    launch("ball.obj");
    const Image before = screenshot();
    xdotool("mousemove 170 166 sleep 0.3 mousedown 1 sleep 0.3 mousemove 60 166");
    EXPECT_TRUE(comes_to("--max-triangles 1 "));
    xdotool("mouseup 1 key bracketleft bracketleft bracketleft bracketleft");
    EXPECT_TRUE(comes_to("--max-depth 4"));
    EXPECT_TRUE(eventually([&] { return difference(before, screenshot()) > 0.01; }));
}

TEST_F(Desktop, ADragIsUndoneInOneStepAndSoIsOpeningAModel) {
    folder.write("ball.obj", obj_text(ball(6)));
    folder.write("land.obj", obj_text(landscape(4)));
    launch("ball.obj");
    const std::string first = command();
    xdotool("mousemove 200 166 sleep 0.3 mousedown 1 sleep 0.3 mousemove 150 166 sleep 0.3");
    xdotool("mousemove 60 166 mouseup 1 key bracketleft ctrl+2");
    choose_file("ctrl+o", "land.obj");
    ASSERT_TRUE(comes_to("land.obj"));
    xdotool("key ctrl+z");
    ASSERT_TRUE(comes_to("ball.obj"));
    xdotool("key ctrl+z ctrl+z ctrl+z");
    EXPECT_TRUE(comes_to(first));
    xdotool("key ctrl+y ctrl+shift+z");
    EXPECT_TRUE(comes_to("--max-triangles 1 --max-depth 7"));
}

TEST_F(Desktop, ALevelOpensOnItsRoomsAndIsWalkedAtEyeHeight) {
    folder.write("house.obj", obj_text(house(Shell::facing_out)));
    launch("house.obj");
    EXPECT_TRUE(comes_to("--vantage cutaway"));
    xdotool("key v");
    EXPECT_TRUE(comes_to("--vantage inside"));
    EXPECT_TRUE(eventually([&] {
        xdotool("keydown w sleep 0.2 keyup w");
        return command().find("--eye ") != std::string::npos;
    }));
    const std::string walked = command();
    const double height = std::stod(walked.substr(walked.find(',', walked.find("--eye ")) + 1));
    EXPECT_TRUE(height > 1.59 && height < 2.41) << walked;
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
    EXPECT_TRUE(comes_to("--eye 2,4.7,0.3 "));
}

TEST_F(Desktop, PageDownGoesThroughSeveralViewsInOneTheme) {
    folder.write("ball.obj", obj_text(ball(4)));
    shell(
        "cleave stats ball.obj --max-depth 1 --caption First --theme light --save-view 1.json && "
        "cleave stats ball.obj --max-depth 2 --caption Second --save-view 2.json && "
        "cleave stats example:walls --caption Third --theme light --save-view 3.json");
    launch("1.json 2.json 3.json --wireframe");
    EXPECT_TRUE(comes_to("--caption First"));
    xdotool("key Page_Up Page_Down");
    EXPECT_TRUE(comes_to("--caption Second"));
    xdotool("key Page_Down Page_Down");
    ASSERT_TRUE(comes_to("example:walls"));
    EXPECT_TRUE(comes_to("--wireframe"));
    EXPECT_TRUE(comes_to("--theme", false));
    xdotool("key ctrl+z");
    ASSERT_TRUE(comes_to("--caption Second"));
    xdotool("key Page_Up");
    EXPECT_TRUE(comes_to("--caption First"));
}

TEST_F(Desktop, ASavedViewReopensAndADamagedOneChangesNothing) {
    folder.write("ball.obj", obj_text(ball(6)));
    folder.write("damaged.json", "{\"format\": \"cleave-view\", ");
    launch("ball.obj --max-depth 3 --eye 1,2,3");
    xdotool("key t 5");
    ASSERT_TRUE(comes_to("--ortho"));
    const std::string saved = command();
    choose_file("ctrl+s", "class");
    xdotool("key t t bracketright");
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

TEST_F(Desktop, APolygonClickedBecomesTheRootSplitterAndKeysStepThePainting) {
    launch("example:piercing");
    EXPECT_TRUE(eventually([&] {
        xdotool("mousemove 1034 327 sleep 0.5 click 1");
        return command().find("--root-splitter") != std::string::npos;
    }));
    xdotool("key Right Right Left");
    EXPECT_TRUE(comes_to("--painted 1 "));
}

TEST_F(Desktop, ARestingMouseBringsATooltipAndThenTheViewerIsIdle) {
    const auto comes_to_rest = [&] {
        return eventually([&] {
            const std::string before = processor_time();
            xdotool("sleep 1.5");
            return !before.empty() && processor_time() == before;
        });
    };
    // The picture's edge beside Max triangles, over which that slider's tooltip reaches.
    const auto beside_slider = [&] { return screen_bytes({300, 169}, {100, 40}); };
    folder.write("ball.obj", obj_text(ball(6)));
    launch("ball.obj");
    ASSERT_TRUE(comes_to_rest());
    const std::string bare = beside_slider();
    xdotool("mousemove 200 166");
    EXPECT_TRUE(eventually([&] { return beside_slider() != bare; }));
    EXPECT_TRUE(comes_to_rest());
    EXPECT_TRUE(beside_slider() != bare);
    xdotool("key Escape");
    EXPECT_TRUE(eventually([&] { return beside_slider() == bare; }));
    // Culling makes its frame afresh whenever it is asked for one.
    xdotool("key ctrl+2");
    EXPECT_TRUE(comes_to_rest());
}

TEST_F(Desktop, AHiddenWindowDoesNoWorkEvenWhileItsFleetFlies) {
    launch("example:ship --workspace fleet");
    const auto works = [&] {
        const std::string before = processor_time();
        xdotool("sleep 0.5");
        return processor_time() != before;
    };
    ASSERT_TRUE(eventually(works));
    const std::string window = shell("xdotool search --onlyvisible --class cleave");
    xdotool("windowunmap " + window);
    EXPECT_TRUE(eventually([&] { return !works(); }));
    const std::string blank = screen_bytes({600, 300}, {100, 100});
    xdotool("windowmap " + window);
    EXPECT_TRUE(eventually([&] { return screen_bytes({600, 300}, {100, 100}) != blank; }));
    xdotool("windowfocus " + window);
}

TEST_F(Desktop, AnExceptionInAKeysActionOrAMenuBecomesANotice) {
    folder.write("ball.obj", obj_text(ball(6)));
    shell("mkdir gone");
    launch("../ball.obj", "gone");
    // Copying a command makes the model's path absolute, which throws once the working folder is gone.
    shell("rmdir gone");
    const auto notices = [&] { return std::ranges::count(folder.read("errors"), '\n'); };
    xdotool("key ctrl+c");
    ASSERT_TRUE(eventually([&] { return notices() == 1; }));
    // The same notice is given again only after it has been dismissed.
    xdotool("key Escape mousemove 25 17 sleep 0.5 click 1 sleep 0.5 mousemove 70 132 sleep 0.5 click 1");
    EXPECT_TRUE(eventually([&] { return notices() == 2; })) << folder.read("errors");
    xdotool("key Escape Escape");
    choose_file("ctrl+o", (folder / "ball.obj").string());
    xdotool("key ctrl+4");
    EXPECT_TRUE(comes_to("--workspace impacts"));
}

TEST_F(Desktop, ASavedViewOfCullingGivesTheCommandTheWindowsCamera) {
    launch("example:building");
    choose_file("ctrl+s", "seen");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "seen.json"); }));
    const std::string counts = shell("cleave cull seen.json");
    EXPECT_NE(counts.find("visible"), std::string::npos);
    EXPECT_EQ(counts, shell("cleave cull example:building --workspace tree"));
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
    std::istringstream lines(
        shell("cd '" CLEAVE_SOURCE_DIR
              "'; cat README.md docs/*.md | sed -n '/^```sh/,/^```$/p' | grep -E '^cleave (example:|--tour)'"));
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
        const std::string words = line.substr(line.find(' ') + 1);
        launch(words);
        EXPECT_TRUE(comes_to(words.starts_with("--tour") ? "--caption" : words.substr(0, words.find(' '))));
        quit();
    }
    EXPECT_GT(count, 1);
}

}  // namespace
}  // namespace cleave::testing
