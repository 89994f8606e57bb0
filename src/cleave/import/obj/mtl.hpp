#pragma once

#include <string_view>
#include <vector>

#include "cleave/import/common/raw_model.hpp"

namespace cleave {

// Parses an MTL material library. `path` is relative to the model. Unsupported statements are skipped.
std::vector<RawMaterial> parse_mtl(std::string_view path, std::string_view bytes);

}  // namespace cleave
