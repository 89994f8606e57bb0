#include "vector/projection.hpp"

#include <glm/matrix.hpp>

#include "cleave/geometry/clip_where.hpp"

namespace cleave::vectors {
namespace {

const glm::dvec4 kNoSection(0, 0, 0, 1);

}  // namespace

Projection::Projection(const Pane& pane, double margin)
    : camera_(pane.camera),
      screen_(pane.camera, {.size = pane.size}),
      view_axes_(pane.camera.view()),
      section_(pane.section ? glm::dvec4(pane.section->normal, pane.section->offset) : kNoSection),
      margin_(margin),
      pixels_per_unit_(pane.size.y / (2 * pane.camera.half_height_at(1))) {
    if (!camera_.orthographic) scale_ = {pixels_per_unit_, 1 / camera_.near_distance};
}

Projection Projection::without_section() const {
    Projection whole = *this;
    whole.section_ = kNoSection;
    return whole;
}

glm::dvec3 Projection::to_screen(const glm::dvec3& view) const {
    // Rounding may leave a clipped point slightly in front of the near plane.
    const glm::dvec3 point = screen_.view_to_screen({view.x, view.y, std::max(view.z, camera_.near_distance)});
    return {point.x + 0.5, point.y + 0.5,
            camera_.orthographic ? (camera_.near_distance - point.z) * pixels_per_unit_ : point.z};
}

double Projection::depth(const glm::dvec3& point) const {
    return camera_.orthographic ? camera_.near_distance - point.z / pixels_per_unit_ : 1 / point.z;
}

glm::dvec3 Projection::unproject(const glm::dvec3& point) const {
    const glm::dvec2 place = glm::dvec2(point) / glm::dvec2(screen_.size()) * 2.0 - 1.0;
    return camera_.point_at({place.x, -place.y}, depth(point));
}

bool Projection::faces_away(const glm::dvec3& point, const glm::dvec3& normal) const {
    return glm::dot(normal, (camera_.orthographic ? camera_.target : point) - camera_.eye) >= 0;
}

glm::dvec3 Projection::heights(const glm::dvec3& point) const {
    const double ahead = screen_.to_view(point).z;
    return {glm::dot(section_, glm::dvec4(point, 1)), ahead - camera_.near_distance, camera_.far_distance - ahead};
}

glm::dvec4 Projection::insets(const glm::dvec3& screen_point) const {
    return glm::dvec4(glm::dvec2(screen_point), glm::dvec2(screen_.size()) - glm::dvec2(screen_point)) + margin_;
}

void Projection::add_facets(std::span<const glm::dvec3> polygon, Facet facet, std::vector<Facet>& facets) const {
    Polygon outline(polygon.begin(), polygon.end());
    for (int i = 0; i < 3; ++i) clip_where(outline, [&](const glm::dvec3& point) { return heights(point)[i]; });
    for (glm::dvec3& point : outline) point = to_screen(screen_.to_view(point));
    for (int i = 0; i < 4; ++i) clip_where(outline, [&](const glm::dvec3& point) { return insets(point)[i]; });
    for (std::size_t i = 2; i < outline.size(); ++i) {
        facet.place(outline[0], outline[i - 1], outline[i]);
        facets.push_back(facet);
    }
}

std::optional<ScreenSegment> Projection::segment(const glm::dvec3& from, const glm::dvec3& to, Far far_plane) const {
    const glm::dvec3 at_start = heights(from);
    const glm::dvec3 at_end = heights(to);
    Interval kept;
    for (int i = 0; i < (far_plane == Far::clips ? 3 : 2); ++i) kept.keep_where(at_start[i], at_end[i]);
    if (kept.empty()) return std::nullopt;
    const auto end = [&](double along) { return to_screen(screen_.to_view(glm::mix(from, to, along))); };
    return clipped({end(kept.from), end(kept.to)});
}

std::optional<ScreenSegment> Projection::clipped(const ScreenSegment& segment) const {
    const glm::dvec4 at_start = insets(segment.from);
    const glm::dvec4 at_end = insets(segment.to);
    Interval kept;
    for (int i = 0; i < 4; ++i) kept.keep_where(at_start[i], at_end[i]);
    return kept.empty() ? std::nullopt : std::optional(segment.part(kept));
}

}  // namespace cleave::vectors
