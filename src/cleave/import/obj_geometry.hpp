#pragma once

#include <vector>

#include "cleave/import/obj_block.hpp"
#include "cleave/import/readers.hpp"

namespace cleave {

// All of an OBJ but its objects and materials, for which it gives the labels.
RawModel read_obj_geometry(const ModelSource& source, std::vector<ObjLabel>& labels);

}  // namespace cleave
