#pragma once

#include <functional>

#include "cleave/paint/judge.hpp"
#include "export/output_file.hpp"

namespace cleave {

struct SvgLook {
    glm::vec3 background_top;
    glm::vec3 background_bottom;
    // A triangle's colour before lighting, and its opacity, by its id in the list's surface.
    std::function<glm::vec4(TriangleId)> colour;
};

// The picture as shaded polygons in the list's order, clipped to the frustum, without those that opaque ones hide.
void write_svg(OutputFile& file, const DrawList& list, const Camera& camera, const Judging& judging,
               const SvgLook& look, Progress* progress = nullptr);

}  // namespace cleave
