// The bar of one camera's triangles, and the graph of a whole path's.
#pragma once

#include <optional>

#include "ui/widgets.hpp"
#include "workspaces/culling/path_meter.hpp"

namespace cleave {

// Divides the drawn triangles into those that are seen, hidden and outside, with a key below. With baked sets, the bar
// goes on for as many triangles as they save.
void seen_bar(const CullCounts& counts, bool has_sets, Theme theme);

enum class PathFigure : std::uint8_t { drawn, submitted, draw_calls, lost_pixels };

// Indexed by PathFigure. Only baked sets lose pixels.
std::span<const Choice> path_figures(bool has_sets);
std::size_t figure_of(const CullCounts& counts, PathFigure figure);
// The first of the frames in which the figure is largest.
std::size_t worst_frame(std::span<const CullCounts> frames, PathFigure figure);

// Draws a column for each frame or, in a long path, for the worst of a few. `position` marks where the camera is, in
// frames. Returns the frame that the user clicks or drags to.
std::optional<std::size_t> path_graph(ui::Vec size, const PathCounts& counts, PathFigure figure,
                                      std::optional<double> position, Theme theme);

// Draws the graph's frame with these words in it.
void empty_graph(ui::Vec size, std::string_view words);

}  // namespace cleave
