// cleave::trees: four spatial trees, their queries and baked visibility, built from a Mesh or from your own arrays. It
// needs only GLM. The headers included here are its whole public interface.
#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/bvh/bvh.hpp"
#include "cleave/bvh/queries.hpp"
#include "cleave/geometry/placement.hpp"
#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/loose/loose_octree.hpp"
#include "cleave/mesh/mesh.hpp"
#include "cleave/mesh/mesh_view.hpp"
#include "cleave/mesh/polygons.hpp"
#include "cleave/octree/octree.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/query/hit.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/progress.hpp"
#include "cleave/support/threads.hpp"
#include "cleave/visibility/visibility.hpp"
