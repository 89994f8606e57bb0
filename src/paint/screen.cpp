#include "paint/screen.hpp"

namespace cleave {

Screen::Screen(const Camera& camera, const JudgeSettings& judging)
    : size_(glm::max(judging.size, 0)),
      eye_(camera.eye),
      axes_(camera.right(), camera.above(), camera.ahead()),
      center_((glm::dvec2(size_) - 1.0) / 2.0),
      scale_(glm::dvec2(size_.x / camera.aspect, -size_.y) / (2 * camera.half_height_at(1))),
      near_(static_cast<float>(camera.near_distance)),
      far_(static_cast<float>(camera.far_distance)),
      orthographic_(camera.orthographic),
      section_(judging.section) {}

Polygon Screen::outline(const Triangle& triangle) const {
    Polygon polygon = polygon_of(triangle);
    if (section_) clip(polygon, *section_);
    for (glm::dvec3& point : polygon) point = to_view(point);
    clip(polygon, Plane{{0, 0, 1}, -near_});
    clip(polygon, Plane{{0, 0, -1}, far_});
    for (glm::dvec3& point : polygon) point = view_to_screen(point);
    return polygon;
}

}  // namespace cleave
