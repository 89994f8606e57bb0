#include "ui/drawing.hpp"

#include <optional>

namespace cleave::ui {
namespace {

void draw_shape(const Drawing::Plate& plate, Vec origin) {
    const ImVec2 low = im(origin + plate.corner);
    const ImVec2 high = im(origin + plate.corner + plate.size);
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, packed(plate.fill), plate.rounding);
    ImGui::GetWindowDrawList()->AddRect(low, high, packed(plate.rim), plate.rounding);
}

void draw_shape(const Drawing::Line& line, Vec origin) {
    // ImGui moves a line by half a pixel.
    const Vec start = origin - 0.5F;
    ImGui::GetWindowDrawList()->AddLine(im(start + line.from), im(start + line.to), packed(line.colour), line.width);
}

void draw_shape(const Drawing::Text& text, Vec origin) {
    std::optional<Bold> bold;
    if (text.bold) bold.emplace();
    draw_text(origin + text.at, text.text, packed(text.colour), text.anchor);
}

}  // namespace

TextMetrics text_metrics() {
    return {em(), [](std::string_view text, bool in_bold) {
                std::optional<Bold> bold;
                if (in_bold) bold.emplace();
                return text_width(text);
            }};
}

void draw(const Drawing& drawing, Vec origin) {
    for (const Drawing::Shape& shape : drawing.shapes)
        std::visit([&](const auto& known) { draw_shape(known, origin); }, shape);
}

}  // namespace cleave::ui
