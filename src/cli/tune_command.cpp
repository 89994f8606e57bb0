#include "camera/cameras.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/query_flags.hpp"
#include "tune/query_files.hpp"
#include "tune/workload.hpp"

namespace cleave {
namespace {

Figure setting_figure(const Setting& setting, const Value& value) {
    switch (setting.form) {
        case Form::toggle: return Figure::flag(value[0] != 0);
        case Form::integer: return Figure::count(static_cast<std::size_t>(value[0]));
        case Form::number: return Figure::number(value[0]);
        default: return Figure::name(setting.text(value));
    }
}

// The settings that build the trial's tree, as a view file holds them.
Record settings_record(const Trial& trial, const TreeSettings& base) {
    TreeSettings settings = trial.applied_to(base);
    SettingTable table;
    trial.type->declare_settings(table, settings);
    Record record;
    for (const Setting& setting : table) {
        const Value value = setting.get();
        if (!value.empty() && (!setting.applies || setting.applies()))
            record.push_back({setting.name, setting_figure(setting, value)});
    }
    return record;
}

Record trial_record(const Trial& trial, Workload workload) {
    Record record{
        {"tree", Figure::name(trial.type->name)},
        {"max_triangles", Figure::count(trial.limits.max_triangles)},
        {"max_depth", Figure::count(trial.type->tune_axes.sweeps_depth() ? trial.limits.max_depth : trial.depth)},
        {"bytes", Figure::bytes(trial.bytes)},
        {"build_ms", Figure::time(trial.build_ms)},
        {"query_ms", Figure::time(trial.query_ms)},
        {"limited", Figure::flag(trial.limited)},
        {"pareto", Figure::flag(trial.pareto)},
        {workload == Workload::culling ? "triangles_drawn" : "triangles_tested", Figure::average(trial.work.triangles)},
        {"nodes_tested", Figure::average(trial.work.nodes)}};
    if (workload == Workload::culling) record.push_back({"draw_calls", Figure::average(trial.work.draw_calls)});
    record.push_back({"work", Figure::average(trial.work.total)});
    return record;
}

Record tuning_record(const Tuning& tuning, const TreeSettings& base, bool json) {
    const auto with_settings = [&](const Trial& trial) {
        Record record = trial_record(trial, tuning.workload);
        record.push_back({"settings", Figure::record(settings_record(trial, base))});
        return record;
    };
    std::vector<Record> trials;
    trials.reserve(tuning.trials.size());
    // A table's row has no room for the settings.
    for (const Trial& trial : tuning.trials)
        trials.push_back(json ? with_settings(trial) : trial_record(trial, tuning.workload));
    Record record{{"trials", Figure::table(trials)},
                  {"best", Figure::record(with_settings(tuning.trials[tuning.best]))},
                  {"queries", Figure::count(tuning.queries)},
                  {"generated_inside", Figure::flag(tuning.inside)}};
    // Brute force does no culling, so the table omits its time for that workload. JSON always has the key.
    if (json || tuning.workload != Workload::culling)
        record.push_back({"brute_force_ms", Figure::time(tuning.brute_force_ms)});
    record.push_back({"brute_force_work", Figure::average(tuning.brute_force_work)});
    record.push_back({"work_counts", Figure::name(work_definition(tuning.workload))});
    record.push_back({"reason", Figure::name(tuning.reason)});
    return record;
}

}  // namespace

void tune_command(const Request& request) {
    const Placement placement = checked_placement(request);
    const std::string& file = request.rays.empty() ? request.spheres : request.rays;
    const Workload in_file = request.spheres.empty() ? Workload::rays : Workload::spheres;
    const Workload workload = request.workload.value_or(request.has_many_cameras() ? Workload::culling : in_file);
    if (request.has_many_cameras() && (workload != Workload::culling || !file.empty()))
        throw UsageError("--path, --views and --from are for --for culling");
    if (!request.has_many_cameras() && !request.save_path.empty())
        throw UsageError("--save-path needs --views or --from");
    if (!file.empty() && workload != in_file) throw UsageError("--for names other queries than the file holds");

    Batch batch(request);
    const Settings& settings = batch.settings();
    TuneRequest asked{.types = request.trees.empty() ? std::vector{settings.tree} : request.trees,
                      .base = settings.trees,
                      .workload = workload,
                      .up = up_axis(batch.model(), settings),
                      .radius = static_cast<float>(request.radius / placement.scale)};
    read_queries(asked, {file, placement, print_warning}, batch.model());
    if (const std::optional<CameraSource>& source = batch.camera_source()) {
        for (const Camera& camera : batch.cameras({})) asked.views.push_back(camera.frustum());
        asked.views_inside = source->stands_on_floors();
        batch.flags().use({"up", "fov", "ortho", "size"});
        if (source->path || asked.views_inside) batch.flags().use({"near", "far"});
    }
    const Shared<Tuning> tuning =
        batch.watched("Tuning", [&](Progress& progress) { return tune(batch.bench().model(), asked, &progress); });

    for (const TreeType* type : asked.types) batch.flags().use(type->group);
    if (file.empty()) batch.flags().use({"up-axis"});
    if (!request.trees.empty()) batch.flags().ignore({"tree"}, "--trees names the trees that race");
    if (request.radius > 0 && workload != Workload::rays) print_warning("--radius is ignored: it is for rays");
    if (!request.transform.empty() && file.empty() && request.radius == 0)
        print_warning("--transform is ignored: it is for a query file");
    for (const std::string& warning : tuning->warnings) print_warning(warning);
    batch.finish();
    print_report(tuning_record(*tuning, settings.trees, request.json), request.json);
}

}  // namespace cleave
