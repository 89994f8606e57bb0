// How values are spelled in an SVG.
#pragma once

#include <set>
#include <string>

#include "vector/vector_picture.hpp"
#include "writers/text_output.hpp"

namespace cleave {

double svg_rounded(double pixels);
std::string svg_colour(Colour colour);

// Each of these appends attributes, with a space before each.
void add_svg_number(TextBuffer& text, std::string_view name, double pixels);
void add_svg_rectangle(TextBuffer& text, glm::dvec2 corner, glm::dvec2 size);
void add_svg_ends(TextBuffer& text, glm::dvec2 from, glm::dvec2 to);
// `part` is "fill" or "stroke".
void add_svg_opacity(TextBuffer& text, std::string_view part, Colour colour);
void add_svg_paint(TextBuffer& text, std::string_view part, Colour colour);

// Appends "x,y x,y".
void add_svg_points(TextBuffer& text, const Polyline& points);

// Escapes text for an element's content. What XML cannot hold is replaced.
std::string xml_text(std::string_view text);

std::string base64(std::string_view bytes);

// Turns names into ids that are valid and unique.
class SvgIds {
public:
    std::string take(std::string_view name);

private:
    std::set<std::string> taken_;
};

}  // namespace cleave
