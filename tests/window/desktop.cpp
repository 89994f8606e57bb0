#include "window/desktop.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace cleave::testing {

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return true;
}

void Desktop::SetUp() {
    if (run_shell("command -v Xvfb && command -v xdotool && command -v xclip").status != 0) {
        std::puts("the window's tests need Xvfb, xdotool and xclip");
        GTEST_SKIP();
    }
    folder.write("display", "");
    screen_.emplace(prelude() +
                    "exec Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1400x900x24 >display 2>/dev/null");
    ASSERT_TRUE(eventually([&] { return folder.read("display").ends_with('\n'); }));
    display_ = ":" + std::to_string(std::stoi(folder.read("display")));
}

void Desktop::TearDown() {
    if (viewer_) quit();
}

std::string Desktop::prelude() const {
    return fmt::format(
        "cd '{0}'; unset WAYLAND_DISPLAY; export DISPLAY={1} XDG_CONFIG_HOME='{0}/config' PATH='{2}':\"$PATH\"\n",
        folder.path().string(), display_, CLEAVE_PROGRAM_DIR);
}

std::string Desktop::shell(const std::string& line) const { return run_shell(prelude() + line).out; }

void Desktop::launch(const std::string& words) {
    viewer_.emplace(prelude() + "exec cleave --size 1280x800 " + words + " 2>errors");
    const std::string find = "xdotool search --onlyvisible --class cleave";
    ASSERT_TRUE(eventually([&] { return viewer_->status() || !shell(find).empty(); }));
    ASSERT_FALSE(viewer_->status()) << folder.read("errors");
    shell(find + " windowfocus");
    ASSERT_TRUE(comes_to("cleave render"));
}

void Desktop::quit() {
    xdotool("key ctrl+q");
    EXPECT_TRUE(eventually([&] { return viewer_->status().has_value(); }));
    EXPECT_EQ(viewer_->status(), 0) << folder.read("errors");
    viewer_.reset();
}

std::string Desktop::command() const {
    xdotool("key ctrl+c sleep 0.1");
    return shell("timeout 20 xclip -o -selection clipboard");
}

::testing::AssertionResult Desktop::comes_to(const std::string& flag, bool present) const {
    std::string last;
    if (eventually([&] { return ((last = command()).find(flag) != std::string::npos) == present; })) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << last << "\n" << folder.read("errors");
}

void Desktop::choose_file(const std::string& chord, const std::string& name) const {
    shell(fmt::format("xdotool key {0}; xdotool type '{1}'; xdotool key Return", chord, name));
}

Image Desktop::screenshot() {
    const std::string name = fmt::format("cleave-{:03}.png", ++screenshots_);
    xdotool("key F12");
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(folder / name); }));
    return decode_image(folder.read(name)).value();
}

}  // namespace cleave::testing
