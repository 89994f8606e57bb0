#include "level/probe.hpp"

#include <algorithm>

namespace cleave {
namespace {

// A ray gives up after passing through this many back faces.
constexpr int kMostFacesPassed = 32;

// Returns a distance that clears the surface at `point`, whatever the rounding.
float surface_gap(const Model& model, glm::vec3 point) {
    // About a hundred roundings of a float, which a point that is interpolated across a large floor may be off by.
    constexpr double kRounding = 1e-5;
    return static_cast<float>((glm::length(glm::dvec3(point)) + model.bulk.diagonal()) * kRounding);
}

}  // namespace

Probe::Probe(const PreparedTree& prepared, UpAxis up) : model_(*prepared.tree->model()), queries_(*prepared.queries) {
    up_[axis_of(up)] = 1;
}

glm::vec3 Probe::heading(float turns) const {
    const float angle = 2 * std::numbers::pi_v<float> * turns;
    const glm::vec3 across(1, 0, 0);
    return across * std::cos(angle) + glm::cross(up_, across) * std::sin(angle);
}

Sight Probe::look(glm::vec3 from, glm::vec3 direction, float reach) const {
    const std::optional<Hit> hit = queries_.hit({from, direction, reach});
    if (!hit) return {};
    const glm::vec3 normal = glm::normalize(Surface(model_.mesh).facing(hit->triangle));
    return {hit->distance, hit->point, normal, glm::dot(normal, direction) > 0, hit->triangle};
}

Sight Probe::look_from_surface(glm::vec3 point, glm::vec3 direction) const {
    return look(point + direction * surface_gap(model_, point), direction);
}

Sight Probe::first_front_face(glm::vec3 point, glm::vec3 direction) const {
    Sight sight = look_from_surface(point, direction);
    for (int passed = 0; sight.back && passed < kMostFacesPassed; ++passed)
        sight = look_from_surface(sight.point, direction);
    return sight;
}

Surroundings Probe::look_around(glm::vec3 from) const {
    // Rays along the axes would graze the walls of most levels.
    constexpr float kOffset = 0.3F;
    Surroundings around;
    constexpr std::size_t kRays = around.sights.size();
    std::array<float, kRays> distances{};
    for (std::size_t ray = 0; ray < kRays; ++ray) {
        const Sight& sight = around.sights[ray] = look(from, heading((static_cast<float>(ray) + kOffset) / kRays));
        distances[ray] = sight.distance;
        if (sight.back) around.backs += 1.0F / kRays;
        if (sight.hit() && std::abs(height_of(sight.normal)) < kFloorCosine) around.walls += 1.0F / kRays;
    }
    std::ranges::sort(distances);
    around.nearest = distances[0];
    around.median = distances[kRays / 2];
    return around;
}

Ray past_back_faces(const PreparedTree& prepared, Ray ray) {
    const Model& model = *prepared.tree->model();
    for (int passed = 0; passed < kMostFacesPassed; ++passed) {
        const std::optional<Hit> hit = prepared.queries->hit(ray);
        if (!hit || glm::dot(Surface(model.mesh).facing(hit->triangle), glm::dvec3(ray.direction)) <= 0) break;
        const float gap = surface_gap(model, hit->point);
        ray = {hit->point + ray.direction * gap, ray.direction, std::max(ray.max_distance - hit->distance - gap, 0.0F)};
    }
    return ray;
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
    const Triangle corners = Surface(mesh_).corners(floors_[chosen - running_area_.begin()]);
    const glm::vec3 on_edge = glm::mix(corners[1], corners[2], random.unit());
    return glm::mix(corners[0], on_edge, std::sqrt(random.unit()));
}

}  // namespace cleave
