#include "cleave/octree/mesh_of_tree.hpp"

#include <cassert>

#include "cleave/mesh/check.hpp"
#include "cleave/mesh/pieces.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"

namespace cleave {

void check_mesh_of_tree(const MeshView& mesh, const Octree& tree) {
    assert(!tree.nodes.empty());
    if (mesh.triangle_count() != tree.nodes[0].triangles) {
        throw Error(message_of("the mesh is not the octree's: it has ", mesh.triangle_count(),
                               " triangles, and the tree was built from ", tree.nodes[0].triangles));
    }
    check_mesh(mesh);
    check_positions_of_pieces(mesh, tree.pieces, "octree");
}

}  // namespace cleave
