// The cleave library: a mesh, its loader and three spatial trees. It needs no window and no OpenGL.
// The headers included here are the whole public interface.
#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/geometry/placement.hpp"
#include "cleave/geometry/shapes.hpp"
#include "cleave/geometry/traversal.hpp"
#include "cleave/import/load.hpp"
#include "cleave/loose/loose_octree.hpp"
#include "cleave/mesh/mesh.hpp"
#include "cleave/octree/octree.hpp"
#include "cleave/octree/queries.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/progress.hpp"
#include "cleave/support/threads.hpp"
