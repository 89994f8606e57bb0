#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cleave {

struct Prepared3ds {
    std::string bytes;
    std::vector<std::string> names;  // of the objects that are meshes, in file order
};

// Checks what Assimp would misread in silence, such as a bad index, and throws Error. The copy gives every object a
// name of its own, since Assimp joins nodes to objects by name, and has no lights or cameras.
Prepared3ds prepare_3ds(std::string_view bytes);

}  // namespace cleave
