#pragma once

#include <span>

#include "frame/drawing.hpp"
#include "vector/vector_picture.hpp"
#include "writers/output_file.hpp"

namespace cleave {

// The picture lies at the page's top left corner, and the drawings over it.
struct SvgPage {
    glm::ivec2 size;
    std::span<const Drawing> drawings;
    float em = 0;  // the height of a line of the drawings' text
};

// Writes SVG 1.1, in which each group has an id made from its name.
void write_svg(OutputFile& file, const VectorPicture& picture, const SvgPage& page);

}  // namespace cleave
