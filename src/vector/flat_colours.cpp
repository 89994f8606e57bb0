#include "vector/flat_colours.hpp"

#include <algorithm>
#include <bit>

#include "cleave/geometry/clip_where.hpp"
#include "cleave/octree/octree.hpp"
#include "frame/palette.hpp"

namespace cleave::vectors {
namespace {

// Appends the parts of the polygon that lie in each of the regions under the one given.
void add_cell_parts(const CellColours& cells, const CellColours::Region& region, const Box& cell, Polygon polygon,
                    std::vector<ColouredPolygon>& coloured_parts) {
    if (region.child_mask == 0) return coloured_parts.push_back({std::move(polygon), region.colour});
    const glm::dvec3 middle = glm::dvec3(cell.center()) - glm::dvec3(cells.box.size()) * CellColours::kFaceOffset;
    for (unsigned octant = 0; octant < 8; ++octant) {
        Polygon part = polygon;
        for (int axis = 0; axis < 3; ++axis) {
            const double side = (octant >> axis & 1U) != 0 ? 1 : -1;
            clip_where(part, [&](const glm::dvec3& point) { return (point[axis] - middle[axis]) * side; });
        }
        if (part.size() < 3) continue;
        if ((region.child_mask >> octant & 1U) == 0) {
            coloured_parts.push_back({std::move(part), region.colour});
            continue;
        }
        const std::uint32_t child = region.first_child + std::popcount(region.child_mask & ((1U << octant) - 1));
        add_cell_parts(cells, cells.regions[child], octant_cell(cell, octant), std::move(part), coloured_parts);
    }
}

// Returns where in a texture, from 0 to 1, a coordinate falls.
float wrapped(float coordinate, TextureWrap wrap) {
    if (wrap == TextureWrap::clamp) return glm::clamp(coordinate, 0.0F, 1.0F);
    return wrap == TextureWrap::mirror ? 1 - std::abs(glm::mod(coordinate, 2.0F) - 1) : glm::fract(coordinate);
}

}  // namespace

// Averages four samples, at the centroid and toward each vertex, to smooth out fine detail in a texture.
glm::vec4 FlatColours::material_colour(TriangleId id) const {
    const Surface surface = layer_.surface();
    const Mesh& mesh = *layer_.mesh;
    const TriangleId source = surface.source(id);
    const Material& material = mesh.materials[mesh.triangle_materials[source]];
    const Image* texture = material.texture && layer_.textures ? &(*layer_.textures)[*material.texture] : nullptr;
    const glm::uvec3 vertices = mesh.triangles[source];
    const Triangle corners = surface.corners(id);
    const glm::vec3 middle = centroid(corners);

    glm::vec3 sum(0);
    for (const glm::vec3 toward : {middle, corners[0], corners[1], corners[2]}) {
        const glm::vec3 weights = barycentric(Surface(mesh).corners(source), (middle + toward) / 2.0F);
        glm::vec3 sample = mesh.colours.empty() ? glm::vec3(1) : interpolate(mesh.colours, vertices, weights);
        if (texture != nullptr && !mesh.uvs.empty()) {
            const glm::vec2 uv = interpolate(mesh.uvs, vertices, weights);
            const glm::vec2 from_top(wrapped(uv.x, material.wrap_u), wrapped(1 - uv.y, material.wrap_v));
            const glm::ivec2 texel(from_top * glm::vec2(texture->size));
            const glm::ivec2 within = glm::clamp(texel, glm::ivec2(0), texture->size - 1);
            sample *= glm::vec3(unit_colour(texture->at(within.x, within.y)));
        }
        sum += sample;
    }
    return {tints_[mesh.triangle_materials[source]] * sum / 4.0F, material.opacity};
}

std::vector<ColouredPolygon> FlatColours::coloured_parts(std::uint32_t entry) const {
    const TriangleId id = layer_.triangle_at(entry);
    Polygon whole = polygon_of(layer_.surface().corners(id));
    std::vector<ColouredPolygon> found;
    const auto paint_whole = [&](Colour colour) { found.push_back({std::move(whole), colour}); };
    switch (layer_.paint) {
        case Paint::material: paint_whole(nearest_colour(material_colour(id))); break;
        case Paint::plain: paint_whole(layer_.colour); break;
        case Paint::by_triangle: paint_whole((*layer_.triangle_colours)[id]); break;
        case Paint::by_order:
            paint_whole(viridis((static_cast<float>(entry) + 0.5F) / static_cast<float>(layer_.list_size())));
            break;
        case Paint::by_cell: {
            const CellColours& cells = *layer_.cell_colours;
            add_cell_parts(cells, cells.regions[0], cells.box, whole, found);
            const auto differ = [](const ColouredPolygon& a, const ColouredPolygon& b) { return a.colour != b.colour; };
            if (!found.empty() && std::ranges::adjacent_find(found, differ) == found.end())
                found = {{std::move(whole), found[0].colour}};
            break;
        }
    }
    for (ColouredPolygon& patch : found)
        patch.colour = nearest_colour(unit_colour(patch.colour) * glm::vec4(1, 1, 1, layer_.opacity));
    return found;
}

}  // namespace cleave::vectors
