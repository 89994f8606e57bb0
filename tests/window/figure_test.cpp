// File > Save a figure.
#include "window/desktop.hpp"

namespace cleave::testing {
namespace {

TEST_F(Desktop, TheFileMenuSavesWhatTheCopiedCommandRenders) {
    launch("example:walls --workspace tree --select 0 --caption Walls --background none");
    const auto save = [&](int row, const std::string& name) {
        xdotool("mousemove 23 17 sleep 0.3 click 1 sleep 0.3 mousemove 70 177 sleep 0.3 click 1 sleep 0.3");
        xdotool("mousemove 280 177 sleep 0.3 mousemove 280 " + std::to_string(182 + row * 25) + " sleep 0.3 click 1");
        xdotool("sleep 1 type " + name + " && xdotool key Return");
        return eventually([&] { return std::filesystem::exists(folder / name); });
    };
    ASSERT_TRUE(save(0, "saved.png")) << folder.read("errors");
    ASSERT_TRUE(save(1, "saved.svg")) << folder.read("errors");
    const std::string render = command() + " --labels -o rendered";
    shell(render + ".png; " + render + ".svg");
    EXPECT_TRUE(folder.read("saved.png") == folder.read("rendered.png"));
    EXPECT_TRUE(folder.read("saved.svg") == folder.read("rendered.svg"));

    // The figure had a renderer of its own, which must leave the window's working.
    xdotool("key 3");
    screenshot();
    EXPECT_EQ(folder.read("errors"), "");
}

}  // namespace
}  // namespace cleave::testing
