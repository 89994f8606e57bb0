#include "workspaces/tree/panels/tune_panel.hpp"

#include "cleave/text/printable.hpp"
#include "report/number_text.hpp"
#include "tune/query_files.hpp"
#include "tune/verdict.hpp"
#include "tune/workload.hpp"
#include "ui/charts.hpp"
#include "workspaces/tree/panels/race_chart.hpp"

namespace cleave {

TunePanel::TunePanel(ViewEditor& editor, PanelHost& host)
    : editor_(editor), host_(host), choices_(editor.race_choices()), race_(editor.bench().jobs(), "Racing trees") {}

TunePanel::RaceInput TunePanel::input() const {
    const Settings& settings = editor_.settings();
    RaceInput input{{}, settings.trees, choices_.workload, up_axis(editor_.model(), settings), choices_.file};
    if (choices_.workload == Workload::culling) input.path = editor_.path();
    if (input.path) input.lens = lens_of(settings);
    // A path's cameras have the shape of a game's screen, as they do in Culling.
    input.lens.size = Settings().size;
    for (const TreeType* type : tree_types()) {
        if (!choices_.left_out.contains(type)) input.types.push_back(type);
        const TuneAxes& axes = type->tune_axes;
        SizeLimits limits = axes.get({});
        if (!axes.sweeps_depth()) limits.max_depth = axes.get(settings.trees).max_depth;
        axes.set(input.unswept, limits);
    }
    return input;
}

void TunePanel::query_controls(const Tuning* tuning) {
    constexpr std::array<Choice, 3> kWorkloads{
        {{.label = "Rays", .help = "Races the trees at finding nearest hits."},
         {.label = "Spheres", .help = "Races them at finding every triangle that a sphere touches."},
         {.label = "Culling", .help = "Races them at leaving few triangles to draw, for few node tests."}}};
    auto chosen = static_cast<int>(choices_.workload);
    if (ui::segments("workload", kWorkloads, chosen)) choices_.file.clear();
    choices_.workload = static_cast<Workload>(chosen);

    const bool on_path = choices_.workload == Workload::culling && editor_.path();
    const std::string_view generated = on_path                               ? "the path from Culling"
                                       : tuning != nullptr && tuning->inside ? "generated inside"
                                                                             : "generated";
    ui::value_row("Queries",
                  choices_.file.empty() ? std::string(generated) : printable(choices_.file.filename().string()),
                  "Generated queries start where a player could stand in a level, or else are aimed at the model.");
    if (ui::button("Use my file…", "Races on your own rays or spheres, from a file with one per line.", 0.5F,
                   {choices_.workload != Workload::culling,
                    "Record or open a path in the Culling workspace, and the race uses it."})) {
        host_.ask_for_input(
            choices_.workload == Workload::rays ? "Open rays: ox oy oz dx dy dz" : "Open spheres: x y z radius",
            [this](const std::filesystem::path& path) { choices_.file = path; });
    }
    if (ui::button("Generate", "Uses queries generated for this model.", 1,
                   {!choices_.file.empty(),
                    on_path ? "Clear the path in the Culling workspace first." : "The queries are generated already."}))
        choices_.file.clear();
}

void TunePanel::tree_checkboxes() {
    for (const TreeType* type : tree_types()) {
        if (type != tree_types().front()) ImGui::SameLine();
        bool races = !choices_.left_out.contains(type);
        if (!ui::checkbox(std::string(type->title), races, "Enters this kind of tree in the race.")) continue;
        if (choices_.left_out.erase(type) == 0) choices_.left_out.insert(type);
    }
}

void TunePanel::start_race() {
    racing_source_ = editor_.model().source;
    race_.start(
        [model = editor_.bench().model(), input = input(), trees = editor_.settings().trees](Progress& progress) {
            std::vector<std::string> warnings;
            TuneRequest request{input.types, trees, input.workload, input.up};
            if (input.path) {
                for (const Camera& camera : cameras_along(*model, input.lens, *input.path))
                    request.views.push_back(camera.frustum());
            }
            Progress reading(&progress, 0, 0);
            read_queries(request, {input.file, {}, [&](std::string_view line) { warnings.emplace_back(line); }}, *model,
                         &reading);
            Tuning tuning = tune(model, request, &progress);
            tuning.warnings.insert(tuning.warnings.end(), warnings.begin(), warnings.end());
            return RaceResult{model, input, std::move(tuning)};
        });
}

void TunePanel::cancel_if_stale() {
    if (racing_source_ != editor_.model().source) race_.cancel();
}

void TunePanel::apply(const Trial& trial) {
    editor_.choose_tree(*trial.type);
    editor_.settings().trees = trial.applied_to(editor_.settings().trees);
}

void TunePanel::results(const Tuning& tuning) {
    ui::heading("Verdict");
    ui::note(tuning.reason, 1, ui::tones().text);
    for (const std::string& warning : tuning.warnings) ui::note(warning, 1, ui::tones().warning);
    if (const Trial* clicked = race_chart(tuning, editor_.settings())) apply(*clicked);
    {
        const std::string work_help = work_definition(tuning.workload);
        ui::Table table("winners", {{"Best", "The best settings of each kind of tree."},
                                    {"Memory", "The tree, with what its queries need."},
                                    {"Work", work_help},
                                    {"Time", "For all the queries. It varies between runs, so it decides nothing."}});
        for (const Trial& trial : best_of_each_kind(tuning)) {
            const std::array cells{std::string(trial.type->title), bytes_text(trial.bytes),
                                   average_text(trial.work.total), time_text(trial.query_ms)};
            if (table.row(cells, is_in_use(trial, editor_.settings()), trial_text(trial, tuning))) apply(trial);
        }
    }
    ImGui::Spacing();
    if (ui::button("Apply the verdict", "Chooses the winning tree, with its settings."))
        apply(tuning.trials[tuning.best]);
    ui::note("Ring: the winner. Square: in use.");
    ui::tooltip(
        "In the chart, a ring marks the winner, and a square the tree in use. A line joins each tree's best trade-offs.");
}

void TunePanel::draw() {
    if (Shared<RaceResult> result = race_.take()) result_ = std::move(result);
    const auto current = [&]() -> const Tuning* {
        const bool holds = result_ && result_->model.lock() == editor_.bench().model() && result_->input == input();
        return holds ? &result_->tuning : nullptr;
    };
    query_controls(current());
    tree_checkboxes();
    const bool has_entrants = choices_.left_out.size() < tree_types().size();
    if (race_.busy()) {
        if (ui::button("Cancel", "Stops the race.")) race_.cancel();
    } else if (ui::button("Race the trees",
                          "Builds each tree with many settings, and counts the work that its queries do.", 1,
                          {has_entrants, "Tick at least one tree."})) {
        start_race();
    }
    if (const Tuning* tuning = current()) return results(*tuning);
    ui::note("Which tree suits this model? The race finds the one whose queries do the least work.");
}

}  // namespace cleave
