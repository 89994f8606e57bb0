#pragma once

#include "cleave/octree/octree.hpp"

namespace cleave {

// For calls that take a tree together with its mesh. Throws Error if check_mesh() does, or if the mesh's counts show
// that the tree was built from another. The tree must have a root.
void check_mesh_of_tree(const MeshView& mesh, const Octree& tree);

}  // namespace cleave
