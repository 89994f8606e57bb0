#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace cleave {

struct Object3ds {
    std::string name;
    std::vector<glm::vec3> pivots;  // one for each node that instances the object
};

struct Prepared3ds {
    std::string bytes;
    std::vector<Object3ds> objects;  // the mesh objects, in file order
};

// Validates a 3DS file and rewrites it into a form that Assimp reads correctly. Throws Error for faults that Assimp
// would silently misread, such as a bad index. In the copy every object has a unique name, because Assimp matches nodes
// to objects by name. The pivots are returned separately, because Assimp would give every instance the first one's
// pivot. Lights and cameras are dropped.
Prepared3ds prepare_3ds(std::string_view bytes);

}  // namespace cleave
