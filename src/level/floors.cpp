#include "level/floors.hpp"

#include <algorithm>
#include <cmath>

#include "cleave/mesh/surface.hpp"

namespace cleave {

glm::vec3 random_point_on(const Triangle& triangle, Random& random) {
    const glm::vec3 on_edge = glm::mix(triangle[1], triangle[2], random.unit());
    return glm::mix(triangle[0], on_edge, std::sqrt(random.unit()));
}

Floors::Floors(const Model& model, UpAxis up) : mesh_(model.mesh) {
    // The cosine of ten degrees.
    constexpr double kFlatCosine = 0.985;
    const auto in_bulk = [&](glm::vec3 corner) { return glm::clamp(corner, model.bulk.min, model.bulk.max) == corner; };
    const Surface surface(mesh_);
    for (TriangleId id = 0; id < surface.size(); ++id) {
        const Triangle corners = surface.corners(id);
        // A vast ground plane would take every sample, and put them all far from anything.
        if (!std::ranges::all_of(corners, in_bulk)) continue;
        const glm::dvec3 normal = area_normal(corners) / 2.0;
        const double own_area = glm::length(normal);
        const double from_above = normal[axis_of(up)];
        surface_area_ += own_area;
        if (-from_above > kFloorCosine * own_area) underside_area_ -= from_above;
        if (from_above <= kFloorCosine * own_area) continue;
        if (from_above > kFlatCosine * own_area) flat_area_ += from_above;
        height_sum_ += from_above * centroid(corners)[axis_of(up)];
        floors_.push_back(id);
        running_area_.push_back(area() + from_above);
    }
}

glm::vec3 Floors::random_point(Random& random) const {
    const auto chosen = std::ranges::lower_bound(running_area_, area() * random.unit());
    return random_point_on(Surface(mesh_).corners(floors_[chosen - running_area_.begin()]), random);
}

}  // namespace cleave
