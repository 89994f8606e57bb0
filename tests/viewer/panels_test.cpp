// Panels ask for settings by name, so a wrong name shows only when its widget is drawn. These tests draw them all.
#include <imgui.h>
#include <imgui_internal.h>

#include "bake/bake_model.hpp"
#include "level/standpoints.hpp"
#include "settings/all_settings.hpp"
#include "settings/examples.hpp"
#include "support/house.hpp"
#include "ui/slider.hpp"
#include "viewer/headless_gui.hpp"
#include "workbench/open_model.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/pictures.hpp"

namespace cleave::testing {
namespace {

class Panels : public HeadlessGui, public PanelHost {
public:
    void announce(const std::string& /*message*/) override {}
    void ask_for_input(const std::string& /*title*/, std::function<void(const std::filesystem::path&)>) override {}
    void ask_for_output(const std::string& /*title*/, const std::string& /*ending*/, Writer /*writer*/) override {}
    void open_sets(const std::filesystem::path& /*path*/) override {}
    const Frame& shown_frame() const override { return frame_; }
    void request_redraw() override {}
    bool playing() const override { return false; }
    void set_playing(bool /*playing*/) override {}
    void step(int /*steps*/) override {}
    double& fly_speed() override { return fly_speed_; }

protected:
    Panels() {
        Progress progress;
        editor.bench().set_model(share(open_model("example:walls", progress)));
        editor.settings().size = {64, 36};
    }

    // ImGui opens every fold while it logs.
    std::string unfolded_text(MakePanels* make) {
        const std::unique_ptr<WorkspacePanels> panels = make(editor, *this, pictures);
        frame_ = pictures.frame(editor.settings());
        ImGui::NewFrame();
        std::string text;
        {
            const ui::Panel panel("all", {{0, 0}, {400, 600}});
            ImGui::LogToBuffer(2);
            panels->take_results();
            panels->update();
            panels->controls();
            for (panels->page = 0; panels->page < std::ssize(panels->pages()); ++panels->page) panels->results();
            text = ImGui::GetCurrentContext()->LogBuffer.c_str();
            ImGui::LogFinish();
        }
        ImGui::Render();
        EXPECT_FALSE(panels->status().empty());
        return text;
    }

    Jobs jobs;
    ViewEditor editor{jobs};
    Pictures pictures{editor.bench()};

private:
    Frame frame_;
    double fly_speed_ = 1;
};

TEST_F(Panels, ASelectionIsExplainedAndMovesNothingInTheInspector) {
    editor.choose_workspace(Workspace::tree);
    const std::unique_ptr<WorkspacePanels> panels = tree_panels(editor, *this, pictures);
    const auto inspector_height = [&] {
        ImGui::NewFrame();
        float height = 0;
        {
            // In so short a panel, the list of nodes cannot give way.
            const ui::Panel panel("results", {{0, 0}, {300, 100}});
            panels->results();
            height = ImGui::GetCursorPosY();
        }
        ImGui::Render();
        return height;
    };
    const auto caption = [&] { return pictures.frame(editor.settings()).panes[0].caption; };
    for (const TreeType* type : tree_types()) {
        editor.choose_tree(*type);
        const float unselected = inspector_height();
        EXPECT_EQ(caption(), "");
        editor.settings().select = {0};
        EXPECT_EQ(inspector_height(), unselected);
        EXPECT_TRUE(caption().ends_with(editor.tree()->stop_text(0)));
    }
}

// Culling's panels in a level, worked with the mouse.
class CullingControls : public Panels {
protected:
    CullingControls() {
        Progress progress;
        editor.bench().set_model(
            share(surveyed(make_model("m.obj", "m.obj", {.mesh = house(Shell::facing_in)}), progress)));
        editor.choose_workspace(Workspace::culling);
        editor.rig().choose_vantage(Vantage::inside);
    }

    // Returns true if the mouse is over the widget with that label.
    bool run_frame(const char* label = "") {
        ImGui::NewFrame();
        panels->take_results();
        panels->update();
        bool hovered = false;
        {
            const ui::Panel panel("culling", {{0, 0}, {400, 600}});
            shows_controls ? panels->controls() : panels->results();
            hovered = ImGui::GetCurrentContext()->HoveredId == ImGui::GetID(label);
        }
        ImGui::Render();
        return hovered;
    }

    // Looks for the widget down the line at `x`.
    void click(const char* label, float x) {
        ImGuiIO& io = ImGui::GetIO();
        for (io.MousePos = {x, 0}; !run_frame(label); io.MousePos.y += 12) ASSERT_LT(io.MousePos.y, 600) << label;
        for (const bool down : {true, false, false}) {
            io.MouseDown[0] = down;
            run_frame();
        }
    }

    glm::dvec3 eye() { return editor.rig().camera(CameraRole::culling).eye; }

