#include "camera/cameras.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/query_flags.hpp"
#include "tune/object_costs.hpp"
#include "tune/query_files.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjectsInTable = 20;

Record cost_record(const ObjectCosts& costs, bool inside, bool all_objects) {
    const Model& model = *costs.tree->model();
    std::vector<Record> rows;
    for (const ObjectCost& cost : costs.objects) {
        if (rows.size() == kObjectsInTable && !all_objects) break;
        rows.push_back({{"share", Figure::share(cost.share)},
                        {"triangles", Figure::count(model.object_triangles[cost.object])},
                        {"number", Figure::count(cost.object)},
                        {"name", Figure::name(model.mesh.objects[cost.object])}});
    }
    Record record{{"tree", Figure::name(costs.tree->type().name)},
                  {"rays", Figure::count(costs.rays)},
                  {"generated_inside", Figure::flag(inside)},
                  {"cost_counts", Figure::name("Nodes and triangles tested per ray.")},
                  {"mean", Figure::average(costs.mean)},
                  {"p99", Figure::count(costs.p99)},
                  {"max", Figure::count(costs.max)},
                  {"objects", Figure::table(rows)}};
    if (rows.size() < costs.objects.size())
        record.push_back({"more_with_--list", Figure::count(costs.objects.size() - rows.size())});
    return record;
}

}  // namespace

void cost_command(const Request& request) {
    const Placement placement = checked_placement(request);
    Batch batch(request);
    const Shared<CostRays> rays = batch.watched("Making rays", [&](Progress& progress) {
        if (request.rays.empty())
            return make_cost_rays(batch.bench().model(), up_axis(batch.model(), batch.settings()), progress);
        return CostRays{read_rays({request.rays, placement, print_warning}, batch.model(), 0).rays};
    });
    const Shared<PreparedTree> prepared = batch.bench().prepared(batch.settings());
    const Shared<ObjectCosts> costs =
        batch.watched("Tracing rays", [&](Progress& progress) { return rank_objects(prepared, rays, progress); });

    if (request.rays.empty()) batch.flags().use({"up-axis"});
    if (request.rays.empty() && !request.transform.empty())
        print_warning("--transform is ignored: it is for a query file");
    if (const std::string_view caveat = prepared->tree->query_caveat(); !caveat.empty()) print_warning(caveat);
    if (costs->max == 0) print_warning("no ray meets the model, so nothing costs anything");
    batch.finish();
    print_report(cost_record(*costs, rays->inside, request.json || request.list), request.json);
}

}  // namespace cleave
