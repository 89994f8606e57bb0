#include "writers/svg_drawing.hpp"

#include "writers/svg_text.hpp"

namespace cleave {
namespace {

// Inter's size and ascent, as shares of the height of its line. The fonts that may stand in for it are no wider.
constexpr float kFontSizeInLine = 0.826F;
constexpr float kAscentInLine = 0.8F;

void add_shape(TextBuffer& text, const Drawing::Plate& plate, float /*em*/) {
    text << "<rect";
    add_svg_rectangle(text, plate.corner, plate.size);
    const float rounding = std::min({plate.rounding, plate.size.x / 2, plate.size.y / 2});
    if (rounding > 0) add_svg_number(text, "rx", rounding);
    add_svg_paint(text, "fill", plate.fill);
    if (plate.rim.a > 0) add_svg_paint(text, "stroke", plate.rim);
    text << "/>\n";
}

void add_shape(TextBuffer& text, const Drawing::Line& line, float /*em*/) {
    text << "<line";
    add_svg_ends(text, line.from, line.to);
    add_svg_paint(text, "stroke", line.colour);
    add_svg_number(text, "stroke-width", line.width);
    text << "/>\n";
}

void add_shape(TextBuffer& text, const Drawing::Text& words, float em) {
    // Without this, a run of spaces would collapse.
    text << (words.text.find("  ") != std::string::npos ? R"(<text xml:space="preserve")" : "<text");
    add_svg_number(text, "x", words.at.x);
    add_svg_number(text, "y", words.at.y + (kAscentInLine - words.anchor.y) * em);
    if (words.anchor.x > 0.25F) text << (words.anchor.x < 0.75F ? R"( text-anchor="middle")" : R"( text-anchor="end")");
    if (words.bold) text << R"( font-weight="600")";
    add_svg_paint(text, "fill", words.colour);
    text << '>' << xml_text(words.text) << "</text>\n";
}

}  // namespace

void add_svg_drawing(TextBuffer& text, const Drawing& drawing, std::string_view id, float em) {
    text << "<g id=\"" << id << R"(" font-family="Inter, Helvetica, Arial, sans-serif")";
    add_svg_number(text, "font-size", em * kFontSizeInLine);
    text << ">\n";
    for (const Drawing::Shape& shape : drawing.shapes)
        std::visit([&](const auto& own) { add_shape(text, own, em); }, shape);
    text << "</g>\n";
}

}  // namespace cleave