    std::unique_ptr<WorkspacePanels> panels = culling_panels(editor, *this, pictures);
    bool shows_controls = false;
};

TEST_F(CullingControls, ARecordedWalkIsPlayedAgainAndAClickGoesToAFrame) {
    const glm::dvec3 start = eye();
    click("###record", 40);
    editor.rig().travel({0, 0, 0.1});
    const glm::dvec3 end = eye();
    click("###record", 40);
    ASSERT_TRUE(editor.path());
    ASSERT_EQ(editor.path()->size(), 2U);

    panels->start_playing();
    EXPECT_EQ(eye(), start);
    EXPECT_TRUE(panels->play(0.05));
    EXPECT_LT(glm::distance(eye(), (start + end) / 2.0), 1e-9);
    EXPECT_TRUE(panels->play(1));
    EXPECT_FALSE(panels->play(1));
    EXPECT_EQ(eye(), end);
    click("graph", 40);
    EXPECT_EQ(eye(), start);
    panels->step(1);
    EXPECT_EQ(eye(), end);
}

TEST_F(CullingControls, CamerasOnTheFloorsAreTheCommandsAndOneIsTheWorst) {
    Progress progress;
    const std::vector<Camera> cameras =
        cameras_from({.from = ViewsFrom::inside}, editor.bench().model(), editor.settings(), progress);
    click("On floors", 130);
    ASSERT_TRUE(editor.path());
    EXPECT_EQ(*editor.path(), path_through(editor.model(), cameras));
    click("Go to worst", 130);
    std::size_t most = 0;
    for (const Camera& camera : cameras)
        most = std::max(most, count_culling(editor.tree(), camera, true, progress).drawn);
    EXPECT_EQ(editor.cull_counts()->drawn, most);
    EXPECT_TRUE(std::ranges::count(cameras, eye(), &Camera::eye));
    click("Clear", 370);
    EXPECT_FALSE(editor.path());
    EXPECT_TRUE(editor.camera_source(1).stands_on_floors());
}

TEST_F(CullingControls, BakeGivesSetsThatTheCameraUses) {
    shows_controls = true;
    editor.settings().samples = 5000;
    click("###bake", 40);
    ASSERT_TRUE(editor.bench().sets(editor.settings()));
    EXPECT_NE(panels->answer().rest.find("with baked sets"), std::string::npos);
    EXPECT_NE(unfolded_text(culling_panels).find("The sets are sampled"), std::string::npos);
}

TEST_F(Panels, TextIsNeverBrokenInsideANumber) {
    ImGui::NewFrame();
    const std::string sentence = "It causes 82.7% of the cost, with 7,080 triangles.";
    for (int pixels = 80; pixels < 400; pixels += 3) {
        const auto width = static_cast<float>(pixels);
        std::string lines = ui::broken_into_lines(sentence, width);
        EXPECT_LE(ui::text_width(lines), width);
        std::ranges::replace(lines, '\n', ' ');
        EXPECT_EQ(lines, sentence);
    }
    ImGui::Render();
}

TEST_F(Panels, TheFleetStaysFramedWhileStraysEnlargeItsRoot) {
    editor.choose_workspace(Workspace::fleet);
    const std::unique_ptr<WorkspacePanels> panels = fleet_panels(editor, *this, pictures);
    pictures.frame(editor.settings());
    const Box framed = panels->subject().value();
    const double first_root = pictures.fleet.root(editor.settings()).value().diagonal();
    EXPECT_GE(framed.diagonal(), first_root);
    EXPECT_LT(framed.diagonal(), 1.1 * first_root);

    editor.settings().steps = 300;
    pictures.frame(editor.settings());
    EXPECT_GT(pictures.fleet.root(editor.settings()).value().diagonal(), 1.9 * first_root);
    EXPECT_EQ(panels->subject(), framed);
}

TEST_F(Panels, TwoSlidersWithOneHelpTextMoveApart) {
    std::array<double, 2> values{50, 50};
    ImGuiIO& io = ImGui::GetIO();
    for (const bool down : {false, false, true, true, false}) {
        io.MouseDown[0] = down;
        ImGui::NewFrame();
        {
            const ui::Panel panel("sliders", {{0, 0}, {400, 600}});
            io.MousePos = {300, ui::cursor().y + 5};
            ui::slider("Width", values[0], {0, 100}, "In pixels.");
            ui::slider("Height", values[1], {0, 100}, "In pixels.");
        }
        ImGui::Render();
    }
    EXPECT_NE(values[0], 50);
    EXPECT_EQ(values[1], 50);
}

TEST_F(Panels, CanAllBeDrawnUnfoldedAndOfferEveryToggle) {
    const std::array<MakePanels*, 5> makers{tree_panels, culling_panels, order_panels, impacts_panels, fleet_panels};
    Progress progress;
    editor.settings().samples = 100;
    editor.bench().set_sets(
        share(bake_model(editor.bench().model(), editor.settings(), std::array{editor.rig().camera()}, progress)));
    std::string text;
    for (const TreeType* type : tree_types()) {
        for (const WorkspaceInfo& info : workspaces()) {
            editor.choose_workspace(info.workspace);
            editor.choose_tree(*type);
            editor.settings().select = {0};
            editor.settings().section = SectionAxis::x;
            text += unfolded_text(makers.at(static_cast<std::size_t>(info.workspace)));
        }
    }
    for (const Setting& setting : all_settings(editor.settings())) {
        // Sliders paint their labels themselves, past the log. The projection and figures are set up in menus.
        if (setting.form != Form::toggle || setting.name == "ortho" || setting.group == kFigureGroup) continue;
        EXPECT_NE(text.find(setting.label), std::string::npos) << setting.name;
    }
}

}  // namespace
}  // namespace cleave::testing
