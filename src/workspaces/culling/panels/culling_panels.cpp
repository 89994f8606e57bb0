#include <fmt/format.h>

#include <glm/trigonometric.hpp>

#include "report/number_text.hpp"
#include "workspaces/common/panels/look_controls.hpp"
#include "workspaces/common/panels/model_controls.hpp"
#include "workspaces/common/panels/tree_controls.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/culling/panels/path_panel.hpp"
#include "workspaces/culling/panels/sets_panel.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

class CullingPanels final : public WorkspacePanels {
public:
    CullingPanels(ViewEditor& view, PanelHost& viewer, CullingPicture& picture)
        : WorkspacePanels(view, viewer),
          picture_(picture),
          path_(view, viewer, picture),
          sets_(view, viewer, picture) {}

    Answer answer() override {
        const std::optional<CullCounts> counts = counts_now();
        if (!counts) return {};
        const std::size_t all = counts->drawn + counts->skipped;
        const std::string seen = fmt::format(", and sees {}.", count_text(counts->seen));
        if (!editor.settings().cull && !sets())
            return {"Nothing is skipped,",
                    " since Cull is off: the camera draws " + count_text(all, "triangle") + seen};
        return {percent_text(static_cast<double>(counts->skipped) / static_cast<double>(all)) + " is skipped:",
                fmt::format(" {}the camera draws {} of {}{}", sets() ? "with baked sets, " : "",
                            count_text(counts->drawn), count_text(all, "triangle"), seen)};
    }

    void controls() override {
        Settings& settings = editor.settings();
        tree_choice(editor);
        main_tree_settings(editor, *settings.tree);

        ui::heading("Camera");
        const bool circles = circling_ && host.playing();
        if (ui::button(circles ? "Stop circling###circle" : "Circle###circle",
                       "Lets the camera circle by itself, as Space does while there is no path.")) {
            circle_requested_ = !circles;
            host.set_playing(!circles);
        }
        ui::note("A double click in the observer's view puts the camera there.");
        freeze_control(editor);
        camera_fold(editor, host, "More camera settings");
        frame_figures();
        sets_.draw();

        ImGui::Separator();
        if (ui::fold("Show", "Colours, cells and the observer's section.")) {
            plain_colour_control(editor);
            section_controls(editor);
            bool cells = settings.cells != Cells::none;
            if (ui::checkbox("Cells", cells,
                             "Draws the nodes at which the traversal ended or, with baked sets, the camera's cell."))
                settings.cells = cells ? Cells::leaves : Cells::none;
            editor.control("cull");
        }
        other_tree_settings(editor, *settings.tree);
        objects_fold(editor);
    }

    ResultsPlace results_place() const override { return ResultsPlace::under_camera; }

    void results() override {
        seen_bar(counts_now().value_or(CullCounts{}), sets() != nullptr, editor.settings().theme);
        // Where there is little room, the graph needs it more than a heading does.
        if (ui::room().y > ui::em() * 14) ui::heading("Path");
        path_.draw();
    }

    std::string status() override { return sets() ? sets_.error_text(sets()) : tree_status(editor.tree()); }

    void update() override {
        const Camera camera = editor.rig().camera(CameraRole::culling);
        const Camera observer = editor.rig().camera(CameraRole::observer);
        const bool moved = std::exchange(last_cameras_, {camera, observer}) != std::pair(camera, observer);
        // A drag has frames in which the mouse stands still, and so has a path that is played.
        const bool moving = moved || host.playing() || (was_moving_ && ImGui::IsAnyMouseDown());
        was_moving_ = moving;
        if (picture_.set_moving(moving)) host.request_redraw();
        path_.update(moving);
        sets_.update();
    }

    void take_results() override { sets_.take_results(); }

    void start_playing() override {
        circling_ = std::exchange(circle_requested_, false) || !path_.can_play();
        circling_ ? path_.stop_playing() : path_.start_playing();
    }

    bool play(double seconds) override {
        constexpr double kRadiansPerSecond = 0.35;
        if (!circling_) return path_.play(seconds);
        circle(seconds * kRadiansPerSecond);
        return true;
    }

    void step(int steps) override { path_.can_play() ? path_.step(steps) : circle(glm::radians(5.0) * steps); }

private:
    void circle(double angle) { editor.rig().turn({angle, 0}, CameraRole::culling); }

    Shared<BakedSets> sets() { return picture_.method(editor.settings()).sets; }

    std::optional<CullCounts> counts_now() {
        const Shared<MeasuredView> measured = picture_.measured(editor.settings());
        return measured ? std::optional(measured->view.counts) : std::nullopt;
    }

    void frame_figures() {
        const Shared<Tree> tree = editor.tree();
        const std::optional<CullCounts> known = counts_now();
        const CullCounts counts = known.value_or(CullCounts{});
        const auto triangles = [&](std::size_t count) {
            const double share = static_cast<double>(count) / static_cast<double>(editor.model().mesh.triangles.size());
            return fmt::format("{}  ({})", count_text(count), percent_text(share));
        };
        ui::heading("This frame");
        const ui::OnlyIf only_if({known.has_value(), "The triangles have not been counted yet."});
        if (const Shared<BakedSets> baked = sets()) {
            ui::value_row("Clusters tested", part_text(counts.nodes_tested, baked->sets.clusters.size()),
                          "With baked sets, the clusters in the cell's set take the place of the tree's nodes.");
        } else {
            ui::value_row("Nodes tested", part_text(counts.nodes_tested, tree ? tree->summary().nodes : 0),
                          "Nothing is tested below a node that is wholly inside or outside.");
        }
        ui::value_row("Triangles skipped", triangles(counts.skipped),
                      "The triangles that were culled, and their share of the model.");
        ui::value_row("Triangles drawn", triangles(counts.drawn),
                      "The triangles in the nodes that were kept, each counted once, and their share of the model. "
                      "cleave cull gives the same count for this view.");
        ui::value_row("Triangles submitted", count_text(counts.submitted),
                      "What an engine sends if it draws the tree's ranges as they are: a triangle counts once for each "
                      "cell that lists it, and for each piece that it was cut into.");
        ui::value_row("Draw calls", count_text(counts.draw_calls), "The runs of one material in those ranges.");
    }

    CullingPicture& picture_;
    PathPanel path_;
    SetsPanel sets_;
    std::pair<Camera, Camera> last_cameras_;
    bool was_moving_ = false;
    bool circling_ = true;  // whether playback circles the camera, or follows the path
    bool circle_requested_ = false;
};

}  // namespace

std::unique_ptr<WorkspacePanels> culling_panels(ViewEditor& editor, PanelHost& host, Pictures& pictures) {
    return std::make_unique<CullingPanels>(editor, host, pictures.culling);
}

}  // namespace cleave
