#pragma once

#include "workbench/workbench.hpp"
#include "workspaces/draw_order/mended_sort.hpp"

namespace cleave {

struct CurvePoint {
    double growth = 1;
    std::size_t triangles = 0;
    double wrong = 0;
};

// Draw order's mended sort, and what it trades: wrong pixels against triangles. One search serves the whole slider.
// The getters give nothing while their work is running.
class MendCurve {
public:
    explicit MendCurve(Workbench& bench);

    // The cameras that the user has recorded or opened, or null.
    void set_path(Shared<CameraPath> path) { path_ = std::move(path); }

    // The sort with the growth of the settings.
    std::optional<OrderSource> source(const Settings& settings);
    // Its place on the curve or, while that is being measured, a recent one.
    Shared<CurvePoint> chosen(const Settings& settings);
    // The curve starts at the plain sort, and ends early if no more cuts help.
    Shared<std::vector<CurvePoint>> points(const Settings& settings);
    // The exact order, from the same cameras.
    Shared<CurvePoint> exact(const Settings& settings);

private:
    using Measure = Derived<CurvePoint, Shared<MendedSort>, OrderSource>;

    Shared<MendedSort> search(const Settings& settings);

    Workbench& bench_;
    Shared<CameraPath> path_;
    Derived<MendedSort, MendPlan, double> search_;
    Derived<OrderSource, Shared<MendedSort>, double> source_;
    Derived<std::vector<CurvePoint>, Shared<MendedSort>> points_;
    Measure chosen_;
    Measure exact_;
};

}  // namespace cleave
