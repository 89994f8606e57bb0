#include "vector/layer_facets.hpp"

#include "vector/flat_colours.hpp"
#include "vector/gather.hpp"

namespace cleave::vectors {
namespace {

// Returns the entries of the layer's list that are drawn. A triangle that several cells list is drawn once.
std::vector<std::uint32_t> drawn_entries(const ModelLayer& layer) {
    std::vector<std::uint32_t> entries;
    std::vector<bool> met(layer.surface().size());
    for (const Range range : layer.ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) {
            if (!met[layer.triangle_at(entry)]) entries.push_back(entry);
            met[layer.triangle_at(entry)] = true;
        }
    }
    return entries;
}

}  // namespace

glm::dmat4 instance_transform(const ModelLayer& layer, std::uint32_t instance) {
    return layer.instances ? layer.transform * glm::dmat4((*layer.instances)[instance]) : layer.transform;
}

std::vector<Facet> layer_facets(const ModelLayer& layer, std::uint16_t number, const Projection& projection,
                                Progress& progress) {
    const Surface surface = layer.surface();
    const FlatColours colours(layer);
    const std::vector<std::uint32_t> entries = drawn_entries(layer);
    const std::size_t copies = layer.instances ? layer.instances->size() : 1;
    std::vector<Facet> facets = gather<Facet>(entries.size() * copies, progress, [&](std::uint32_t i, auto& found) {
        const std::uint32_t entry = entries[i % entries.size()];
        Facet facet{.triangle = layer.triangle_at(entry),
                    .instance = static_cast<std::uint32_t>(i / entries.size()),
                    .layer = number};
        const glm::dmat4 transform = instance_transform(layer, facet.instance);
        const auto placed = [&](const glm::dvec3& point) { return glm::dvec3(transform * glm::dvec4(point, 1)); };
        const Triangle corners = surface.corners(facet.triangle);
        const glm::dvec3 facing = glm::dmat3(transform) * surface.facing(facet.triangle);
        facet.back_face = projection.faces_away(placed(corners[0]), facing);
        if ((facet.back_face && !layer.back_faces) || facing == glm::dvec3(0)) return;
        facet.normal = projection.view_direction(glm::normalize(facet.back_face ? -facing : facing));

        const std::size_t first = found.size();
        projection.add_facets(std::array{placed(corners[0]), placed(corners[1]), placed(corners[2])}, facet, found);
        if (found.size() == first) return;
        std::vector<ColouredPolygon> coloured_parts = colours.coloured_parts(entry);
        if (coloured_parts.size() == 1) {
            for (std::size_t j = first; j < found.size(); ++j) found[j].colour = coloured_parts[0].colour;
            return;
        }
        found.resize(first);
        for (ColouredPolygon& part : coloured_parts) {
            for (glm::dvec3& point : part.polygon) point = placed(point);
            facet.colour = part.colour;
            projection.add_facets(part.polygon, facet, found);
        }
    });
    // The renderer draws glass after what is solid.
    if (layer.depth != DepthUse::painted) std::ranges::stable_partition(facets, &Facet::opaque);
    return facets;
}

}  // namespace cleave::vectors
