#pragma once

#include "cleave/mesh/surface.hpp"

namespace cleave {

// Looks up a surface's vertex attributes, for both the mesh's vertices and those made by cutting. Ask only for
// attributes that the mesh has.
class SurfaceAttributes {
public:
    explicit SurfaceAttributes(const Surface& surface) : mesh_(&surface.mesh()), cut_(cut_attributes(surface)) {}

    // Returns a unit normal, or zero where the surface is flat-shaded.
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

// A mesh that was not loaded from a file may have no materials.
inline bool has_materials(const Mesh& mesh) { return !mesh.materials.empty() && !mesh.triangle_materials.empty(); }

inline bool has_objects(const Mesh& mesh) { return !mesh.objects.empty() && !mesh.triangle_objects.empty(); }

// A C array cannot be empty, so a header gives such a mesh one plain material, or one object with no name.
inline std::size_t material_count(const Mesh& mesh) { return has_materials(mesh) ? mesh.materials.size() : 1; }
inline std::size_t object_count(const Mesh& mesh) { return has_objects(mesh) ? mesh.objects.size() : 1; }

inline std::uint32_t material_of(const Surface& surface, TriangleId id) {
    return surface.mesh().triangle_materials[surface.source(id)];
}

}  // namespace cleave
