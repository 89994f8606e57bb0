#include "camera/cameras.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/query_flags.hpp"
#include "report/number_text.hpp"
#include "tune/object_costs.hpp"
#include "tune/query_files.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjectsInTable = 20;

Record cost_record(const ObjectCosts& costs, bool inside, std::size_t listed) {
    const Model& model = *costs.tree->model();
    std::vector<Record> rows;
    for (const ObjectCost& cost : costs.objects) {
        if (rows.size() == listed) break;
        rows.push_back({{"share", Figure::share(cost.share)},
                        {"triangles", Figure::count(model.object_triangles[cost.object])},
                        {"number", Figure::count(cost.object)},
                        {"name", Figure::name(model.mesh.objects[cost.object])}});
    }
    return {{"tree", Figure::name(costs.tree->type().name)},
            {"rays", Figure::count(costs.rays)},
            {"generated_inside", Figure::flag(inside)},
            {"cost_counts", Figure::name("Nodes and triangles tested per ray.")},
            {"mean", Figure::average(costs.mean)},
            {"p99", Figure::count(costs.p99)},
            {"max", Figure::count(costs.max)},
            {"objects", Figure::table(rows)}};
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
    const std::size_t listed = request.json || request.list ? costs->objects.size() : kObjectsInTable;
    print_report(cost_record(*costs, rays->inside, listed), request.json);
    if (listed < costs->objects.size())
        print_result("--list also shows " + count_text(costs->objects.size() - listed, "cheaper object") + ".\n");
}

}  // namespace cleave
