// Reads Wavefront OBJ, with its MTL material libraries.
#pragma once

#include "cleave/import/common/model_source.hpp"

namespace cleave {

RawModel read_obj(const ModelSource& source);

}  // namespace cleave
