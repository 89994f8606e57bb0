#pragma once

#include <span>
#include <string_view>

#include "cleave/import/prepare_3ds.hpp"
#include "cleave/import/raw_model.hpp"

struct aiScene;

namespace cleave {

// Places every mesh as the nodes say, in doubles, checking every index on the way. `extension` tells which of Assimp's
// habits to undo. `objects_3ds` is from prepare_3ds.
RawModel flatten_scene(const aiScene& scene, std::string_view extension, std::span<const Object3ds> objects_3ds);

}  // namespace cleave
