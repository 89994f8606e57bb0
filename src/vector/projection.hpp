// Takes what a pane shows into screen space.
#pragma once

#include "frame/frame.hpp"
#include "paint/screen.hpp"
#include "vector/facet.hpp"

namespace cleave::vectors {

class Projection {
public:
    // What lies more than `margin` pixels outside the pane is clipped away, as is what the near, far and section planes
    // cut off.
    Projection(const Pane& pane, double margin);

    Projection without_section() const;
    const DepthScale& scale() const { return scale_; }

    // Appends the facets of a convex polygon. They take all but their place from `facet`.
    void add_facets(std::span<const glm::dvec3> polygon, Facet facet, std::vector<Facet>& facets) const;
    // As in the renderer, a sketch's lines go on beyond the far plane, and a model's edges do not.
    enum class Far : bool { clips, ignored };
    std::optional<ScreenSegment> segment(const glm::dvec3& from, const glm::dvec3& to,
                                         Far far_plane = Far::clips) const;
    // Returns the part of a segment that lies within the margin.
    std::optional<ScreenSegment> clipped(const ScreenSegment& segment) const;

    // Whether a point of a surface with that normal is seen from behind.
    bool faces_away(const glm::dvec3& point, const glm::dvec3& normal) const;
    glm::dvec3 view_direction(const glm::dvec3& direction) const { return view_axes_ * direction; }
    // The distance in front of the eye of a point in screen space.
    double depth(const glm::dvec3& point) const;
    glm::dvec3 unproject(const glm::dvec3& point) const;

private:
    glm::dvec3 to_screen(const glm::dvec3& view) const;
    // A point is kept where these are not negative.
    glm::dvec3 heights(const glm::dvec3& point) const;
    glm::dvec4 insets(const glm::dvec3& screen_point) const;

    Camera camera_;
    Screen screen_;
    glm::dmat3 view_axes_;
    glm::dvec4 section_;
    double margin_;
    double pixels_per_unit_;  // at a depth of 1
    DepthScale scale_;
};

}  // namespace cleave::vectors
