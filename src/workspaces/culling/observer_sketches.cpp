#include "workspaces/culling/observer_sketches.hpp"

#include <algorithm>

#include "workspaces/common/frustum_sketches.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave {
namespace {

glm::dvec3 heading_of(const CameraRow& camera) { return glm::normalize(camera.target - camera.eye); }

// Among cameras that stand by themselves, a few are close to the next by chance.
bool is_walk(const Model& model, const CameraPath& path) {
    std::size_t steps = 0;
    for (std::size_t i = 1; i < path.size(); ++i) steps += is_next_step(model, path[i - 1], path[i]) ? 1 : 0;
    return 2 * steps >= path.size();
}

}  // namespace

std::vector<Plane> planes_around_rooms(const Model& model, const Settings& settings, glm::dvec3 eye) {
    // The margin keeps the eye, and lines along the floor, from being cut by rounding.
    const double margin = eye_height(model, settings) * 0.05;
    std::vector<glm::dvec3> points = workspace_cameras(model, settings).outline();
    points.push_back(eye);
    std::vector<Plane> planes;
    for (int i = 0; i < 27; ++i) {
        const glm::dvec3 inward(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
        if (inward == glm::dvec3(0)) continue;
        const glm::dvec3 normal = glm::normalize(inward);
        const auto along = [&](glm::dvec3 point) { return glm::dot(normal, point); };
        planes.push_back({normal, static_cast<float>(margin - along(std::ranges::min(points, {}, along)))});
    }
    return planes;
}

SketchLayer observed_frustum(const Model& model, const Settings& settings, const Camera& camera) {
    if (!shows_rooms(model, settings)) return frustum_layer(camera, settings);

    const std::vector<Plane> rooms = planes_around_rooms(model, settings, camera.eye);
    const Colour ink = palette_of(settings.theme).ink;
    Sketch sketch;
    const auto slice = [&](glm::dvec2 from, glm::dvec2 to, float width) {
        Polygon polygon{camera.point_at(from, camera.near_distance), camera.point_at(from, camera.far_distance),
                        camera.point_at(to, camera.far_distance), camera.point_at(to, camera.near_distance)};
        for (const Plane& plane : rooms) clip(polygon, plane);
        if (polygon.size() >= 3) sketch.outline(polygon, ink, width);
    };
    if (settings.vantage == Vantage::inside) {
        // Floors and the cut take most of a player's frustum, so its section at eye level says more than its sides.
        slice({-1, 0}, {1, 0}, 2);
        Camera tip = camera;
        tip.far_distance = std::clamp<double>(eye_height(model, settings), camera.near_distance, camera.far_distance);
        sketch.frustum(tip, ink);
    } else {
        for (const double side : {-1.0, 1.0}) {
            slice({side, -1}, {side, 1}, 1.5F);
            slice({-1, side}, {1, side}, 1.5F);
        }
        sketch.dot(camera.eye, ink, 9);
    }
    return {.sketch = share(std::move(sketch)), .hidden_opacity = 0.4F, .uncut = true, .name = "frustum"};
}

bool is_next_step(const Model& model, const CameraRow& from, const CameraRow& to) {
    constexpr double kLongestStepInDiagonals = 0.06;
    constexpr double kCosineOfWidestTurn = 0.5;
    return glm::distance(from.eye, to.eye) <= model.bulk.diagonal() * kLongestStepInDiagonals &&
           glm::dot(heading_of(from), heading_of(to)) >= kCosineOfWidestTurn;
}

Sketch sketch_path(const Shared<Model>& model, const Shared<CameraPath>& path, const Theme& theme,
                   Progress& /*progress*/) {
    constexpr double kHeadingInDiagonals = 0.012;
    const Colour colour = palette_of(theme).selection;
    const bool walk = is_walk(*model, *path);
    Sketch sketch;
    for (std::size_t i = 0; i < path->size(); ++i) {
        const CameraRow& camera = (*path)[i];
        const glm::dvec3 eye = model->from_file(camera.eye);
        if (walk && i > 0 && is_next_step(*model, (*path)[i - 1], camera)) {
            sketch.line(model->from_file((*path)[i - 1].eye), eye, colour, 2.5F);
        } else {
            sketch.dot(eye, colour, 5);
            sketch.line(eye, eye + heading_of(camera) * (model->bulk.diagonal() * kHeadingInDiagonals), colour, 1.2F);
        }
    }
    return sketch;
}

}  // namespace cleave
