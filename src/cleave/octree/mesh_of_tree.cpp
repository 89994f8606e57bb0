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

    // The vertices made by cutting are numbered after the mesh's positions, so the highest index that a piece uses
    // tells how many positions there were. If nothing was cut, it gives only a lower bound.
    const std::size_t given = mesh.positions().count;
    const std::size_t needed = vertices_needed(tree.pieces) - tree.pieces.positions.size();
    if (tree.pieces.positions.empty() ? given < needed : given != needed) {
        throw Error(message_of("the mesh is not the octree's: it has ", given,
                               " positions, and the tree's pieces need ", needed));
    }
}

}  // namespace cleave
