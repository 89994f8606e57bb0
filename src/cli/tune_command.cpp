#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/query_flags.hpp"
#include "cli/report.hpp"
#include "scene/query_set.hpp"

namespace cleave {
namespace {

Record trial_record(const Trial& trial) {
    return {{"max_triangles", Figure::count(trial.max_triangles)},
            {"max_depth", Figure::count(trial.max_depth)},
            {"bytes", Figure::bytes(trial.bytes)},
            {"build_ms", Figure::time(trial.build_ms)},
            {"query_ms", Figure::time(trial.query_ms)},
            {"limited", Figure::flag(trial.limited)},
            {"pareto", Figure::flag(trial.pareto)}};
}

}  // namespace

void tune_command(const Request& request) {
    const Placement placement = checked_placement(request);
    const std::string& file = request.rays.empty() ? request.spheres : request.rays;
    const Workload in_file = request.spheres.empty() ? Workload::rays : Workload::spheres;
    const Workload workload = request.workload.value_or(in_file);
    if (!file.empty() && workload != in_file) throw UsageError("--for names other queries than the file holds");

    Batch batch(request);
    const TuneRequest asked =
        tune_request(batch.model(), octree_settings(batch.settings()), workload, file, placement, request.radius);
    const Shared<Tuning> tuning =
        batch.watched("Tuning", [&](Progress& progress) { return tune(batch.model().mesh, asked, &progress); });

    std::vector<Record> trials;
    for (const Trial& trial : tuning->trials) trials.push_back(trial_record(trial));
    batch.finish();
    print_report({{"trials", table_figure(trials)},
                  {"best", record_figure(trials[tuning->best])},
                  {"queries", Figure::count(tuning->queries)},
                  {"brute_force_ms", Figure::time(tuning->brute_force_ms)},
                  {"reason", Figure::name(tuning->reason)}},
                 request.json);
}

}  // namespace cleave
