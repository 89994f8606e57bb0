#pragma once

#include <span>

#include "cleave/geometry/triangle.hpp"
#include "cleave/mesh/mesh.hpp"

namespace cleave {

// A view of the two arrays that a tree is built from, each tightly packed. It owns nothing, so the arrays must outlive
// it. Pass it by value: the compiler can then keep its pointers in registers across stores.
struct MeshSpans {
    std::span<const glm::vec3> positions;
    std::span<const glm::uvec3> triangles;  // indices into `positions`

    MeshSpans() = default;
    MeshSpans(std::span<const glm::vec3> all_positions, std::span<const glm::uvec3> all_triangles)
        : positions(all_positions), triangles(all_triangles) {}
    // Implicit, so that a Mesh can be passed wherever its spans are wanted.
    MeshSpans(const Mesh& mesh) : positions(mesh.positions), triangles(mesh.triangles) {}

    Triangle corners(TriangleId id) const {
        const glm::uvec3 vertices = triangles[id];
        return {positions[vertices.x], positions[vertices.y], positions[vertices.z]};
    }
};

}  // namespace cleave
