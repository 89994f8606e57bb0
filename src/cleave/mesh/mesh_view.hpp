#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "cleave/mesh/mesh.hpp"

namespace cleave {

// The positions in a vertex array. Each is three consecutive floats, and other attributes may lie between them.
struct PositionSpan {
    const float* first = nullptr;  // the x of the first vertex
    std::size_t count = 0;
    std::size_t stride = 3 * sizeof(float);  // in bytes, from one vertex to the next

    glm::vec3 operator[](std::size_t vertex) const {
        const std::byte* const floats = reinterpret_cast<const std::byte*>(first) + vertex * stride;
        glm::vec3 position;
        std::memcpy(&position.x, floats, sizeof(float));
        std::memcpy(&position.y, floats + sizeof(float), sizeof(float));
        std::memcpy(&position.z, floats + 2 * sizeof(float), sizeof(float));
        return position;
    }
};

// A triangle list in your own arrays, which the trees take in place of a Mesh. Like a std::span it owns nothing. No
// tree keeps it, so the arrays need only outlive the call. Triangle t has the indices 3t, 3t + 1 and 3t + 2.
class MeshView {
public:
    // These throw Error for a stride of less than three floats, null positions, or a number of indices that is not a
    // multiple of 3. The arrays' contents are checked by the calls that read them, as those of a Mesh are.
    MeshView(PositionSpan positions, std::span<const std::uint16_t> indices);
    MeshView(PositionSpan positions, std::span<const std::uint32_t> indices);
    MeshView(std::span<const glm::vec3> positions, std::span<const glm::uvec3> triangles);
    MeshView(const Mesh& mesh) : MeshView(mesh.positions, mesh.triangles) {}

    const PositionSpan& positions() const { return positions_; }
    // At least one of these is empty.
    std::span<const std::uint16_t> indices16() const { return indices16_; }
    std::span<const std::uint32_t> indices32() const { return indices32_; }

    std::size_t triangle_count() const { return (indices16_.size() + indices32_.size()) / 3; }
    glm::uvec3 triangle(std::size_t id) const {
        const auto read = [&](auto indices) {
            return glm::uvec3(indices[3 * id], indices[3 * id + 1], indices[3 * id + 2]);
        };
        return indices16_.empty() ? read(indices32_) : read(indices16_);
    }

private:
    PositionSpan positions_;
    std::span<const std::uint16_t> indices16_;
    std::span<const std::uint32_t> indices32_;
};

Box bounds(const MeshView& mesh);
// Throws Error for an index out of range or a position that is not finite.
double surface_area(const MeshView& mesh);

}  // namespace cleave
