#include <fmt/format.h>

#include <algorithm>

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/panels/shared_controls.hpp"
#include "viewer/ui/charts.hpp"

namespace cleave {
namespace {

class FleetWorkspace final : public WorkspaceUi {
public:
    using WorkspaceUi::WorkspaceUi;

    void controls() override {
        Settings& settings = app.settings;
        bool resized = app.control(settings.fleet.ships);
        resized |= app.control(settings.fleet.missiles);
        // The figures are those of a step, so there must be one with the new fleet.
        if (resized && !app.playing) step(1);
        bool restart = app.control(settings.fleet.seed);
        restart |= ui::button("Restart", "Starts the same flight again.", 1.0F / 3);
        if (ui::button(app.playing ? "Pause###play" : "Play###play", "Plays or pauses, as Space does.", 0.5F))
            toggle_playing(app);
        if (ui::button("Step", "Flies one step on, as the right arrow does.")) step_by(app, 1);

        ui::heading("Loose octree");
        restart |= app.control(settings.fleet.initial_size);
        app.control(settings.fleet.min_size);
        app.control(settings.fleet.purge_every);
        const std::size_t excess = fleet() != nullptr ? fleet()->tree().excess_node_count() : 0;
        if (ui::button("Purge now", "Removes the emptied nodes, which are kept in case they fill again.", 1,
                       excess > 0)) {
            fleet()->purge();
            app.redraw_wanted = true;
        }
        ui::row_label("Cells");
        app.control.segments(settings.fleet_cells, {{"Tight", "Each cell itself: an object's centre lies in it."},
                                                    {"Loose", "Twice as large: the whole object lies in it."},
                                                    {"None", "Draws the fleet alone."}});

        ui::heading("Culling");
        freeze_control(app);
        app.control(settings.cull_tests, {{"None", "Draws everything."},
                                          {"Nodes", "Tests the nodes, and draws all that a kept one holds."},
                                          {"Objects", "Tests every object, with no help from the tree."},
                                          {"Both", "Tests the nodes, and then the objects of those that cross."}});
        if (ui::fold("Camera", "The lens, and flying.")) camera_controls(app);
        if (restart) settings.steps = 0;
    }

    void results() override {
        if (fleet() == nullptr) return ui::note("The ship's octree is not ready yet.");
        const std::span<const FleetSample> history = fleet()->history();
        const FleetSample latest = history.empty() ? FleetSample{} : history.back();
        const auto plot = [&](std::string_view label, const std::string& now, auto field, std::string_view help) {
            std::vector<float> values;
            for (const FleetSample& sample : history) values.push_back(static_cast<float>(sample.*field));
            ui::plot(label, now, values, help);
        };
        ui::heading("The last few seconds");
        plot("Nodes", count_text(fleet()->tree().node_count()), &FleetSample::nodes,
             "They appear as objects need them.");
        plot("Excess nodes", count_text(fleet()->tree().excess_node_count()), &FleetSample::excess_nodes,
             "Emptied nodes, which the next purge removes.");
        plot("Update time", time_text(latest.update_ms), &FleetSample::update_ms,
             "Moving every object in the loose octree, each step.");
        plot("Query time", time_text(latest.query_ms), &FleetSample::query_ms,
             "Finding what every missile hits, each step.");

        ui::heading("This step");
        ui::fact("Possible pairs", count_text(fleet()->ships().size() * fleet()->missiles().size()),
                 "Every missile against every ship.");
        ui::fact("Candidates", count_text(latest.candidates), "The pairs that the loose octree found near each other.");
        ui::fact("Triangles tested", count_text(latest.triangles_tested),
                 "By the ship's own octree, for those candidates.");
        ui::fact("Impacts so far", count_text(fleet()->impacts()), "Each is marked by a spark.");
    }

    std::string status() override {
        if (fleet() == nullptr) return {};
        return fmt::format("step {}  ·  {}  ·  {} of {} drawn", count_text(fleet()->steps()),
                           count_text(fleet()->tree().node_count(), "node"),
                           count_text(app.scene.fleet.objects_drawn()), count_text(fleet()->tree().size(), "object"));
    }

    std::optional<Placement> placement() const override { return std::nullopt; }

    void update() override { app.redraw_wanted |= fleet() != nullptr && behind(); }
    bool plays_at_once() const override { return true; }

    // A machine that cannot keep up sees it in slow motion.
    bool play(double seconds) override {
        constexpr double kMostStepsAFrame = 4;
        if (fleet() == nullptr || behind()) return true;
        owed_ = std::min(owed_ + seconds / kFleetStepSeconds, kMostStepsAFrame);
        step(static_cast<int>(owed_));
        owed_ -= std::floor(owed_);
        return true;
    }

    void step(int steps) override {
        const double most = app.control.setting_at(&app.settings.steps).limits.most;
        // Going back would mean flying it all again.
        const double next = static_cast<double>(app.settings.steps) + std::max(steps, 0);
        app.settings.steps = next > most ? 0 : static_cast<std::uint32_t>(next);
    }

private:
    Fleet* fleet() const { return app.scene.fleet.fleet(); }
    bool behind() const { return fleet()->steps() < app.settings.steps; }

    double owed_ = 0;
};

}  // namespace

std::unique_ptr<WorkspaceUi> fleet_workspace(App& app) { return std::make_unique<FleetWorkspace>(app); }

}  // namespace cleave
