#pragma once

#include <atomic>

#include "camera/camera_path.hpp"
#include "jobs/derived.hpp"
#include "settings/settings.hpp"
#include "trees/cull_counts.hpp"

namespace cleave {

struct PathCounts {
    Shared<CameraPath> path;
    std::vector<CullCounts> frames;
    bool rasterised = false;  // if not, nothing is known of what is seen, hidden, outside or lost
};

// Measures every camera of a path, in the background. The counts that need no picture come first, since they take a
// hundredth of the time.
class PathMeter {
public:
    explicit PathMeter(Jobs& jobs);

    // Rasterising waits while the user moves the view, so that it takes no time from the picture.
    void set_moving(bool moving) { moving_->store(moving); }

    // Returns the best counts so far for this path, which may be those of earlier settings, or null if there are none.
    Shared<PathCounts> latest(const CullMethod& method, const Settings& settings, const Shared<CameraPath>& path);

private:
    using Counter = Derived<PathCounts, CullMethod, Settings, Shared<CameraPath>, Shared<std::atomic<bool>>>;

    std::shared_ptr<std::atomic<bool>> moving_ = std::make_shared<std::atomic<bool>>(false);
    Counter culled_;
    Counter rasterised_;
};

}  // namespace cleave
