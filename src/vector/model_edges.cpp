#include "vector/model_edges.hpp"

#include "frame/lighting.hpp"
#include "frame/palette.hpp"
#include "vector/gather.hpp"
#include "vector/hidden_lines.hpp"
#include "vector/layer_facets.hpp"

namespace cleave::vectors {
namespace {

// Bit i is set if the edge from corner i to the next is drawn; see Pieces::cut_edges.
unsigned drawn_edges(const Surface& surface, TriangleId id, EdgeKind kind) {
    const unsigned marks = surface.pieces() != nullptr ? surface.pieces()->cut_edges[id] : 0;
    return (kind == EdgeKind::cut ? marks : ~marks >> 3) & 7U;
}

// Edges fade on tiny triangles as in shaders/model.frag, but in a few steps, so that they need only a few pens.
float size_opacity(const Facet& facet, const EdgePen& pen) {
    constexpr double kFullHeight = 6;
    constexpr double kSteps = 3;
    const double longest = std::max({facet.edge(0).length(), facet.edge(1).length(), facet.edge(2).length()});
    const double height = facet.edge_on ? 0 : cross(facet.edge(0).run(), facet.edge(1).run()) / longest;
    const double strength = std::round(glm::smoothstep(0.0, kFullHeight, height) * kSteps) / kSteps;
    return glm::mix(pen.tiny_opacity, 1.0F, static_cast<float>(strength));
}

Colour colour_on(const Facet& facet, const EdgePen& pen) {
    if (!pen.contrasts) return pen.colour;
    return nearest_colour({cut_colour(unit_colour(pen.colour), unit_colour(facet.colour)), 1});
}

}  // namespace

std::vector<PenStroke> model_edges(const PaneScene& pane, std::uint16_t layer, EdgeKind kind, const EdgePen& pen,
                                   Progress& progress) {
    const ModelLayer& model = pane.layers()[layer];
    const Surface surface = model.surface();
    const Range range = pane.facets_of(layer);
    const auto facets = std::span(pane.scene().facets()).subspan(range.first, range.count);
    std::optional<FacetScene> stack;
    if (model.depth == DepthUse::painted) stack = stacked_in_order(facets);
    const FacetScene& scene = stack ? *stack : pane.scene();
    const FacetFilter is_opaque = [&](std::uint32_t id) { return scene[id].opaque(); };
    const FacetFilter is_glass = [&](std::uint32_t id) { return !scene[id].opaque() && (stack || pane.hides(id)); };
    const bool has_glass = !std::ranges::all_of(scene.facets(), &Facet::opaque);

    const auto found =
        gather<TracedStroke>(facets.size(), progress, [&](std::uint32_t i, std::vector<TracedStroke>& edges) {
            const Facet& facet = facets[i];
            if (i > 0 && same_triangle(facets[i - 1], facet)) return;
            const float alpha = unit_colour(facet.colour).a;
            const Colour colour = colour_on(facet, pen);
            const auto add = [&](const ScreenSegment& part, bool behind_glass) {
                const float opacity = size_opacity(facet, pen) * alpha * (behind_glass ? 1 - std::min(alpha, 0.7F) : 1);
                if (part.length() > 0)
                    edges.push_back({{part.from, part.to, faded(colour, opacity), pen.width}, behind_glass});
            };
            const glm::dmat4 transform = instance_transform(model, facet.instance);
            const Triangle corners = surface.corners(facet.triangle);
            for (int edge = 0; edge < 3; ++edge) {
                if ((drawn_edges(surface, facet.triangle, kind) >> edge & 1U) == 0) continue;
                std::optional<ScreenSegment> whole = pane.projection().segment(
                    transform * glm::dvec4(corners[edge], 1), transform * glm::dvec4(corners[(edge + 1) % 3], 1));
                if (!whole) continue;
                if (stack) whole->from.z = whole->to.z = scene[i].corners[0].z;
                for (const Interval open : visible_parts(scene, *whole, is_opaque)) {
                    const ScreenSegment part = whole->part(open);
                    const auto clear = has_glass ? visible_parts(scene, part, is_glass) : std::vector<Interval>{{0, 1}};
                    for (const Interval interval : clear) add(part.part(interval), false);
                    for (const Interval interval : other_parts(clear)) add(part.part(interval), true);
                }
            }
        });

    SortedStrokes sorted(found);
    Progress unmeasured(&progress, 0, 0);
    remove_overlaps(std::array{&sorted.visible, &sorted.hidden}, unmeasured);
    sorted.visible.insert(sorted.visible.end(), sorted.hidden.begin(), sorted.hidden.end());
    return std::move(sorted.visible);
}

}  // namespace cleave::vectors
