#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cleave/import/raw_model.hpp"

struct aiScene;

namespace cleave {

// Places every mesh as the nodes say, in doubles, checking every index on the way. `extension` tells which of Assimp's
// habits to undo. `names_3ds` is from prepare_3ds.
RawModel flatten_scene(const aiScene& scene, std::string_view extension, std::span<const std::string> names_3ds);

}  // namespace cleave
