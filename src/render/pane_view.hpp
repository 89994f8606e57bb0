#pragma once

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "render/program.hpp"
#include "scene/frame.hpp"

namespace cleave {

// A pane's camera for the shaders. View space is scaled to a depth of about 1, so that any model's size suits floats.
class PaneView {
public:
    PaneView(const Pane& pane, float pixel_scale) : viewport_(pane.size), pixel_scale_(pixel_scale) {
        Camera scaled = pane.camera;
        const double unit = scaled.far_distance - scaled.near_distance;
        scaled.eye /= unit;
        scaled.target /= unit;
        scaled.near_distance /= unit;
        scaled.far_distance /= unit;
        to_view_ = glm::scale(glm::dmat4(1), glm::dvec3(1 / unit)) * pane.camera.view();
        projection_ = scaled.projection();
        depths_ = {scaled.near_distance, scaled.far_distance};
        if (pane.section) {
            const glm::dvec4 plane(pane.section->normal, pane.section->offset);
            section_ = plane * glm::inverse(pane.camera.view()) * glm::dvec4(1, 1, 1, 1 / unit);
        }
    }

    bool sectioned() const { return section_ != glm::vec4(0, 0, 0, 1); }

    void apply(const Program& program, const glm::dmat4& transform) const {
        program.set("to_view", glm::mat4(to_view_ * transform));
        program.set("projection", projection_);
        program.set("section", section_);
        program.set("depths", depths_);
        program.set("viewport", viewport_);
        program.set("pixel_scale", pixel_scale_);
    }

private:
    glm::dmat4 to_view_{1};
    glm::mat4 projection_{1};
    glm::vec4 section_{0, 0, 0, 1};
    glm::vec2 depths_{0};
    glm::vec2 viewport_;
    float pixel_scale_;
};

}  // namespace cleave
