#pragma once

#include "cleave/mesh/surface.hpp"

namespace cleave {

// A surface's vertex attributes, whether the mesh had the vertex or a cut made it. Ask only for those the mesh has.
class SurfaceAttributes {
public:
    explicit SurfaceAttributes(const Surface& surface) : mesh_(&surface.mesh()), cut_(cut_attributes(surface)) {}

    // Of unit length, or zero where the surface is flat.
    glm::vec3 normal(std::uint32_t vertex) const {
        if (vertex < mesh_->normals.size()) return mesh_->normals[vertex];
        const glm::dvec3 blended(pick(mesh_->normals, cut_.normals, vertex));
        return blended == glm::dvec3(0) ? blended : glm::normalize(blended);
    }
    glm::vec2 uv(std::uint32_t vertex) const { return pick(mesh_->uvs, cut_.uvs, vertex); }
    glm::vec3 colour(std::uint32_t vertex) const { return pick(mesh_->colours, cut_.colours, vertex); }

private:
    template <typename Value>
    static Value pick(const std::vector<Value>& own, const std::vector<Value>& cut, std::uint32_t vertex) {
        return vertex < own.size() ? own[vertex] : cut[vertex - own.size()];
    }

    const Mesh* mesh_;
    CutAttributes cut_;
};

// A mesh that was not loaded from a file may have none.
inline bool has_materials(const Mesh& mesh) { return !mesh.materials.empty() && !mesh.triangle_materials.empty(); }

inline std::uint32_t material_of(const Surface& surface, TriangleId id) {
    return surface.mesh().triangle_materials[surface.source(id)];
}

}  // namespace cleave
