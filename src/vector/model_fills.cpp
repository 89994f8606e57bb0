// Any order paints the right picture if each fill first loses the parts that earlier ones cover, which is what a depth
// buffer does. So translucent fills keep the renderer's order, and painted ones are not cut at all. Opaque fills lose
// what later ones cover too. They then tile the picture, and their seams can be closed from underneath.
#include "vector/model_fills.hpp"

#include "vector/adjacency.hpp"
#include "vector/gather.hpp"
#include "vector/outlines.hpp"
#include "vector/shading.hpp"

namespace cleave::vectors {
namespace {

// Neighbouring facets that look the same, and so become one fill. They are counted from the layer's first.
using Face = std::vector<std::uint32_t>;

// The first `tile_count` facets may be joined in any order. Each of the others can join only the face just before it.
std::vector<Face> find_faces(std::span<const Facet> facets, std::span<const VectorFill> paints,
                             std::size_t tile_count) {
    const std::vector<std::uint32_t> across = neighbours(facets);
    const auto neighbours_of = [&](std::uint32_t i) { return std::span(across).subspan(i * 3, 3); };
    const auto look_alike = [&](std::uint32_t a, std::uint32_t b) {
        return !paints[a].gradient && !paints[b].gradient && paints[a].colour == paints[b].colour;
    };
    std::vector<Face> faces;
    std::vector<std::size_t> face_of(facets.size(), kNoFacet);
    const auto add_to_last_face = [&](std::uint32_t i) {
        face_of[i] = faces.size() - 1;
        faces.back().push_back(i);
    };
    for (std::uint32_t i = 0; i < facets.size(); ++i) {
        if (face_of[i] != kNoFacet) continue;
        const auto is_in_last_face = [&](std::uint32_t other) {
            return other < i && face_of[other] == faces.size() - 1 && look_alike(i, other);
        };
        if (std::ranges::none_of(neighbours_of(i), is_in_last_face)) faces.emplace_back();
        add_to_last_face(i);
        for (std::size_t next = 0; i < tile_count && next < faces.back().size(); ++next) {
            for (const std::uint32_t other : neighbours_of(faces.back()[next])) {
                if (other < tile_count && face_of[other] == kNoFacet && look_alike(i, other)) add_to_last_face(other);
            }
        }
    }
    return faces;
}

}  // namespace

VectorGroup model_fills(const PaneScene& pane, std::uint16_t layer, Progress& progress) {
    const Range range = pane.facets_of(layer);
    const auto facets = std::span(pane.scene().facets()).subspan(range.first, range.count);
    const bool untested = !facets.empty() && pane.is_untested(range.first);
    const auto tile_count =
        static_cast<std::uint32_t>(untested ? 0 : std::ranges::find_if_not(facets, &Facet::opaque) - facets.begin());
    Progress unmeasured(&progress, 0, 0);
    const auto paints = gather<VectorFill>(facets.size(), unmeasured, [&](std::uint32_t i, auto& found) {
        found.push_back(shaded_fill(facets[i], pane.layers()[layer], pane.projection()));
    });

    const auto parts_of = [&](std::uint32_t i) {
        if (untested) return std::vector<Polygon>{Polygon(facets[i].corners.begin(), facets[i].corners.end())};
        const std::uint32_t id = range.first + i;
        const std::uint32_t end = range.first + std::max(i, tile_count);
        const auto covers = [&](std::uint32_t other) { return other < end && other != id && pane.hides(other); };
        return uncovered_parts(pane.scene(), pane.subject(id, covers));
    };
    const auto fills_of = [&](std::span<const Face> faces, Progress& step) {
        return gather<VectorFill>(faces.size(), step, [&](std::uint32_t face, std::vector<VectorFill>& found) {
            std::vector<Polygon> parts;
            for (const std::uint32_t i : faces[face]) std::ranges::move(parts_of(i), std::back_inserter(parts));
            const auto add = [&](std::vector<Polyline> rings) {
                VectorFill fill = paints[faces[face].front()];
                fill.rings = std::move(rings);
                if (!fill.rings.empty() && fill.colour.a > 0) found.push_back(std::move(fill));
            };
            std::vector<Polyline> rings = merged_outline(parts);
            if (!untested || rings.size() <= 1) return add(std::move(rings));
            // Programs read a draw order's SVG as plain polygons, which cannot have holes.
            for (const Polygon& part : parts) add(merged_outline({&part, 1}));
        });
    };
    const std::vector<Face> faces = find_faces(facets, paints, tile_count);
    const auto others = std::ranges::partition_point(faces, [&](const Face& face) { return face[0] < tile_count; });
    return {.tiles = fills_of({faces.begin(), others}, progress), .fills = fills_of({others, faces.end()}, unmeasured)};
}

}  // namespace cleave::vectors
