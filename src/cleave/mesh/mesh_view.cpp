#include "cleave/mesh/mesh_view.hpp"

#include "cleave/mesh/check.hpp"
#include "cleave/mesh/pieces.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"

namespace cleave {
namespace {

static_assert(sizeof(glm::vec3) == 3 * sizeof(float) && sizeof(glm::uvec3) == 3 * sizeof(std::uint32_t));

void check_layout(const PositionSpan& positions, std::size_t indices) {
    if (positions.stride < sizeof(glm::vec3)) {
        throw Error(message_of("the mesh's positions have a stride of ", positions.stride,
                               " bytes, but each one takes ", sizeof(glm::vec3)));
    }
    if (positions.first == nullptr && positions.count > 0)
        throw Error(message_of("the mesh has ", positions.count, " positions, but the pointer to them is null"));
    if (indices % 3 != 0) throw Error(message_of("the mesh has ", indices, " indices, which is not a multiple of 3"));
}

}  // namespace

MeshView::MeshView(PositionSpan positions, std::span<const std::uint16_t> indices)
    : positions_(positions), indices16_(indices) {
    check_layout(positions, indices.size());
}

MeshView::MeshView(PositionSpan positions, std::span<const std::uint32_t> indices)
    : positions_(positions), indices32_(indices) {
    check_layout(positions, indices.size());
}

MeshView::MeshView(std::span<const glm::vec3> positions, std::span<const glm::uvec3> triangles)
    : positions_{reinterpret_cast<const float*>(positions.data()), positions.size()},
      indices32_(reinterpret_cast<const std::uint32_t*>(triangles.data()), 3 * triangles.size()) {}

Box bounds(const MeshView& mesh) {
    Box box;
    for (std::size_t vertex = 0; vertex < mesh.positions().count; ++vertex) box.include(mesh.positions()[vertex]);
    return box;
}

double surface_area(const MeshView& mesh) {
    check_mesh(mesh);
    double sum = 0;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) sum += area(triangle_corners(mesh, id));
    return sum;
}

}  // namespace cleave
