// Mends a model's sort for its cameras, and measures the result from others. The viewer and `cleave mend` share it.
#pragma once

#include "camera/many_cameras.hpp"
#include "mend/mend.hpp"

namespace cleave {

// With fewer cameras the cuts suit those alone, and with more they get no better.
inline constexpr std::uint32_t kMendingViews = 1000;

// All that a mending depends on, apart from the growth.
struct MendPlan {
    Shared<Model> model;
    MendSettings mend;
    CameraSource cameras;  // a path has at least two
    Settings lens;         // only what shapes those cameras; the rest have their defaults
    JudgeSettings judging;

    bool operator==(const MendPlan&) const = default;
};

// The order must be a sort.
MendPlan mend_plan(const Shared<Model>& model, const Settings& settings, Order order, const CameraSource& cameras);

// The sort that Draw order mends: the left order if that is one, and otherwise the sort by centroid.
Order mended_order(const Settings& settings);
// Draw order's plan. Its cameras are the path's, if that has some to spare for measuring. Otherwise they stand in a
// level whose rooms are shown, or lie around the model. They do not change with the window.
MendPlan draw_order_plan(const Shared<Model>& model, const Settings& settings, const Shared<CameraPath>& path);

struct MendedSort {
    MendPlan plan;
    Mending mending;
    std::vector<Camera> test_cameras;  // they took no part in the mending

    // Returns the sort with at most that growth. At 1 it paints the mesh as it is.
    OrderSource source(double growth) const;
    // Returns wrong_front from the test cameras, for any order of the model.
    double wrong_share(const OrderSource& source, Progress& progress) const;
};

MendedSort mend_sort(const MendPlan& plan, const double& most_growth, Progress& progress);

}  // namespace cleave
