#pragma once

#include <vector>

#include "cleave/import/common/model_source.hpp"
#include "cleave/import/obj/block_parser.hpp"

namespace cleave {

// Reads an OBJ's vertices and faces. Its object, group and material statements are appended to `labels`.
RawModel read_obj_geometry(const ModelSource& source, std::vector<ObjLabel>& labels);

}  // namespace cleave
