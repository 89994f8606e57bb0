#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace cleave {

struct Object3ds {
    std::string name;
    std::vector<glm::vec3> pivots;  // of each node that places it
};

struct Prepared3ds {
    std::string bytes;
    std::vector<Object3ds> objects;  // those that are meshes, in file order
};

// Checks what Assimp would misread in silence, such as a bad index, and throws Error. The copy gives every object a
// name of its own, since Assimp joins nodes to objects by name. It has no pivots, since Assimp gives all instances the
// first one's, and no lights or cameras.
Prepared3ds prepare_3ds(std::string_view bytes);

}  // namespace cleave
