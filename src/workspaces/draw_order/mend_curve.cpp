#include "workspaces/draw_order/mend_curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cleave {
namespace {

constexpr std::array kCurveGrowths{1.0, 1.02, 1.05, 1.1, 1.15, 1.25, 1.35, 1.5, 1.75, 2.0, 3.0, 4.0, 8.0, 16.0};

OrderSource source_at_growth(const Shared<MendedSort>& mended, const double& growth, Progress& /*progress*/) {
    return mended->source(growth);
}

CurvePoint measure_point(const Shared<MendedSort>& mended, const OrderSource& source, Progress& progress) {
    const std::size_t triangles = source.surface().size();
    return {static_cast<double>(triangles) / static_cast<double>(source.model->mesh.triangles.size()), triangles,
            mended->wrong_share(source, progress)};
}

std::vector<CurvePoint> measure_curve(const Shared<MendedSort>& mended, Progress& progress) {
    std::vector<CurvePoint> points;
    for (std::size_t i = 0; i < kCurveGrowths.size(); ++i) {
        const OrderSource source = mended->source(kCurveGrowths[i]);
        if (!points.empty() && source.surface().size() <= points.back().triangles) continue;
        constexpr float kShare = 1.0F / kCurveGrowths.size();
        Progress part(&progress, static_cast<float>(i) * kShare, static_cast<float>(i + 1) * kShare);
        points.push_back(measure_point(mended, source, part));
        points.back().growth = kCurveGrowths[i];
    }
    return points;
}

}  // namespace

MendCurve::MendCurve(Workbench& bench)
    : bench_(bench),
      search_(bench.jobs(), "Mending", Pace::awaited, mend_sort),
      source_(bench.jobs(), "Mending", Pace::live, source_at_growth),
      points_(bench.jobs(), "Measuring the curve", Pace::optional, measure_curve),
      chosen_(bench.jobs(), "Measuring the curve", Pace::trailing, measure_point),
      exact_(bench.jobs(), "Measuring the curve", Pace::optional, measure_point) {}

Shared<MendedSort> MendCurve::search(const Settings& settings) {
    // The viewer searches to the end of the slider, or to the next power of two past it. A command needs one growth.
    const double most = bench_.jobs().in_background() ? std::max(2.0, std::exp2(std::ceil(std::log2(settings.growth))))
                                                      : settings.growth;
    return search_.current(draw_order_plan(bench_.model(), settings, path_), most);
}

std::optional<OrderSource> MendCurve::source(const Settings& settings) {
    const Shared<MendedSort> mended = search(settings);
    const Shared<OrderSource> found = mended ? source_.latest(mended, settings.growth) : nullptr;
    // During a drag, an earlier growth stays on screen, but an earlier sort must not.
    const bool is_this_sort = found && found->order == mended_order(settings) &&
                              (found->order != table_order() || found->table == settings.table);
    return is_this_sort ? std::optional(*found) : std::nullopt;
}

Shared<CurvePoint> MendCurve::chosen(const Settings& settings) {
    const std::optional<OrderSource> shown = source(settings);
    return shown ? chosen_.latest(search(settings), *shown) : nullptr;
}

Shared<std::vector<CurvePoint>> MendCurve::points(const Settings& settings) {
    const Shared<MendedSort> mended = search(settings);
    return mended ? points_.current(mended) : nullptr;
}

Shared<CurvePoint> MendCurve::exact(const Settings& settings) {
    const Shared<MendedSort> mended = search(settings);
    const std::optional<OrderSource> tree = bench_.order_source(settings, exact_order());
    return mended && tree ? exact_.current(mended, *tree) : nullptr;
}

}  // namespace cleave
