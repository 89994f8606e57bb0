#include "scene/pictures/culling_picture.hpp"

#include "scene/cameras.hpp"
#include "scene/pictures/panes.hpp"

namespace cleave {
namespace {

// Culls, and sketches each node at which the traversal ended.
Culled cull_and_sketch(const Tree& tree, const Camera& camera, Theme theme, Sketch& sketch) {
    const std::vector<Box>& boxes = tree.outline().boxes;
    return tree.cull(camera.frustum(), [&](NodeId node, Containment containment) {
        if (containment == Containment::crossing && !tree.is_leaf(node)) return;
        sketch.boxes.push_back(containment_stroke(boxes[node], containment, theme));
    });
}

}  // namespace

std::vector<Pane> CullingPicture::panes(const Settings& settings) {
    const Model& model = *bench_.model();
    auto [own, outside] = twin_panes(model, settings);
    own.camera = culling_camera(model, settings, own.camera.aspect);
    own.section = std::nullopt;
    own.title = settings.frozen.eye ? "Camera, frozen" : "Camera";
    outside.camera = observer_camera(model, settings, outside.camera.aspect);
    outside.title = "Observer";

    const Shared<Tree> tree = bench_.tree(settings);
    Sketch cells;
    std::vector<Range> kept;
    if (tree) {
        kept = settings.cull ? cull_and_sketch(*tree, own.camera, settings.theme, cells).ranges
                             : std::vector{tree->entries(0)};
    }
    ModelLayer seen = orderer_.shown_layer(settings, own.camera.viewpoint(), tree, std::move(kept));
    if (auto legend = colourer_.apply(seen, bench_, settings)) own.legends.push_back(std::move(*legend));
    own.models.push_back(seen);

    // An order is for the camera's eye, so the observer needs the depth buffer.
    seen.depth = DepthUse::tested;
    ModelLayer ghost = highlight(mesh_layer(bench_, settings), palette_of(settings.theme).faint, DepthUse::overlay);
    ghost.opacity = 0.13F;
    ghost.wireframe = false;
    // The ghost is the whole model: over what is kept, it hardly shows.
    outside.models = {std::move(seen), std::move(ghost)};
    if (settings.cells != Cells::none) {
        outside.sketches.push_back({.sketch = share(std::move(cells)), .hidden_opacity = 0.25F, .fade = true});
        outside.legends.push_back(containment_legend(settings.theme));
    }
    outside.sketches.push_back(frustum_layer(own.camera, settings.theme));
    return {std::move(own), std::move(outside)};
}

}  // namespace cleave
