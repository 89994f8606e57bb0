#include "cleave/mesh/mesh.hpp"

#include "cleave/mesh/surface.hpp"

namespace cleave {

Box bounds(const Mesh& mesh) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.include(position);
    return box;
}

double surface_area(const Mesh& mesh) {
    const Surface surface(mesh);
    double sum = 0;
    for (TriangleId id = 0; id < surface.size(); ++id) sum += area(surface.corners(id));
    return sum;
}

}  // namespace cleave
