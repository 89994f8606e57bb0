#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "scene/exports.hpp"

namespace cleave {

void order_command(const Request& request) {
    Batch batch(request, kOrderExtensions);
    const OrderSummary summary = export_order(request.output, batch.bench(), batch.settings());
    batch.finish();
    print_report({{"triangles", Figure::count(summary.triangles)}, {"order_ms", Figure::time(summary.order_ms)}},
                 request.json);
}

}  // namespace cleave
