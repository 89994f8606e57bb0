#include "viewer/live_picture.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cleave/support/stopwatch.hpp"
#include "render/gl.hpp"

namespace cleave {
namespace {

// A full picture is slow if it takes longer than the first of these. It is fast again only below the second, so that a
// driver near the limit does not alternate between drafts and full pictures.
constexpr double kSlowPictureMs = 20;
constexpr double kFastPictureMs = 12;
// Even a fast driver is slow when it compiles a shader, so it gets this many attempts.
constexpr int kSlowAttempts = 3;
constexpr double kSliceMs = 25;
// Repeating keys and the notches of a wheel follow each other faster than this.
constexpr double kRestSeconds = 0.25;

}  // namespace

bool LivePicture::set_frame(const Frame& frame, float pixel_scale) {
    drafts_prepared_ = slow_in_a_row_ > 0;
    if (drafts_prepared_) drafter_.prepare();
    if (frame == frame_ && pixel_scale == pixel_scale_) return false;
    frame_ = frame;
    pixel_scale_ = pixel_scale;
    draft_.reset();
    tried_ = false;
    restart(kRestSeconds);
    return true;
}

void LivePicture::restart(double delay_seconds) {
    complete_ = false;
    work_done_ = 0;
    spent_ms_ = 0;
    refine_at_ = glfwGetTime() + delay_seconds;
}

void LivePicture::prepare_retry() {
    // The pause doubles, so a model that never fits does not keep the viewer busy.
    restart(std::ldexp(0.5, failures_in_a_row_++));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void LivePicture::try_full_picture() {
    if (complete_ || std::exchange(tried_, true) || slow_in_a_row_ >= kSlowAttempts) return;
    while (!complete_ && spent_ms_ < kSlowPictureMs) refine();
    if (spent_ms_ >= kSlowPictureMs) ++slow_in_a_row_;
}

Frame LivePicture::background() const {
    if (complete_) return {glm::ivec2(0), frame_.theme};
    Frame empty{frame_.size, frame_.theme};
    for (const Pane& pane : frame_.panes)
        empty.panes.push_back({.left = pane.left, .size = pane.size, .at_top = pane.at_top});
    return empty;
}

void LivePicture::show(glm::ivec2 corner) {
    if (complete_) return renderer_.show(corner);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    try {
        if (!draft_) draft_ = drafter_.draft(frame_);
        renderer_.draw_draft(*draft_, pixel_scale_, corner);
    } catch (...) {
        draft_ = Frame{frame_.size, frame_.theme};
        prepare_retry();
        throw;
    }
}

bool LivePicture::hides_cells() const {
    if (complete_ || (!tried_ && slow_in_a_row_ < kSlowAttempts)) return false;
    return std::ranges::any_of(frame_.panes, [](const Pane& pane) {
        return std::ranges::any_of(pane.sketches, [](const SketchLayer& layer) { return layer.draft != nullptr; });
    });
}

double LivePicture::seconds_until_refining() const {
    return complete_ ? kInfinity : std::max(refine_at_ - glfwGetTime(), 0.0);
}

bool LivePicture::refine() {
    const Stopwatch watch;
    try {
        complete_ = renderer_.draw_slice(frame_, pixel_scale_, work_done_, slice_work_);
    } catch (...) {
        prepare_retry();
        throw;
    }
    wait_for_gl();
    const double milliseconds = watch.milliseconds();
    work_done_ += slice_work_;
    spent_ms_ += milliseconds;
    // The last slice may have been nearly empty, so its speed says nothing.
    const double growth = std::clamp(kSliceMs / milliseconds, 0.25, complete_ ? 1.0 : 2.0);
    constexpr std::uint64_t kLeastSliceWork = 2048;
    slice_work_ = std::max(static_cast<std::uint64_t>(static_cast<double>(slice_work_) * growth), kLeastSliceWork);
    if (!complete_) return false;

    failures_in_a_row_ = 0;
    draft_.reset();
    if (spent_ms_ < kFastPictureMs) slow_in_a_row_ = 0;
    return true;
}

void LivePicture::finish() {
    while (!complete_) refine();
}

}  // namespace cleave
