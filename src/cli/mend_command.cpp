#include "cleave/text/printable.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "export/mended_export.hpp"
#include "settings/all_settings.hpp"

namespace cleave {
namespace {

// A view that was saved from Draw order has its sort on the left.
bool takes_left_order(const Settings& settings) {
    return settings.order == depth_buffer_order() && settings.workspace == Workspace::draw_order;
}

Order sort_to_mend(const Settings& settings) {
    if (is_sort(settings.order)) return settings.order;
    if (takes_left_order(settings)) return mended_order(settings);
    if (settings.order == depth_buffer_order()) return centroid_order();
    throw UsageError("--order " + std::string(settings.order->name) + " cannot be mended; use centroid or table");
}

CameraSource cameras_to_mend_for(const Request& request, const Batch& batch) {
    CameraSource source = batch.camera_source().value_or(CameraSource{});
    if (request.views == 0) source.count = kMendingViews;
    if (source.path && source.path->size() < 2) {
        throw Error(printable(request.path) +
                    ": it has only one camera, and mend needs another to measure the result from");
    }
    return source;
}

void note_used_flags(IgnoredFlags& flags, const MendPlan& plan) {
    flags.use({"order", "back-faces", "plane-thickness"});
    flags.use(kMendGroup);
    if (plan.mend.sort) flags.use(kTableGroup);
    flags.ignore({"eye", "target", "frozen-eye", "frozen-target"}, "mend looks from many cameras; see --path");
    flags.ignore({"vantage", "cut-height"}, "mend chooses its cameras with --from");
    if (!plan.cameras.stands_on_floors()) flags.ignore({"eye-height"}, "--from is not inside");
    if (!plan.cameras.path && !plan.cameras.stands_on_floors())
        flags.ignore({"near", "far"}, "mend places its own cameras");
}

void explain_result(const MendSummary& summary, double growth) {
    // The last cut that did not fit would have added a few triangles.
    constexpr std::size_t kMostLeftOver = 8;
    const auto allowed = static_cast<std::size_t>(static_cast<double>(summary.triangles_before) * growth);
    if (summary.wrong_before == 0 && summary.triangles == summary.triangles_before) {
        print_warning("the sort already paints it correctly, so no triangle was added");
    } else if (summary.triangles + kMostLeftOver < allowed) {
        print_warning("fewer triangles were added than --growth allows, since no further cut would help");
    }
}

}  // namespace

void mend_command(const Request& request) {
    Batch batch(request, kMendedExtensions);
    const Settings& settings = batch.settings();
    if (settings.growth == 1 && !request.has_flag("growth"))
        throw UsageError("mend needs --growth, such as 1.25 for a quarter more triangles");

    const MendPlan plan =
        mend_plan(batch.bench().model(), settings, sort_to_mend(settings), cameras_to_mend_for(request, batch));
    const MendSummary summary = *batch.watched(
        "Mending", [&](Progress& progress) { return export_mended(request.output, plan, settings.growth, progress); });
    note_used_flags(batch.flags(), plan);
    if (takes_left_order(settings)) batch.flags().use({"workspace"});
    if (takes_left_order(settings) && is_sort(settings.left_order)) batch.flags().use({"left-order"});
    batch.finish();
    explain_result(summary, settings.growth);
    print_report({{"triangles_before", Figure::count(summary.triangles_before)},
                  {"triangles", Figure::count(summary.triangles)},
                  {"wrong_before", Figure::share(summary.wrong_before)},
                  {"wrong_after", Figure::share(summary.wrong_after)}},
                 request.json);
}

}  // namespace cleave
