#pragma once

#include "mend/patchwork.hpp"

namespace cleave {

// Returns a number for each triangle of an uncut patchwork, which it shares with the rest of its face. A face is a
// connected set of triangles of one object and one material, in one plane, across which the normals, texture
// coordinates and colours are linear. It looks the same however it is triangulated.
std::vector<std::uint32_t> flat_faces(const Patchwork& uncut, Progress& progress);

}  // namespace cleave
