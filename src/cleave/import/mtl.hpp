#pragma once

#include <string_view>
#include <vector>

#include "cleave/import/raw_model.hpp"

namespace cleave {

// The materials of an OBJ's library, which is at `path` as seen from the model. What it cannot use it passes over.
std::vector<RawMaterial> parse_mtl(std::string_view path, std::string_view bytes);

}  // namespace cleave
