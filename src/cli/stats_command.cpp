#include "cli/batch.hpp"
#include "cli/commands.hpp"

namespace cleave {
namespace {

Record model_record(const Model& model) {
    const double size = model.bounds.diagonal();
    return {{"triangles", Figure::count(model.mesh.triangles.size())},
            {"skipped", Figure::count(model.skipped)},
            {"objects", Figure::count(model.object_count())},
            {"area", Figure::number(surface_area(model.mesh))},
            {"min", Figure::point(model.to_file(model.bounds.min), size)},
            {"max", Figure::point(model.to_file(model.bounds.max), size)},
            {"load_ms", Figure::time(model.load_ms)}};
}

Figure objects_figure(const Model& model) {
    std::vector<Record> rows;
    rows.reserve(model.mesh.objects.size());
    for (std::size_t object = 0; object < model.mesh.objects.size(); ++object) {
        rows.push_back({{"number", Figure::count(object)},
                        {"triangles", Figure::count(model.object_triangles[object])},
                        {"name", Figure::name(model.mesh.objects[object])}});
    }
    return Figure::table(rows);
}

}  // namespace

void stats_command(const Request& request) {
    Batch batch(request);
    Record report{{"model", Figure::record(model_record(batch.model()))}};
    const Shared<PreparedTree> prepared = batch.bench().prepared(batch.settings());
    report.push_back({prepared->tree->type().name, Figure::record(prepared->tree->statistics(prepared->prepare_ms))});
    if (request.list) report.push_back({"object_list", objects_figure(batch.model())});
    batch.finish();
    print_report(report, request.json);
}

}  // namespace cleave
