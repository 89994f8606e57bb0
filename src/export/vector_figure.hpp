#pragma once

#include <span>

#include "frame/drawing.hpp"
#include "frame/frame.hpp"
#include "settings/settings.hpp"
#include "writers/output_file.hpp"

namespace cleave {

// Writes an SVG of the settings' size, with the frame at its top and the annotations over it. The settings also say
// whether it is a line drawing, and scale its text and lines. It needs no OpenGL, and leaves the file uncommitted.
void write_vector_figure(OutputFile& file, const Frame& frame, std::span<const Drawing> annotations,
                         const Settings& settings, Progress* progress = nullptr);

}  // namespace cleave
