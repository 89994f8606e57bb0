// Converts Assimp's vectors, matrices and colours to ours.
#pragma once

#include <assimp/types.h>

#include <glm/gtc/color_space.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <string_view>

namespace cleave {

inline glm::vec3 from_assimp(const aiVector3D& v) { return {v.x, v.y, v.z}; }

// Assimp's matrices are row-major, and GLM's are column-major.
inline glm::dmat4 from_assimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

// The colours of glTF are linear, and are converted as IEC 61966-2-1 says. Those of other formats are taken for sRGB.
inline glm::vec3 srgb_of(const aiColor4D& colour, std::string_view extension) {
    if (extension != ".gltf") return {colour.r, colour.g, colour.b};
    return glm::convertLinearToSRGB(glm::vec3(colour.r, colour.g, colour.b), 2.4F);
}

}  // namespace cleave
