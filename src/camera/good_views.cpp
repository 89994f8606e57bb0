#include "camera/good_views.hpp"

#include <algorithm>

#include "camera/cameras.hpp"

namespace cleave {

std::optional<Camera> standing_on_floor(const Probe& probe, float eye_height, const Ray& ray, bool through_back_faces,
                                        Camera like) {
    constexpr int kHeadings = 48;
    Sight sight = through_back_faces ? probe.first_front_face(ray.origin, ray.direction) : Sight{};
    if (!sight.hit()) sight = probe.look(ray.origin, ray.direction);
    if (!sight.hit()) return std::nullopt;
    // The hit may be on a wall, so step back from it and drop to the floor.
    const glm::vec3 before = sight.point - ray.direction * (eye_height / 3);
    const Sight below = probe.look(before, -probe.up());
    const glm::vec3 floor = below.hit() ? below.point : before;
    like.eye = floor + probe.up() * std::min(eye_height, probe.look_from_surface(floor, probe.up()).distance * 0.8F);

    float longest = -1;
    for (int i = 0; i < kHeadings; ++i) {
        const glm::vec3 heading = probe.heading(static_cast<float>(i) / kHeadings);
        const Sight wall = probe.look(like.eye, heading);
        // A ray that hits nothing looks into empty space, so it scores zero.
        const float view = wall.hit() ? wall.distance : 0;
        if (view <= longest) continue;
        longest = view;
        like.target = like.eye + glm::dvec3(heading) * (kTargetEyeHeights * eye_height);
    }
    return like;
}

Camera with_clear_view(const PreparedTree& prepared, Camera camera, const Box& box) {
    constexpr int kDirections = 64;
    const double distance = glm::distance(camera.eye, camera.target);
    const double reach = box.diagonal() / 2;
    std::vector<glm::dvec3> directions{-camera.ahead()};
    Random random(1);
    while (directions.size() < kDirections) directions.emplace_back(random.direction());
    std::ranges::stable_sort(directions, {}, [ahead = camera.ahead()](glm::dvec3 way) { return glm::dot(way, ahead); });
    const auto free = std::ranges::find_if(directions, [&](glm::dvec3 way) {
        return !prepared.queries->hit(
            {camera.target + way * distance, -way, static_cast<float>(std::max(distance - reach, 0.0))});
    });
    if (free != directions.end()) camera.eye = camera.target + *free * distance;
    return camera;
}

}  // namespace cleave
