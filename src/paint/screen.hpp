// Projects points from a mesh's space to a picture's pixels.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "paint/judge.hpp"

namespace cleave {

// In screen space, x runs right and y runs down, in pixels, with pixel centres at whole numbers from 0. A point's z is
// its depth key, which interpolates linearly on the screen: 1 / depth in perspective, or the depth itself in an
// orthographic view.
class Screen {
public:
    Screen(const Camera& camera, const JudgeSettings& judging);

    glm::ivec2 size() const { return size_; }

    // Transforms to view space, where x is right, y is up and z is the depth in front of the eye.
    glm::dvec3 to_view(glm::dvec3 point) const { return (point - eye_) * axes_; }

    glm::dvec3 view_to_screen(glm::dvec3 view) const {
        // Snapping to a subpixel grid reunites vertices that clipping rounded differently.
        constexpr double kStepsInPixel = 0x1p20;
        const double key = orthographic_ ? view.z : 1 / view.z;
        const glm::dvec2 steps = (center_ + glm::dvec2(view) * scale_ * (orthographic_ ? 1 : key)) * kStepsInPixel;
        return {std::rint(steps.x) / kStepsInPixel, std::rint(steps.y) / kStepsInPixel, key};
    }

    double depth(double key) const { return orthographic_ ? key : 1 / key; }

    // Returns the outcode: one bit for each of the near, far and section planes that clips the point. `view` must be
    // to_view(point).
    std::uint8_t outcode(glm::dvec3 point, glm::dvec3 view) const {
        const bool sectioned = section_ && glm::dot(glm::dvec3(section_->normal), point) + section_->offset < 0;
        return static_cast<std::uint8_t>((view.z < near_ ? 1 : 0) | (view.z > far_ ? 2 : 0) | (sectioned ? 4 : 0));
    }

    // Clips the triangle by those planes and projects it. The result may extend beyond the picture.
    Polygon outline(const Triangle& triangle) const;

private:
    glm::ivec2 size_;
    glm::dvec3 eye_;
    glm::dmat3 axes_;
    glm::dvec2 center_;
    glm::dvec2 scale_;
    float near_;
    float far_;
    bool orthographic_;
    std::optional<Plane> section_;
};

}  // namespace cleave
