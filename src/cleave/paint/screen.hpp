// From a mesh's space to a picture's pixels.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "cleave/paint/judge.hpp"

namespace cleave {

// On the screen, x runs rightward and y downward in pixels, with pixels' centres at whole numbers from 0. A point's z
// is its depth key: a function of depth that is linear across the picture of a plane.
class Screen {
public:
    Screen(const Camera& camera, const Judging& judging);

    glm::ivec2 size() const { return size_; }

    // To x right, y up and z the depth ahead of the eye.
    glm::dvec3 to_view(glm::dvec3 point) const { return (point - eye_) * axes_; }

    glm::dvec3 view_to_screen(glm::dvec3 view) const {
        // Corners that clipping rounded in two ways meet again on this grid.
        constexpr double kStepsInPixel = 0x1p20;
        const double key = orthographic_ ? view.z : 1 / view.z;
        const glm::dvec2 steps = (center_ + glm::dvec2(view) * scale_ * (orthographic_ ? 1 : key)) * kStepsInPixel;
        return {std::rint(steps.x) / kStepsInPixel, std::rint(steps.y) / kStepsInPixel, key};
    }

    double depth(double key) const { return orthographic_ ? key : 1 / key; }

    // A bit for each of the near, far and section planes that cuts the point away. `view` is to_view(point).
    std::uint8_t cut_by(glm::dvec3 point, glm::dvec3 view) const {
        const bool sectioned = section_ && glm::dot(glm::dvec3(section_->normal), point) + section_->offset < 0;
        return static_cast<std::uint8_t>((view.z < near_ ? 1 : 0) | (view.z > far_ ? 2 : 0) | (sectioned ? 4 : 0));
    }

    // What those planes leave of the triangle, on the screen. It may reach beyond the picture.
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
