#pragma once

#include <filesystem>

#include "tune/tuner.hpp"
#include "workspaces/common/panels/panel_host.hpp"
#include "workspaces/common/panels/view_editor.hpp"

namespace cleave {

// Races the kinds of tree against each other, and shows the verdict with a chart of every trial.
class TunePanel {
public:
    TunePanel(ViewEditor& editor, PanelHost& host);
    void draw();
    // Stops a race whose model has been closed.
    void cancel_if_stale();

private:
    // The inputs of a race, other than the model. Its result is shown only while they are unchanged.
    struct RaceInput {
        std::vector<const TreeType*> types;
        TreeSettings unswept;  // the settings, with the swept ones at their defaults
        Workload workload = Workload::rays;
        UpAxis up = UpAxis::y;
        std::filesystem::path file;
        Shared<CameraPath> path;  // for culling
        Settings lens;            // of that path

        bool operator==(const RaceInput&) const = default;
    };
    struct RaceResult {
        std::weak_ptr<const Model> model;
        RaceInput input;
        Tuning tuning;
    };

    RaceInput input() const;
    void query_controls(const Tuning* tuning);
    void tree_checkboxes();
    void start_race();
    void results(const Tuning& tuning);
    void apply(const Trial& trial);

    ViewEditor& editor_;
    PanelHost& host_;
    RaceChoices& choices_;
    Task<RaceResult> race_;
    std::string racing_source_;
    Shared<RaceResult> result_;
};

}  // namespace cleave
