#include "window/desktop.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace cleave::testing {

namespace {

constexpr std::size_t kScreenWidth = 1400;
constexpr std::size_t kScreenHeight = 900;

}  // namespace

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
        ASSERT_EQ(std::getenv("CI"), nullptr) << "CI must run the window's tests, which need Xvfb, xdotool and xclip";
        std::puts("Skipped, since the window's tests need Xvfb, xdotool and xclip");
        GTEST_SKIP();
    }
    folder.write("display", "");
    screen_.emplace(
        prelude() +
        fmt::format("exec Xvfb -displayfd 1 -nolisten tcp -noreset -fbdir . -screen 0 {}x{}x24 >display 2>/dev/null",
                    kScreenWidth, kScreenHeight));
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

void Desktop::launch(const std::string& words, const std::string& within) {
    viewer_.emplace(
        prelude() +
        fmt::format("exec 2>errors; echo $$ >viewer.pid; cd '{}'; exec cleave --size 1280x800 {}", within, words));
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

std::string Desktop::screen_bytes(glm::ivec2 corner, glm::ivec2 size) const {
    // Xvfb keeps the screen in a file, which ends with the pixels, row by row.
    constexpr std::size_t kPixelBytes = 4;
    const std::string file = folder.read("Xvfb_screen0");
    const std::size_t start = file.size() - kScreenWidth * kScreenHeight * kPixelBytes;
    std::string bytes;
    for (int y = corner.y; y < corner.y + size.y; ++y) {
        bytes.append(file, start + (y * kScreenWidth + corner.x) * kPixelBytes, size.x * kPixelBytes);
    }
    return bytes;
}

std::string Desktop::processor_time() const { return shell("cut -d ' ' -f 14,15 /proc/$(cat viewer.pid)/stat"); }

}  // namespace cleave::testing
