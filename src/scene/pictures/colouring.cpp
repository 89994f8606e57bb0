#include "scene/pictures/colouring.hpp"

#include <algorithm>

#include "scene/figures.hpp"
#include "scene/pictures/model_layer.hpp"

namespace cleave {
namespace {

// Turns a node into its colour.
class NodeShader {
public:
    NodeShader(const Tree& tree, Colouring colouring) : tree_(tree), colouring_(colouring) {
        for (NodeId node = 0; node < tree.node_count(); ++node) most_ = std::max(most_, amount(node));
    }

    Colour operator()(NodeId node) const {
        if (colouring_ == Colouring::leaf) return distinct_colour(node);
        return viridis(static_cast<float>(amount(node)) / static_cast<float>(most_));
    }

    Legend legend() const {
        if (colouring_ != Colouring::leaf) {
            return {colouring_ == Colouring::depth ? "surface depth" : "triangles in node", "0", count_text(most_)};
        }
        return {
            .swatches = {{distinct_colour(1), ""}, {distinct_colour(2), ""}, {distinct_colour(3), "a colour a node"}}};
    }

private:
    std::uint32_t amount(NodeId node) const {
        if (colouring_ == Colouring::depth) return tree_.outline().depths[node];
        return tree_.is_leaf(node) ? tree_.triangles(node) : tree_.own_entries(node).count;
    }

    const Tree& tree_;
    Colouring colouring_;
    std::uint32_t most_ = 1;
};

Colourer::NodeColours colour_places(const Shared<Tree>& tree, const Colouring& colouring, Progress& /*progress*/) {
    const NodeShader shader(*tree, colouring);
    Colourer::NodeColours colours{shader.legend(), {tree->octree()->root}};
    for (const OctreeNode& node : tree->octree()->nodes) {
        const auto id = static_cast<NodeId>(colours.places.regions.size());
        colours.places.regions.push_back({node.first_child, node.child_mask, shader(id)});
    }
    return colours;
}

Colourer::NodeColours colour_triangles(const Shared<Tree>& tree, const Colouring& colouring,
                                       const Shared<Pieces>& pieces, Progress& /*progress*/) {
    const NodeShader shader(*tree, colouring);
    const Surface own = tree->surface();
    const Surface drawn = pieces ? Surface(tree->mesh(), *pieces) : Surface(tree->mesh());
    std::vector<Colour> by_own(own.size());
    for (NodeId node = 0; node < tree->node_count(); ++node) {
        const Range range = tree->own_entries(node);
        const Colour colour = shader(node);
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) by_own[tree->triangle_at(entry)] = colour;
    }
    if (own == drawn) return {shader.legend(), {}, std::move(by_own)};

