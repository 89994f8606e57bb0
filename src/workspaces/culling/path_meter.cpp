#include "workspaces/culling/path_meter.hpp"

#include "camera/many_cameras.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

PathCounts count_along(const CullMethod& method, const Settings& lens, const Shared<CameraPath>& path,
                       const Shared<std::atomic<bool>>& moving, Progress& progress) {
    constexpr std::chrono::milliseconds kNap(20);
    const std::vector<Camera> cameras = cameras_along(*method.model, lens, *path);
    PathCounts counts{path, std::vector<CullCounts>(cameras.size()), method.picture.has_value()};
    // Pictures are made a few at a time, so that the work stops soon after the view starts to move.
    const std::size_t batch = counts.rasterised ? thread_count() : cameras.size();
    for (std::size_t first = 0; first < cameras.size(); first += batch) {
        while (counts.rasterised && *moving && sleep_in_job(kNap)) progress.throw_if_cancelled();
        const std::size_t count = std::min(batch, cameras.size() - first);
        const auto share_at = [&](std::size_t i) { return static_cast<float>(i) / static_cast<float>(cameras.size()); };
        Progress part(&progress, share_at(first), share_at(first + count));
        const auto take = [&](std::size_t i, const CulledView& view) { counts.frames[first + i] = view.counts; };
        measure_views(method, std::span(cameras).subspan(first, count), take, part);
    }
    return counts;
}

}  // namespace

PathMeter::PathMeter(Jobs& jobs)
    : culled_(jobs, "Culling along the path", Pace::optional, count_along),
      rasterised_(jobs, "Finding what the path sees", Pace::optional, count_along) {}

Shared<PathCounts> PathMeter::latest(const CullMethod& method, const Settings& settings,
                                     const Shared<CameraPath>& path) {
    CullMethod quick = method;
    quick.picture.reset();
    const Settings lens = lens_of(settings);
    if (!culled_.current(quick, lens, path, moving_)) {
        const Shared<PathCounts> earlier = culled_.made();
        return earlier && earlier->path == path ? earlier : nullptr;
    }
    const Shared<PathCounts> whole = rasterised_.current(method, lens, path, moving_);
    return whole ? whole : culled_.made();
}

}  // namespace cleave
