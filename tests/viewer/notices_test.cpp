// An exception in a panel, with the real ImGui and no window.
#include "ui/notices.hpp"

#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "cleave/support/error.hpp"
#include "ui/charts.hpp"
#include "viewer/headless_gui.hpp"

namespace cleave::testing {
namespace {

class FailingPanel : public HeadlessGui {
protected:
    // The panel throws "broken" in every frame.
    void expect_recovery(const std::function<void()>& panel) {
        for (int frame = 0; frame < 3; ++frame) {
            ImGui::NewFrame();
            const std::vector<int> before = stack_sizes();
            EXPECT_FALSE(notices_.attempt(panel));
            EXPECT_EQ(stack_sizes(), before);
            EXPECT_TRUE(notices_.attempt([] {
                const ui::Panel next("next", {{400, 0}, {200, 200}});
                ui::text("It still works.");
            }));
            notices_.draw({{0, 0}, {800, 600}});
            ImGui::Render();
            // Only the first time needs another frame, so a panel that keeps failing still lets the window rest.
            EXPECT_EQ(notices_.update(), frame == 0);
        }
        EXPECT_EQ(notices_.errors(), std::vector<std::string>{"broken"});
    }

private:
    static std::vector<int> stack_sizes() {
        const ImGuiContext& context = *ImGui::GetCurrentContext();
        return {context.CurrentWindowStack.Size, context.BeginPopupStack.Size, context.ColorStack.Size,
                context.StyleVarStack.Size,      context.FontStack.Size,       context.GroupStack.Size,
                context.ItemFlagsStack.Size,     context.DisabledStackSize,    context.CurrentWindow->IDStack.Size};
    }

    Notices notices_;
};

TEST_F(FailingPanel, DeepInAListBecomesANotice) {
    expect_recovery([] {
        ImGui::PushStyleColor(ImGuiCol_WindowBg, 0);
        const ui::Panel panel("panel", {{0, 0}, {300, 300}});
        ImGui::PushID(1);
        const ui::Table table("table", {{"One", ""}, {"Two", ""}});
        ImGui::BeginChild("child", {100, 100});
        ImGui::BeginDisabled();
        ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, 3);
        ImGuiListClipper clipper;
        clipper.Begin(100, 10);
        clipper.Step();
        const ui::Bold bold;
        throw Error("broken");
    });
}

TEST_F(FailingPanel, InASubmenuBecomesANotice) {
    expect_recovery([] {
        ImGui::BeginMainMenuBar();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(3, 3));
        for (const char* menu : {"File", "Export"}) {
            ImGui::OpenPopup(menu);
            EXPECT_TRUE(ImGui::BeginMenu(menu));
        }
        throw Error("broken");
    });
}

TEST_F(FailingPanel, InADialogBecomesANotice) {
    expect_recovery([] {
        ImGui::OpenPopup("dialog");
        EXPECT_TRUE(ImGui::BeginPopupModal("dialog"));
        ImGui::BeginTooltip();
        throw Error("broken");
    });
}

}  // namespace
}  // namespace cleave::testing
