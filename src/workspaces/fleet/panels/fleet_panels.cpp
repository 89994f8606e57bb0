#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/charts.hpp"
#include "workspaces/common/panels/look_controls.hpp"
#include "workspaces/common/panels/scrubber.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

class FleetPanels final : public WorkspacePanels {
public:
    FleetPanels(ViewEditor& view, PanelHost& viewer, FleetPicture& picture)
        : WorkspacePanels(view, viewer), picture_(picture) {}

    // The figure is a mean over the last few seconds, since that of one step would flicker.
    Answer answer() override {
        if (fleet() == nullptr) return {};
        if (fleet()->missiles().empty()) return {count_text(fleet()->tree().node_count(), "node"), " hold the ships."};
        const std::span<const FleetSample> history = fleet()->history();
        if (history.empty()) return {};
        double candidates = 0;
        for (const FleetSample& sample : history) candidates += sample.candidates;
        return {
            fmt::format("{:.1f} of {}", candidates / static_cast<double>(history.size()), count_text(pairs(), "pair")),
            " of a missile and a ship need a test per step."};
    }

    void controls() override {
        Settings& settings = editor.settings();
        bool resized = editor.control("ships");
        resized |= editor.control("missiles");
        if (settings.selected_ship >= settings.fleet.ships) settings.selected_ship.reset();
        // The statistics describe a step, so one is run with the new counts.
        if (resized && !host.playing()) step(1);
        bool restart = editor.control("fleet-seed");
        restart |= ui::button("Restart", "Starts the same flight again.", 1.0F / 3);
        play_button(host);
        if (ui::button("Step", "Advances the simulation by one step, as the right arrow does.")) host.step(1);

        ui::heading("One ship");
        ship_controls();

        ui::heading("Loose octree");
        restart |= editor.control("initial-size");
        editor.control("min-size");
        editor.control("purge-every");
        const std::size_t excess = fleet() != nullptr ? fleet()->tree().excess_node_count() : 0;
        if (ui::button(
                "Purge now",
                "Removes the emptied nodes, which are kept in case they fill again. Like a step of the flight, it cannot be undone.",
                0.5F, {excess > 0, "There are no excess nodes."})) {
            fleet()->purge();
            host.request_redraw();
        }
        if (ui::button("Frame the root",
                       "Shows the whole root, which doubles whenever something leaves it. Home returns to the ships.",
                       1, {fleet() != nullptr, "The ship's tree is not ready yet."})) {
            if (const std::optional<Box> root = picture_.root(settings)) fly_to(*root);
        }
        ui::button_row(editor.setting("fleet-cells"));

        ui::heading("Culling");
        freeze_control(editor);
        editor.control("cull-tests");
        camera_fold(editor, host);
        if (restart) settings.steps = 0;
    }

    void results() override {
        if (fleet() == nullptr) return ui::note("The ship's tree is not ready yet.");
        const std::span<const FleetSample> history = fleet()->history();
        const FleetSample latest = history.empty() ? FleetSample{} : history.back();
        const auto plot = [&](std::string_view label, const std::string& now, auto field, std::string_view help) {
            std::vector<float> values;
            for (const FleetSample& sample : history) values.push_back(static_cast<float>(sample.*field));
            ui::plot(label, now, values, help);
        };
        ui::heading("The last few seconds");
        plot("Nodes", count_text(fleet()->tree().node_count()), &FleetSample::nodes,
             "The loose octree's nodes, which are created as objects need them.");
        plot("Excess nodes", count_text(fleet()->tree().excess_node_count()), &FleetSample::excess_nodes,
             "Emptied nodes, which the next purge removes.");
        plot("Update time", time_text(latest.update_ms), &FleetSample::update_ms,
             "The time per step to move every object in the loose octree.");
        plot("Query time", time_text(latest.query_ms), &FleetSample::query_ms,
             "The time per step to find what every missile hits.");

        ui::heading("This step");
        ui::value_row("Possible pairs", count_text(pairs()), "The missile and ship pairs that brute force would test.");
        ui::value_row("Pairs tested", count_text(latest.candidates),
                      "The pairs that the loose octree found near each other.");
        ui::value_row("Triangles tested", count_text(latest.triangles_tested),
                      "The triangles that the ship's own tree tested for those pairs.");
        ui::value_row("Impacts so far", count_text(fleet()->impacts()), "Each impact is marked by a spark.");
    }

