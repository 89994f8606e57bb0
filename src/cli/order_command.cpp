#include "cleave/text/text.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "export/exports.hpp"
#include "settings/all_settings.hpp"

namespace cleave {

void order_command(const Request& request) {
    Batch batch(request, kOrderExtensions);
    const OrderSummary summary = export_order(request.output, batch.bench(), batch.settings());
    IgnoredFlags& flags = batch.flags();
    if (extension_of(request.output) == ".svg") {
        flags.ignore({"wireframe", "cut-edges", "cells", "all-cells", "depth-range"},
                     "an SVG holds filled polygons, and no lines");
        flags.ignore({"cull"}, "an SVG is always clipped to the frustum");
        if (batch.settings().colour == Colouring::cost) flags.ignore({"colour"}, "an SVG holds no heat map");
    } else {
        flags.ignore(kPictureGroup, "an ordered OBJ holds every triangle, with the model's own materials");
        flags.use({"order", "workspace"});
    }
    if (batch.settings().workspace == Workspace::draw_order) flags.use({"right-order"});
    batch.finish();
    Record report{{"triangles", Figure::count(summary.triangles)}, {"order_ms", Figure::time(summary.order_ms)}};
    if (summary.polygons > 0) report.insert(report.end() - 1, {"polygons", Figure::count(summary.polygons)});
    print_report(report, request.json);
}

}  // namespace cleave
