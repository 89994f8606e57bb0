#pragma once

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "frame/frame.hpp"
#include "render/program.hpp"

namespace cleave {

enum class Quality : std::uint8_t {
    draft,  // with plain lines
    full,
    multisampled,
};

// A pane's camera as shader uniforms. View space is scaled so that the depth range is 1 long, which keeps models of any
// size within the range of a float.
class PaneView {
public:
    PaneView(const Pane& pane, float pixel_scale, Quality quality)
        : viewport_(pane.size), pixel_scale_(pixel_scale), quality_(quality), indoors_(pane.indoors) {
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

    bool draft() const { return quality_ == Quality::draft; }
    bool multisampled() const { return quality_ == Quality::multisampled; }
    bool indoors() const { return indoors_; }
    bool sectioned() const { return section_ != kNoSection; }

    PaneView without_section() const {
        PaneView whole = *this;
        whole.section_ = kNoSection;
        return whole;
    }

    void apply(const Program& program, const glm::dmat4& transform) const {
        program.set("to_view", glm::mat4(to_view_ * transform));
        program.set("projection", projection_);
        program.set("section", section_);
        program.set("depths", depths_);
        program.set("viewport", viewport_);
        program.set("pixel_scale", pixel_scale_);
    }

private:
    static inline const glm::vec4 kNoSection{0, 0, 0, 1};

    glm::dmat4 to_view_{1};
    glm::mat4 projection_{1};
    glm::vec4 section_ = kNoSection;
    glm::vec2 depths_{0};
    glm::vec2 viewport_;
    float pixel_scale_;
    Quality quality_;
    bool indoors_;
};

}  // namespace cleave
