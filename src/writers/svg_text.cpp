#include "writers/svg_text.hpp"

#include <cmath>

#include "cleave/text/printable.hpp"
#include "frame/palette.hpp"

namespace cleave {

double svg_rounded(double pixels) { return std::round(pixels * kVectorStepsInPixel) / kVectorStepsInPixel; }

std::string svg_colour(Colour colour) { return fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b); }

void add_svg_number(TextBuffer& text, std::string_view name, double pixels) {
    text << ' ' << name << "=\"" << svg_rounded(pixels) << '"';
}

void add_svg_rectangle(TextBuffer& text, glm::dvec2 corner, glm::dvec2 size) {
    add_svg_number(text, "x", corner.x);
    add_svg_number(text, "y", corner.y);
    add_svg_number(text, "width", std::max(size.x, 0.0));
    add_svg_number(text, "height", std::max(size.y, 0.0));
}

void add_svg_ends(TextBuffer& text, glm::dvec2 from, glm::dvec2 to) {
    add_svg_number(text, "x1", from.x);
    add_svg_number(text, "y1", from.y);
    add_svg_number(text, "x2", to.x);
    add_svg_number(text, "y2", to.y);
}

void add_svg_opacity(TextBuffer& text, std::string_view part, Colour colour) {
    if (colour.a < 255) text << fmt::format(R"( {}-opacity="{:.3f}")", part, unit_colour(colour).a);
}

void add_svg_paint(TextBuffer& text, std::string_view part, Colour colour) {
    text << ' ' << part << "=\"" << (colour.a == 0 ? "none" : svg_colour(colour)) << '"';
    if (colour.a > 0) add_svg_opacity(text, part, colour);
}

void add_svg_points(TextBuffer& text, const Polyline& points) {
    for (const glm::dvec2& point : points)
        text << (&point == points.data() ? "" : " ") << svg_rounded(point.x) << ',' << svg_rounded(point.y);
}

std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string SvgIds::take(std::string_view name) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    std::string stem = name.empty() || !is_letter(name.front()) ? "_" : "";
    for (const char c : name) stem += is_letter(c) || (c >= '0' && c <= '9') ? c : '-';
    std::string id = stem;
    for (int number = 2; !taken_.insert(id).second; ++number) id = fmt::format("{}-{}", stem, number);
    return id;
}

}  // namespace cleave
