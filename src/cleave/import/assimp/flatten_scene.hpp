#pragma once

#include <span>

#include "cleave/import/assimp/prepare/3ds.hpp"
#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/common/raw_model.hpp"

struct aiScene;

namespace cleave {

// Flattens the scene graph: transforms every mesh instance to world space in double precision, and validates every
// index. `file` is what Assimp has read. `objects_3ds` is from prepare_3ds.
RawModel flatten_scene(const aiScene& scene, const PreparedFile& file, std::span<const Object3ds> objects_3ds);

}  // namespace cleave
