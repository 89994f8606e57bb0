#include "render/vertices.hpp"

#include <bit>
#include <cstddef>

#include "frame/palette.hpp"
#include "render/textures.hpp"

namespace cleave {
namespace {

struct Vertex {
    glm::vec3 position;
    Colour colour;
    glm::vec2 uv;
    std::uint32_t normal;  // ten bits for each of x, y and z
    // From the lowest bit: the texture layer plus one (12 bits), the wrap modes of u and v and the alpha mode (2 bits
    // each), the alpha cutoff (8 bits) and the triangle's Pieces::cut_edges (6 bits).
    std::uint32_t material_bits;
};
constexpr int kCutEdgesShift = 26;

std::uint32_t unit_byte(float value) { return nearest_colour(glm::vec4(value)).x; }

std::uint32_t packed_normal(glm::vec3 normal) {
    const glm::uvec3 bits = glm::uvec3(glm::ivec3(glm::clamp(normal, -1.0F, 1.0F) * 511.0F)) & 1023U;
    return bits.x | bits.y << 10 | bits.z << 20;
}

class VertexMaker {
public:
    explicit VertexMaker(const ModelLayer& layer)
        : surface_(layer.surface()),
          mesh_(*layer.mesh),
          cut_(cut_attributes(surface_)),
          material_colours_(material_colours(mesh_)),
          colours_(layer.paint == Paint::by_triangle ? layer.triangle_colours.get() : nullptr) {
        const TextureLayers layers = texture_layers(mesh_);
        for (std::size_t i = 0; i < mesh_.materials.size(); ++i) {
            const Material& material = mesh_.materials[i];
            const auto bits = [](auto mode) { return static_cast<std::uint32_t>(mode); };
            material_bits_.push_back((layers.of_material[i] ? *layers.of_material[i] + 1 : 0) |
                                     bits(material.wrap_u) << 12 | bits(material.wrap_v) << 14 |
                                     bits(material.alpha_mode) << 16 | unit_byte(material.alpha_cutoff) << 18);
        }
    }

    // Returns what a vertex takes from its triangle: a colour, or the number of a material.
    std::uint32_t paint_of(TriangleId id) const {
        return colours_ != nullptr ? std::bit_cast<std::uint32_t>((*colours_)[id])
                                   : mesh_.triangle_materials[surface_.source(id)];
    }

    Vertex operator()(std::uint32_t index, std::uint32_t paint) const {
        const std::size_t own = mesh_.positions.size();
        const auto attribute = [&](const auto& of_mesh, const auto& of_cuts, auto missing) {
            return of_mesh.empty() ? missing : index < own ? of_mesh[index] : of_cuts[index - own];
        };
        Vertex vertex{surface_.position(index), std::bit_cast<Colour>(paint),
                      attribute(mesh_.uvs, cut_.uvs, glm::vec2(0)),
                      packed_normal(attribute(mesh_.normals, cut_.normals, glm::vec3(0))), 0};
        if (colours_ != nullptr) return vertex;
        const Material& material = mesh_.materials[paint];
        const glm::vec3 colour = material_colours_[paint] * attribute(mesh_.colours, cut_.colours, glm::vec3(1));
        vertex.colour = nearest_colour({colour, material.opacity});
        vertex.material_bits = material_bits_[paint];
        return vertex;
    }

private:
    Surface surface_;
    const Mesh& mesh_;
    CutAttributes cut_;
    std::vector<glm::vec3> material_colours_;
    const std::vector<Colour>* colours_;
    std::vector<std::uint32_t> material_bits_;  // for each material
};

std::vector<std::uint32_t> glass_entries(const ModelLayer& layer) {
    const Mesh& mesh = *layer.mesh;
    std::vector<bool> is_glass;
    is_glass.reserve(mesh.materials.size());
    for (const Material& material : mesh.materials)
        is_glass.push_back(unit_byte(material.opacity) < 255 || material.alpha_mode == AlphaMode::blend);
    std::vector<std::uint32_t> entries;
    if (std::ranges::find(is_glass, true) == is_glass.end()) return entries;
    const Surface surface = layer.surface();
    for (std::uint32_t entry = 0; entry < layer.list_size(); ++entry) {
        if (is_glass[mesh.triangle_materials[surface.source(layer.triangle_at(entry))]]) entries.push_back(entry);
    }
    return entries;
}

template <class CornersOf>
ListedTriangles upload_list(const ModelLayer& layer, std::optional<GlObject> vertices, const CornersOf& corners_of) {
    const std::uint32_t count = layer.list_size();
    std::vector<std::uint32_t> glass = glass_entries(layer);
    std::vector<glm::uvec3> indices(count + glass.size());
    for (std::uint32_t entry = 0; entry < count; ++entry) indices[entry] = corners_of(entry);
    for (std::size_t i = 0; i < glass.size(); ++i) indices[count + i] = indices[glass[i]];
    return {std::move(vertices), upload_buffer(GL_ELEMENT_ARRAY_BUFFER, indices), count, std::move(glass)};
}

}  // namespace

void use_vertices(const GlObject& buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    set_vertex_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    set_vertex_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, colour));
    set_vertex_attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    set_vertex_attribute(3, 4, GL_INT_2_10_10_10_REV, sizeof(Vertex), offsetof(Vertex, normal));
    glEnableVertexAttribArray(4);
    glVertexAttribIPointer(4, 1, GL_UNSIGNED_INT, sizeof(Vertex), buffer_offset(offsetof(Vertex, material_bits)));
}

