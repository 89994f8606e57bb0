#include "workspaces/common/drawn_space.hpp"

#include <algorithm>

namespace cleave {

std::vector<Plane> drawn_space(const Pane& pane, Workbench& bench, const Settings& settings) {
    std::vector<Plane> planes;
    if (pane.section) planes.push_back(*pane.section);
    const bool isolated = settings.workspace == Workspace::tree && settings.isolate && !settings.select.empty();
    const Shared<Tree> tree = isolated ? bench.tree(settings) : nullptr;
    if (!tree) return planes;

    const Box& box = tree->nodes()[tree->follow(settings.select)].box;
    // The box is enlarged slightly, because a floor may lie exactly in one of its faces.
    const auto margin = static_cast<float>(box.diagonal() * 1e-3);
    for (int axis = 0; axis < 3; ++axis) {
        glm::vec3 normal(0);
        normal[axis] = 1;
        planes.push_back({normal, margin - box.min[axis]});
        planes.push_back({-normal, margin + box.max[axis]});
    }
    return planes;
}

Ray clipped(Ray ray, std::span<const Plane> planes) {
    float start = 0;
    float end = ray.max_distance;
    for (const Plane& plane : planes) {
        const float height = plane.distance(ray.origin);
        const float rise = glm::dot(plane.normal, ray.direction);
        if (rise > 0) start = std::max(start, -height / rise);
        if (rise < 0) end = std::min(end, -height / rise);
        if (rise == 0 && height < 0) end = -1;
    }
    return start <= end ? Ray{ray.at(start), ray.direction, end - start} : Ray{ray.origin, ray.direction, 0};
}

}  // namespace cleave
