#pragma once

#include "frame/drawing.hpp"
#include "writers/text_output.hpp"

namespace cleave {

// Appends a group with the drawing's shapes. Its text stays text, in lines that are `em` pixels high.
void add_svg_drawing(TextBuffer& text, const Drawing& drawing, std::string_view id, float em);

}  // namespace cleave