MaterialFeatures material_features(const Mesh& mesh) {
    MaterialFeatures features;
    for (const Material& material : mesh.materials) {
        if (!material.texture && !material.alpha_texture) continue;
        features.textured = true;
        features.wraps |= material.wrap_u != TextureWrap::repeat || material.wrap_v != TextureWrap::repeat;
        features.cut_outs |= material.alpha_mode == AlphaMode::mask;
    }
    return features;
}

SharedVertices upload_shared_vertices(const ModelLayer& layer) {
    // The copies of one vertex form a linked list, which starts at the vertex's own index.
    constexpr std::uint32_t kUnused = ~0U;
    constexpr std::uint32_t kLast = kUnused - 1;
    // Searching all the copies would take quadratic time at the hub of a fan whose triangles all differ.
    constexpr int kMostCopiesSearched = 8;
    struct Copy {
        std::uint32_t paint = 0;
        std::uint32_t next = kUnused;
    };
    const Surface surface = layer.surface();
    const VertexMaker make(layer);
    std::vector<Vertex> vertices(surface.vertex_count());
    std::vector<Copy> copies(vertices.size());
    const auto painted = [&](std::uint32_t index, std::uint32_t paint) {
        if (copies[index].next == kUnused) {
            copies[index] = {paint, kLast};
            vertices[index] = make(index, paint);
        }
        std::uint32_t copy = index;
        for (int i = 0; i < kMostCopiesSearched && copy != kLast; ++i, copy = copies[copy].next) {
            if (copies[copy].paint == paint) return copy;
        }
        copy = static_cast<std::uint32_t>(vertices.size());
        copies.push_back({paint, std::exchange(copies[index].next, copy)});
        vertices.push_back(make(index, paint));
        return copy;
    };

    std::vector<glm::uvec3> triangles(surface.triangles().begin(), surface.triangles().end());
    for (TriangleId id = 0; id < triangles.size(); ++id) {
        const std::uint32_t paint = make.paint_of(id);
        for (int corner = 0; corner < 3; ++corner) triangles[id][corner] = painted(triangles[id][corner], paint);
    }
    const bool repeated = vertices.size() > surface.vertex_count();
    return {upload_buffer(GL_ARRAY_BUFFER, vertices), repeated ? std::move(triangles) : std::vector<glm::uvec3>()};
}

ListedTriangles upload_indices(const ModelLayer& layer, const SharedVertices& vertices) {
    const std::span<const glm::uvec3> triangles =
        vertices.triangles.empty() ? layer.surface().triangles() : vertices.triangles;
    return upload_list(layer, std::nullopt, [&](std::uint32_t entry) { return triangles[layer.triangle_at(entry)]; });
}

ListedTriangles upload_separate_triangles(const ModelLayer& layer) {
    const Surface surface = layer.surface();
    const VertexMaker make(layer);
    std::vector<Vertex> vertices;
    vertices.reserve(std::size_t{layer.list_size()} * 3);
    for (std::uint32_t entry = 0; entry < layer.list_size(); ++entry) {
        const TriangleId id = layer.triangle_at(entry);
        const std::uint32_t cuts = surface.pieces() != nullptr ? surface.pieces()->cut_edges[id] : 0;
        for (int corner = 0; corner < 3; ++corner) {
            vertices.push_back(make(surface.triangles()[id][corner], make.paint_of(id)));
            vertices.back().material_bits |= cuts << kCutEdgesShift;
        }
    }
    return upload_list(layer, upload_buffer(GL_ARRAY_BUFFER, vertices),
                       [](std::uint32_t entry) { return entry * 3 + glm::uvec3(0, 1, 2); });
}

}  // namespace cleave
