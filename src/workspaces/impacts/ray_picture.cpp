#include "workspaces/impacts/ray_picture.hpp"

#include <fmt/format.h>

#include "workspaces/common/model_layer.hpp"
#include "workspaces/impacts/volley.hpp"

namespace cleave {
namespace {

// Each role has a line width or a mark of its own, as well as a colour.
Sketch sketch_step_nodes(const RaySteps& ray, std::uint32_t step, const Palette& palette) {
    const NodeTable& nodes = ray.tree->nodes();
    const RayStep& at = ray.steps[step];
    Sketch sketch;
    for (const NodeId node : at.rejected) {
        const Box& box = nodes[node].box;
        sketch.box(box, faded(palette.back, 0.7F), 1);
        // Two of its diagonals cross it out.
        sketch.line(box.min, box.max, faded(palette.back, 0.7F), 1);
        sketch.line({box.max.x, box.min.y, box.min.z}, {box.min.x, box.max.y, box.max.z}, faded(palette.back, 0.7F), 1);
    }
    for (const NodeId node : ray.waiting(step)) sketch.box(nodes[node].box, palette.front, 2);
    if (at.node != kNoNode) {
        sketch.box(nodes[at.node].box, palette.selection, 3.5F);
        sketch.fill(nodes[at.node].box, faded(palette.selection, 0.04F));
    }
    return sketch;
}

// The part of the ray that a hit has cut off stays as a faint line.
Sketch sketch_shortened_ray(const RaySteps& ray, const std::optional<Hit>& hit, const Palette& palette) {
    const glm::vec3 far_end = ray.ray.at(distance_past(*ray.tree->model(), ray.ray));
    const glm::vec3 end = hit ? hit->point : far_end;
    Sketch sketch;
    sketch.dot(ray.ray.origin, palette.ink, 8);
    sketch.line(ray.ray.origin, end, palette.ink, 2);
    if (hit) {
        sketch.line(end, far_end, faded(palette.ink, 0.25F), 1);
        sketch.dot(end, palette.wrong, 9);
    }
    return sketch;
}

}  // namespace

void draw_ray_step(Pane& pane, const RaySteps& ray, std::uint32_t step, const ModelLayer& hull,
                   const Palette& palette) {
    const RayStep& at = ray.steps[step];
    pane.title = fmt::format("One ray in the {}: step {} of {}", ray.tree->type().noun, step, ray.last());
    pane.caption = ray.sentence(step);
    pane.sketches.push_back(
        {.sketch = share(sketch_step_nodes(ray, step, palette)), .hidden_opacity = 0.5F, .transform = hull.transform});
    pane.sketches.push_back({.sketch = share(sketch_shortened_ray(ray, at.hit, palette)),
                             .hidden_opacity = 0.5F,
                             .transform = hull.transform,
                             .name = "ray"});

    // The last step sums up the search, with every triangle that was tested.
    std::vector<TriangleId> tested = at.tested;
    if (step == ray.last()) {
        for (const RayStep& past : ray.steps) tested.insert(tested.end(), past.tested.begin(), past.tested.end());
    }
    pane.models.push_back(marked_triangles(hull, share(std::move(tested)), palette.tested));
    if (at.hit) pane.models.push_back(marked_triangles(hull, share(std::vector{at.hit->triangle}), palette.wrong));
    pane.legends.push_back({.swatches = {{palette.selection, "entered"},
                                         {palette.front, "on the stack"},
                                         {palette.back, "rejected"},
                                         {palette.tested, "tested"},
                                         {palette.wrong, "nearest hit"}}});
}

ModelLayer marked_triangles(ModelLayer hull, const Shared<std::vector<TriangleId>>& triangles, Colour colour) {
    hull.wireframe = true;
    hull.list = triangles;
    hull.ranges = {{0, static_cast<std::uint32_t>(triangles->size())}};
    return highlight(std::move(hull), colour, DepthUse::x_ray);
}

}  // namespace cleave
