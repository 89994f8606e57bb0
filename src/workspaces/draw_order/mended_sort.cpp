#include "workspaces/draw_order/mended_sort.hpp"

#include <atomic>
#include <cassert>

#include "camera/cameras.hpp"
#include "paint/views.hpp"

namespace cleave {
namespace {

struct SplitCameras {
    std::vector<Camera> mending;
    std::vector<Camera> test;
};

SplitCameras split_cameras(const MendPlan& plan, Progress& progress) {
    if (!plan.cameras.path) {
        // The test cameras are those that `cleave compare --from` measures from.
        const ViewGenerator generator(plan.model, plan.lens, plan.cameras.from, progress);
        return {generator.cameras(plan.cameras.count, 1), generator.cameras(CameraSource{}.count)};
    }
    constexpr std::size_t kTestEvery = 5;
    constexpr std::size_t kMostTested = 200;
    const std::vector<Camera> all = cameras_along(*plan.model, plan.lens, *plan.cameras.path);
    const std::size_t stride = kTestEvery * (all.size() / (kTestEvery * kMostTested) + 1);
    SplitCameras split;
    for (std::size_t i = 0; i < all.size(); ++i) (i % stride == 1 ? split.test : split.mending).push_back(all[i]);
    return split;
}

}  // namespace

MendPlan mend_plan(const Shared<Model>& model, const Settings& settings, Order order, const CameraSource& cameras) {
    assert(is_sort(order));
    MendPlan plan{model, {order == table_order() ? Sort(settings.table) : std::nullopt, settings.t_junctions}, cameras};
    plan.lens = lens_of(settings);
    plan.lens.eye_height = settings.eye_height;

    // The share of wrong pixels hardly depends on the resolution, so it is measured at about a console's.
    constexpr double kTestPixels = 320 * 180;
    const glm::dvec2 size(settings.size);
    plan.judging = {.size = glm::max(glm::round(size * std::sqrt(kTestPixels / (size.x * size.y))), 1.0),
                    .back_faces = settings.back_faces,
                    .plane_thickness = settings.trees.coplanar_distance()};
    return plan;
}

Order mended_order(const Settings& settings) {
    return is_sort(settings.left_order) ? settings.left_order : centroid_order();
}

MendPlan draw_order_plan(const Shared<Model>& model, const Settings& settings, const Shared<CameraPath>& path) {
    const bool in_rooms = shows_rooms(*model, settings);
    Settings seen = settings;
    seen.size = Settings{}.size;
    seen.back_faces = shows_back_faces(*model, settings);
    if (in_rooms) set_vantage(seen, Vantage::inside);
    return mend_plan(model, seen, mended_order(settings),
                     {.path = path && path->size() > 1 ? path : nullptr,
                      .from = in_rooms ? ViewsFrom::inside : ViewsFrom::outside,
                      .count = kMendingViews});
}

OrderSource MendedSort::source(double growth) const {
    const Sort& sort = plan.mend.sort;
    return {sort ? table_order() : centroid_order(), plan.model, nullptr, sort.value_or(TableSettings{}),
            share(mending.pieces(growth))};
}

double MendedSort::wrong_share(const OrderSource& source, Progress& progress) const {
    std::atomic<std::size_t> covered{0};
    std::atomic<std::size_t> wrong{0};
    std::atomic<std::size_t> done{0};
    for_each_view(plan.model->mesh, test_cameras.size(), [&](std::size_t i) {
        Progress view(&progress, 0, 0);
        const Verdict verdict = judge(source(test_cameras[i]), test_cameras[i], plan.judging, &view);
        covered += verdict.covered;
        wrong += verdict.wrong_front;
        progress.report(++done, test_cameras.size());
    });
    return static_cast<double>(wrong) / static_cast<double>(std::max<std::size_t>(covered, 1));
}

MendedSort mend_sort(const MendPlan& plan, const double& most_growth, Progress& progress) {
    Progress placing(&progress, 0, 0);
    SplitCameras cameras = split_cameras(plan, placing);
    return {plan, Mending(plan.model->mesh, cameras.mending, plan.judging, plan.mend, most_growth, progress),
            std::move(cameras.test)};
}

}  // namespace cleave
