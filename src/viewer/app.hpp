#pragma once

#include <array>
#include <memory>

#include "ui/file_dialog.hpp"
#include "ui/notices.hpp"
#include "viewer/document.hpp"
#include "viewer/figure_dialog.hpp"
#include "viewer/history.hpp"
#include "viewer/preferences.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {

// Which parts of the interface are shown, and how large.
struct Layout {
    double scale = 1;
    bool panels_hidden = false;
    bool help_shown = false;
    std::optional<std::size_t> tour_section;  // while the things to try are shown
    std::array<bool, 5> results_shown{};      // by workspace: whether a small window shows them for the controls
};

// The viewer's state apart from its window, on which the menus, the keys and the frame loop work. A workspace's panels
// see only its ViewEditor and its PanelHost interface.
class App final : public PanelHost {
public:
    App(Preferences preferences, double ui_scale);

    ViewEditor& editor() { return editor_; }
    const Settings& settings() const { return editor_.settings(); }
    Jobs& jobs() { return jobs_; }
    Document& document() { return document_; }
    Notices& notices() { return notices_; }
    FileDialog& dialog() { return dialog_; }
    Layout& layout() { return layout_; }
    FigureChoices& figure_choices() { return figure_choices_; }

    const Preferences& preferences() const { return preferences_; }
    // These also update the stored preferences.
    void set_theme(Theme theme);
    void set_ui_scale(double scale);
    void remember(const std::filesystem::path& file) { preferences_.remember(file); }

    void take_results() {
        for (const auto& panels : workspaces_) panels->take_results();
    }
    WorkspacePanels& workspace() { return *workspaces_[static_cast<std::size_t>(settings().workspace)]; }
    void switch_to(Workspace next);
    // Collects finished loads and saves. Returns true if a different model was opened.
    bool update_document();
    // Shows the view at the sequence's position. document().sequence() gives it back.
    void show(ViewSequence sequence);
    // Shows any view, as the one at the position of `sequence` unless that is null.
    void show(View view, const Shared<ViewSequence>& sequence);
    // Whether there is a sequence with a view that far from the present one.
    ui::Enabled can_step_view(int views) const;
    void step_view(int views);
    // Advances playback by `seconds`, unless it is paused.
    void play(double seconds);

    const History& history() const { return history_; }
    // Groups the changes into steps that can be undone. Call it in every frame, before any widget is drawn.
    void record_changes();
    // Makes the next change a step of its own.
    void end_step();
    void undo() { restore(history_.undo(), "Undone: "); }
    void redo() { restore(history_.redo(), "Redone: "); }

    // Rebuilds the frame from the current settings.
    void update_frame(const PictureRoom& room);

    // Each take_ function returns a pending request and clears it.
    bool take_redraw_request() { return std::exchange(redraw_wanted_, false); }
    void request_screenshot() { screenshot_wanted_ = true; }
    bool screenshot_requested() const { return screenshot_wanted_; }
    bool take_screenshot_request() { return std::exchange(screenshot_wanted_, false); }
    void quit() { quitting_ = true; }
    bool quitting() const { return quitting_; }

    void announce(const std::string& message) override { notices_.news(message); }
    void ask_for_input(const std::string& title, std::function<void(const std::filesystem::path&)> answer) override;
    void ask_for_output(const std::string& title, const std::string& ending, Writer writer) override;
    void open_sets(const std::filesystem::path& path) override { document_.open_sets(path); }
    const Frame& shown_frame() const override { return frame_; }
    void request_redraw() override { redraw_wanted_ = true; }
    bool playing() const override { return playing_; }
    void set_playing(bool playing) override;
    void step(int steps) override;
    double& fly_speed() override { return preferences_.fly_speed; }

private:
    void begin_view();
    Snapshot snapshot();
    void restore(std::optional<Snapshot> state, const std::string& verb);

    Preferences preferences_;
    Layout layout_;
    FigureChoices figure_choices_;
    Notices notices_;
    FileDialog dialog_;

    Jobs jobs_;
    ViewEditor editor_{jobs_};
    Document document_{editor_.bench(), editor_.settings(), preferences_, notices_};
    Pictures pictures_{editor_.bench()};
    std::array<std::unique_ptr<WorkspacePanels>, 5> workspaces_;  // in the order of Workspace
    Frame frame_;
    std::weak_ptr<const Model> picking_for_;

    History history_;
    double wheel_turned_at_ = -1;

    bool playing_ = false;
    bool redraw_wanted_ = false;
    bool screenshot_wanted_ = false;
    bool quitting_ = false;
};

}  // namespace cleave
