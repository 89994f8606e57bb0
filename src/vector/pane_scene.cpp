#include "vector/pane_scene.hpp"

#include "frame/fading.hpp"
#include "vector/adjacency.hpp"
#include "vector/gather.hpp"
#include "vector/layer_facets.hpp"

namespace cleave::vectors {
namespace {

// A line drawing's facets reach this many pixels beyond the pane, so that its sides do not become borders.
constexpr double kLineDrawingMargin = 2;

std::vector<ModelLayer> drawn_layers(const Pane& pane, bool line_drawing) {
    std::vector<ModelLayer> layers;
    for (ModelLayer layer : pane.models) {
        if (line_drawing) {
            if (!layer.writes_depth()) continue;
            layer.depth = DepthUse::tested;
            layer.paint = Paint::plain;
            layer.colour = Colour(255);
            layer.opacity = 1;
        } else if (layer.depth == DepthUse::x_ray) {
            ModelLayer& ghost = layers.emplace_back(layer);
            ghost.opacity = kXRayOpacity;
            ghost.wireframe = false;
            ghost.cut_edges = false;
            layer.depth = DepthUse::overlay;
        }
        layers.push_back(std::move(layer));
    }
    return layers;
}

std::vector<Facet> without_overpainted(std::vector<Facet> facets, Progress& progress) {
    if (std::ranges::none_of(facets, &Facet::opaque)) return facets;
    const FacetScene stack = stacked_in_order(facets);
    return gather<Facet>(facets.size(), progress, [&](std::uint32_t id, std::vector<Facet>& kept) {
        if (shows(stack, {stack[id], [&](std::uint32_t other) { return other > id && stack[other].opaque(); }}))
            kept.push_back(facets[id]);
    });
}

std::vector<Facet> pane_facets(std::span<const ModelLayer> layers, const Projection& projection, bool line_drawing,
                               Progress& progress) {
    std::vector<Facet> facets;
    for (std::size_t number = 0; number < layers.size(); ++number) {
        Progress unmeasured(&progress, 0, 0);
        std::vector<Facet> own =
            layer_facets(layers[number], static_cast<std::uint16_t>(number), projection, unmeasured);
        if (layers[number].depth == DepthUse::painted) own = without_overpainted(std::move(own), unmeasured);
        facets.insert(facets.end(), own.begin(), own.end());
    }
    // Each copy would be tested against all the others.
    if (line_drawing) remove_copies(facets);
    return facets;
}

}  // namespace

PaneScene::PaneScene(const Pane& pane, bool line_drawing, Progress& progress)
    : layers_(drawn_layers(pane, line_drawing)),
      projection_(pane, line_drawing ? kLineDrawingMargin : 0),
      scene_(pane_facets(layers_, projection_, line_drawing, progress), projection_.scale()) {
    if (line_drawing) return;
    std::vector<Facet> shown = gather<Facet>(scene_.size(), progress, [&](std::uint32_t id, std::vector<Facet>& kept) {
        const auto covers = [&](std::uint32_t other) {
            return other < id ? hides(other) : other > id && scene_[other].opaque();
        };
        if (is_untested(id) || shows(scene_, subject(id, covers))) kept.push_back(scene_[id]);
    });
    if (shown.size() < scene_.size()) scene_ = FacetScene(std::move(shown), projection_.scale());
}

Range PaneScene::facets_of(std::uint16_t layer) const {
    const auto found = std::ranges::equal_range(scene_.facets(), layer, {}, &Facet::layer);
    return {static_cast<std::uint32_t>(found.begin() - scene_.facets().begin()),
            static_cast<std::uint32_t>(found.size())};
}

bool PaneScene::hides(std::uint32_t id) const {
    return scene_[id].opaque() || layers_[scene_[id].layer].writes_depth();
}

bool PaneScene::is_untested(std::uint32_t id) const {
    const DepthUse depth = layers_[scene_[id].layer].depth;
    return depth == DepthUse::painted || depth == DepthUse::x_ray;
}

Subject PaneScene::subject(std::uint32_t id, FacetFilter covered_by) const {
    return {scene_[id], std::move(covered_by), id + 1, layers_[scene_[id].layer].depth == DepthUse::overlay};
}

FacetScene stacked_in_order(std::span<const Facet> facets) {
    std::vector<Facet> stack(facets.begin(), facets.end());
    double level = 0;
    for (std::size_t i = 0; i < stack.size(); ++i) {
        if (i > 0 && !same_triangle(stack[i - 1], stack[i])) ++level;
        for (glm::dvec3& corner : stack[i].corners) corner.z = level;
        stack[i].slope = glm::dvec2(0);
    }
    return {std::move(stack), {}};
}

}  // namespace cleave::vectors
