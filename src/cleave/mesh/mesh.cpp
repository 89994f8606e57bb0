#include "cleave/mesh/mesh.hpp"

#include "cleave/mesh/mesh_view.hpp"

namespace cleave {

Box bounds(const Mesh& mesh) { return bounds(MeshView(mesh)); }
double surface_area(const Mesh& mesh) { return surface_area(MeshView(mesh)); }

}  // namespace cleave
