#pragma once

#include "cleave/support/stopwatch.hpp"
#include "jobs/derived.hpp"
#include "trees/cull_counts.hpp"

namespace cleave {

struct MeasuredView {
    Camera camera;
    glm::ivec2 size;  // of its picture
    CulledView view;
    double milliseconds = 0;  // that measuring it took
};

// Measures what the culling camera sees, in the background. That takes as long as a software renderer needs for a
// frame, so a camera that moves is measured only now and then, and most of the processor is left to the picture.
class ViewMeter {
public:
    explicit ViewMeter(Jobs& jobs);

    // Returns true if that is a change.
    bool set_moving(bool moving) { return std::exchange(moving_, moving) != moving; }
    bool moving() const { return moving_; }

    // The method must have a picture. Returns the latest result, which may be of an earlier camera or method. It is
    // null at first.
    Shared<MeasuredView> latest(const CullMethod& method, const Camera& camera);

private:
    bool is_due() const;

    Derived<MeasuredView, CullMethod, Camera> measured_;
    Camera asked_;
    Stopwatch since_asked_;
    bool moving_ = false;
};

}  // namespace cleave
