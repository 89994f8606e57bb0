#pragma once

#include <span>
#include <vector>

#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh.hpp"

namespace cleave {

// The triangles that a tree's ids refer to: its pieces if it has any, or else the mesh's triangles. It owns neither.
class Surface {
public:
    explicit Surface(const Mesh& mesh) : mesh_(&mesh) {}
    Surface(const Mesh& mesh, const Pieces& pieces)
        : mesh_(&mesh), pieces_(pieces.triangles.empty() ? nullptr : &pieces) {}

    const Mesh& mesh() const { return *mesh_; }
    // Null if the triangles are the mesh's own.
    const Pieces* pieces() const { return pieces_; }

    std::span<const glm::uvec3> triangles() const { return pieces_ != nullptr ? pieces_->triangles : mesh_->triangles; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(triangles().size()); }
    TriangleId source(TriangleId id) const { return pieces_ != nullptr ? pieces_->sources[id] : id; }

    std::uint32_t vertex_count() const {
        return static_cast<std::uint32_t>(mesh_->positions.size() +
                                          (pieces_ != nullptr ? pieces_->positions.size() : 0));
    }
    glm::vec3 position(std::uint32_t vertex) const {
        const std::size_t own = mesh_->positions.size();
        return vertex < own ? mesh_->positions[vertex] : pieces_->positions[vertex - own];
    }
    Triangle corners(TriangleId id) const {
        const glm::uvec3 vertices = triangles()[id];
        return {position(vertices.x), position(vertices.y), position(vertices.z)};
    }

    // The area normal of the source triangle. A sliver's own corners would give an unreliable one.
    glm::dvec3 facing(TriangleId id) const { return area_normal(Surface(*mesh_).corners(source(id))); }

    bool operator==(const Surface&) const = default;

private:
    const Mesh* mesh_;
    const Pieces* pieces_ = nullptr;
};

// The interpolated attributes of the vertices that cutting added. A list is empty if the mesh lacks that attribute.
struct CutAttributes {
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<glm::vec3> colours;
};

CutAttributes cut_attributes(const Surface& surface);

// The source triangles of the given ids, in ascending order and without repeats.
std::vector<TriangleId> distinct_sources(const Surface& surface, std::span<const TriangleId> ids);

}  // namespace cleave
