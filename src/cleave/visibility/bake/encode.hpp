#pragma once

#include "cleave/visibility/bake/sampler.hpp"

namespace cleave {

// Fills in the nodes and the codes. It leaves out every code and every split that saves too little for its bytes, which
// only ever adds clusters to a cell.
void encode_sets(const ViewTree& tree, const SightMatrix& matrix, VisibleSets& sets, Progress& progress);

}  // namespace cleave
