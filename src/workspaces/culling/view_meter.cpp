#include "workspaces/culling/view_meter.hpp"

#include <algorithm>

namespace cleave {
namespace {

// While the camera moves, a measurement starts no sooner after the last than this many times its length, nor faster
// than changing figures can be read.
constexpr double kLengthsBetweenMeasurements = 8;
constexpr double kLeastMsBetweenMeasurements = 150;

MeasuredView measure_timed(const CullMethod& method, const Camera& camera, Progress& progress) {
    const Stopwatch watch;
    MeasuredView measured{camera, method.picture.value().size, measure_view(method, camera, progress)};
    measured.milliseconds = watch.milliseconds();
    return measured;
}

}  // namespace

ViewMeter::ViewMeter(Jobs& jobs) : measured_(jobs, "Finding what is seen", Pace::trailing, measure_timed) {}

bool ViewMeter::is_due() const {
    const Shared<MeasuredView> last = measured_.made();
    if (!moving_ || !last) return true;
    const double pause = std::max(kLeastMsBetweenMeasurements, last->milliseconds * kLengthsBetweenMeasurements);
    return last->camera == asked_ && since_asked_.milliseconds() >= pause;
}

Shared<MeasuredView> ViewMeter::latest(const CullMethod& method, const Camera& camera) {
    if (camera != asked_ && is_due()) {
        asked_ = camera;
        since_asked_ = {};
    }
    return measured_.latest(method, asked_);
}

}  // namespace cleave
