#pragma once

#include <optional>

#include "render/renderer.hpp"
#include "workspaces/common/drafter.hpp"

namespace cleave {

// Keeps the picture live however slow the driver is. Where the full picture is quick to draw, it is always shown.
// Elsewhere a draft is shown while the frame changes. Once it rests, the full picture is drawn in short slices, between
// which the viewer handles input, and then replaces the draft.
//
// The functions that draw throw Error if that fails. The picture is then tried again after a pause.
class LivePicture {
public:
    explicit LivePicture(Workbench& bench) : drafter_(bench) {}

    // Call this whenever the pictures have been asked for a frame. Returns true if it differs from the last.
    bool set_frame(const Frame& frame, float pixel_scale);

    // True if the driver has proved slow since the last set_frame(), which starts the work that drafts need.
    bool needs_frame() const { return slow_in_a_row_ > 0 && !drafts_prepared_; }

    // Draws the full picture offscreen, unless recent ones were too slow. It gives up if this one is too.
    void try_full_picture();
    // Returns the frame without the contents of its panes, or an empty one if show() needs no background.
    Frame background() const;
    void draw_background(const Frame& background, glm::ivec2 corner) { renderer_.draw_background(background, corner); }
    // Draws the full picture or else a draft into the window, over its background.
    void show(glm::ivec2 corner);

    // True while a draft is shown that lacks cells which the legend does not know to be missing.
    bool hides_cells() const;

    // Returns infinity if the full picture is complete.
    double seconds_until_refining() const;
    // Draws the next slice of the full picture. Returns true if that completes it.
    bool refine();
    // Draws the rest of the full picture.
    void finish();

private:
    void restart(double delay_seconds);
    void prepare_retry();

    Renderer renderer_;
    Drafter drafter_;
    Frame frame_;
    float pixel_scale_ = 1;
    std::optional<Frame> draft_;

    // The progress of this frame's full picture.
    bool complete_ = true;
    bool tried_ = false;
    std::uint64_t work_done_ = 0;
    double spent_ms_ = 0;
    double refine_at_ = 0;

    std::uint64_t slice_work_ = 16384;  // adapts to the driver's speed
    int slow_in_a_row_ = 0;
    bool drafts_prepared_ = false;
    int failures_in_a_row_ = 0;
};

}  // namespace cleave