    // Cut another way, a triangle takes the colour of one of its pieces.
    std::vector<Colour> by_source(tree->mesh().triangles.size());
    for (TriangleId id = 0; id < own.size(); ++id) by_source[own.source(id)] = by_own[id];
    std::vector<Colour> by_drawn(drawn.size());
    for (TriangleId id = 0; id < drawn.size(); ++id) by_drawn[id] = by_source[drawn.source(id)];
    return {shader.legend(), {}, std::move(by_drawn)};
}

Colour place_colour(const PlaceColours& places, glm::vec3 point) {
    Box cell = places.box;
    const PlaceColours::Region* region = places.regions.data();
    while (true) {
        const glm::uvec3 high(glm::greaterThanEqual(point, cell.center()));
        const unsigned octant = high.x | high.y << 1 | high.z << 2;
        if ((region->child_mask >> octant & 1U) == 0) return region->colour;
        region = &places.regions[region->first_child + std::popcount(region->child_mask & ((1U << octant) - 1))];
        cell = octant_cell(cell, octant);
    }
}

// Near the triangle's corners and at its middle, which evens out a texture's grain.
glm::vec4 material_colour(const ModelLayer& layer, const Surface& surface, TriangleId id) {
    const Mesh& mesh = *layer.mesh;
    const TriangleId source = surface.source(id);
    const Material& material = mesh.materials[mesh.triangle_materials[source]];
    const Image* texture = material.texture && layer.textures ? &(*layer.textures)[*material.texture] : nullptr;
    const glm::uvec3 vertices = mesh.triangles[source];
    const Triangle corners = surface.corners(id);
    const glm::vec3 middle = centroid(corners);

    glm::vec3 sum(0);
    for (const glm::vec3 toward : {middle, corners[0], corners[1], corners[2]}) {
        const glm::vec3 weights = barycentric(Surface(mesh).corners(source), (middle + toward) / 2.0F);
        const auto blend = [&](const auto& values) {
            return values[vertices.x] * weights.x + values[vertices.y] * weights.y + values[vertices.z] * weights.z;
        };
        glm::vec3 sample = mesh.colours.empty() ? glm::vec3(1) : blend(mesh.colours);
        if (texture != nullptr && !mesh.uvs.empty()) {
            const glm::ivec2 texel(glm::fract(blend(mesh.uvs) * glm::vec2(1, -1)) * glm::vec2(texture->size));
            const glm::ivec2 within = glm::clamp(texel, glm::ivec2(0), texture->size - 1);
            sample *= glm::vec3(unit_colour(texture->at(within.x, within.y)));
        }
        sum += sample;
    }
    return {material.colour * sum / 4.0F, material.opacity};
}

}  // namespace

Colourer::Colourer(Jobs& jobs)
    : by_place_(jobs, "Colouring", Pace::awaited, colour_places),
      by_triangle_(jobs, "Colouring", Pace::awaited, colour_triangles) {}

std::optional<Legend> Colourer::apply(ModelLayer& layer, Workbench& bench, const Settings& settings) {
    const Colouring colouring = settings.colour;
    if (colouring == Colouring::order) {
        layer.paint = Paint::by_order;
        return Legend{"painted", "first", "last"};
    }
    const bool by_node = colouring == Colouring::leaf || colouring == Colouring::depth || colouring == Colouring::count;
    const Shared<Tree> tree = by_node ? bench.tree(settings) : nullptr;
    if (!tree) return std::nullopt;

    // A triangle that lies in several cells shows each one's colour where it lies in it.
    const bool shared = tree->octree() != nullptr && tree->octree()->settings.straddle != Straddle::enclose;
    const Shared<NodeColours> colours =
        shared ? by_place_.latest(tree, colouring) : by_triangle_.current(tree, colouring, layer.pieces);
    if (!colours) return std::nullopt;
    layer.paint = shared ? Paint::by_place : Paint::by_triangle;
    layer.place_colours = share_part(colours, colours->places);
    layer.triangle_colours = share_part(colours, colours->triangles);
    return colours->legend;
}

std::vector<glm::vec4> flat_colours(const ModelLayer& layer) {
    const Surface surface = surface_of(layer);
    std::vector<glm::vec4> colours(surface.size());
    const std::size_t count = layer.list ? layer.list->size() : surface.size();
    for (std::size_t entry = 0; entry < count; ++entry) {
        const TriangleId id = layer.list ? (*layer.list)[entry] : static_cast<TriangleId>(entry);
        glm::vec4& colour = colours[id];
        switch (layer.paint) {
            case Paint::material: colour = material_colour(layer, surface, id); break;
            case Paint::plain: colour = unit_colour(layer.colour); break;
            case Paint::by_triangle: colour = unit_colour((*layer.triangle_colours)[id]); break;
            case Paint::by_place:
                colour = unit_colour(place_colour(*layer.place_colours, centroid(surface.corners(id))));
                break;
            case Paint::by_order:
                colour = unit_colour(viridis((static_cast<float>(entry) + 0.5F) / static_cast<float>(count)));
                break;
        }
        colour.a *= layer.opacity;
    }
    return colours;
}

}  // namespace cleave
