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

}  // namespace cleave
