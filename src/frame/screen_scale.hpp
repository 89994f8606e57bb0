#pragma once

#include <optional>

#include "frame/frame.hpp"

namespace cleave {

// How large things look in a pane, for choosing how much detail to draw.
//
// A model that is seen whole gets one scale for all of its parts, in coarse steps. Turning it then changes no choice,
// so nothing flickers or has to be worked out again. From closer up, the scale follows the distance from the eye.
class ScreenScale {
public:
    // `placement` moves, turns and evenly scales the model, whose bounds are given. All boxes are in the model's space.
    ScreenScale(const Pane& pane, const Box& bounds, const glm::dmat4& placement = glm::dmat4(1));

    // At the box's nearest point. It is infinite if the eye is in the box.
    float pixels_per_unit(const Box& box) const;
    float diagonal_pixels(const Box& box) const;
    bool out_of_view(const Box& box) const;
    // The diagonal in pixels below which a cell's lines merge into a blur.
    float least_readable_pixels() const { return indoors_ ? 16 : 6; }

    bool operator==(const ScreenScale&) const = default;

private:
    float pixels_per_unit_;  // at a distance of 1 from the eye or, if there is none, everywhere
    std::optional<glm::vec3> eye_;
    std::optional<std::array<Plane, 6>> frustum_;
    bool indoors_;
};

// The most boxes that a thinned sketch has, whatever the tree.
inline constexpr std::size_t kMostBoxes = 30'000;
// So few boxes are quick to draw and rarely crowd each other, so none is left out.
inline constexpr std::size_t kFewBoxes = 4000;

// Drops the boxes that are out of view, and keeps only a sample of those that are too small to read: one in each
// region of a readable size. Returns true if it dropped any that are in view.
bool thin_boxes(std::vector<Stroke>& boxes, const ScreenScale& scale);

}  // namespace cleave