    std::string status() override {
        if (fleet() == nullptr) return {};
        return fmt::format("step {}  ·  {}  ·  {} of {} drawn", count_text(fleet()->steps()),
                           count_text(fleet()->tree().node_count(), "node"), count_text(picture_.objects_drawn()),
                           count_text(fleet()->tree().size(), "object"));
    }

    // A few strays soon make the root several times as wide as the fleet, and framing that would leave the ships as
    // specks.
    std::optional<Box> subject() override { return picture_.busy_space(editor.settings()); }
    std::optional<Placement> placement() const override { return std::nullopt; }

    void click(const Pointer& pointer) override {
        editor.settings().selected_ship = picture_.pick(editor.settings(), host.shown_frame().panes[0], pointer.screen);
    }

    void update() override {
        if (!host.playing() || ship_cell() == nullptr) running_from_.reset();
        if (fleet() != nullptr && behind()) host.request_redraw();
    }

    bool plays_automatically() const override { return true; }

    // Steps per frame are limited, so a slow machine shows the simulation in slow motion.
    bool play(double seconds) override {
        constexpr double kMaxStepsPerFrame = 4;
        if (fleet() == nullptr || behind()) return true;
        if (running_from_ && ship_cell() != nullptr && ship_cell()->since > *running_from_) return false;
        pending_steps_ = std::min(pending_steps_ + seconds / kFleetStepSeconds, kMaxStepsPerFrame);
        step(static_cast<int>(pending_steps_));
        pending_steps_ -= std::floor(pending_steps_);
        return true;
    }

    void step(int steps) override {
        // The simulation cannot step back, since that would mean running it again from the start.
        const double next = static_cast<double>(editor.settings().steps) + std::max(steps, 0);
        editor.settings().steps = next > kMostFleetSteps ? 0 : static_cast<std::uint32_t>(next);
    }

private:
    void ship_controls() {
        ui::note("Click a ship to see its sphere, its cell and the loose bounds.");
        const ui::OnlyIf only_if({ship_cell() != nullptr, "Click a ship first."});
        if (ui::button("Zoom to it", "Moves the camera close to the loose bounds of the ship's cell.", 0.42F)) {
            fly_to(picture_.selected_bounds(editor.settings()).value());
        }
        if (ui::button("Run to next cell", "Plays until the ship changes cell, and pauses there.")) {
            running_from_ = fleet()->steps();
            host.set_playing(true);
        }
    }

    void fly_to(const Box& box) {
        Camera camera = editor.rig().camera();
        camera.frame(box);
        editor.rig().glide(camera);
    }

    const ShipCell* ship_cell() const { return picture_.selected_ship_cell(editor.settings()); }
    Fleet* fleet() const { return picture_.fleet(); }
    std::size_t pairs() const { return fleet()->ships().size() * fleet()->missiles().size(); }
    bool behind() const { return fleet()->steps() < editor.settings().steps; }

    FleetPicture& picture_;
    double pending_steps_ = 0;                   // steps that are due but not yet flown
    std::optional<std::uint64_t> running_from_;  // if set, playing pauses at the first change of cell after this step
};

}  // namespace

std::unique_ptr<WorkspacePanels> fleet_panels(ViewEditor& editor, PanelHost& host, Pictures& pictures) {
    return std::make_unique<FleetPanels>(editor, host, pictures.fleet);
}

}  // namespace cleave
