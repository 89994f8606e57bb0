#include <algorithm>

#include "viewer/app.hpp"
#include "viewer/picture_area.hpp"

namespace cleave {
namespace {

// Behind text that lies on the picture.
void draw_plate(ui::Vec corner, ui::Vec size) {
    const ui::Vec margin = ui::em() * ui::Vec(0.5F, 0.3F);
    ImGui::GetWindowDrawList()->AddRectFilled(ui::im(corner - margin), ui::im(corner + size + margin),
                                              ui::with_alpha(ui::tones().panel, 228), ImGui::GetStyle().FrameRounding);
}

void draw_title(ui::Rect rect, std::string_view title, std::string_view caption) {
    if (title.empty()) return;
    // A low picture gets one line, which leaves the model in sight.
    if (!caption.empty() && rect.size.y < ui::em() * 22) {
        const std::string_view figure = caption.substr(0, std::min(caption.find("  "), caption.find('\n')));
        return draw_title(rect, std::string(title) + ": " + std::string(figure), {});
    }
    const float room = rect.size.x - ui::em() * 2;
    std::vector<std::string> lines;
    ui::Vec size(0, ui::em());
    for (std::size_t start = 0; start < caption.size();) {
        const std::size_t end = std::min(caption.find('\n', start), caption.size());
        lines.push_back(ui::shortened(caption.substr(start, end - start), room));
        size = {std::max(size.x, ui::text_width(lines.back())), size.y + ui::em() * 1.2F};
        start = end + 1;
    }
    ui::Vec at = rect.corner + ui::em() * ui::Vec(1, 0.8F);
    {
        const ui::Bold bold;
        const std::string fitted = ui::shortened(title, room);
        draw_plate(at, {std::max(size.x, ui::text_width(fitted)), size.y});
        ui::draw_text(at, fitted, ui::tones().text);
    }
    for (const std::string& line : lines) {
        ui::draw_text(at += ui::Vec(0, ui::em() * 1.2F), line,
                      &line == lines.data() ? ui::tones().text : ui::tones().dim);
    }
}

// Returns its width; with no corner, it only measures.
float draw_legend(const Legend& legend, std::optional<ui::Vec> corner) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float em = ui::em();
    float x = 0;
    const auto words = [&](const std::string& text, ImU32 colour, float gap) {
        if (corner) ui::draw_text(*corner + ui::Vec(x, 0), text, colour);
        x += text.empty() ? 0 : ui::text_width(text) + gap;
    };
    const auto patch = [&](Colour colour, float width, float gap) {
        if (corner)
            canvas.AddRectFilled(ui::im(glm::round(*corner + ui::Vec(x, em * 0.2F))),
                                 ui::im(glm::round(*corner + ui::Vec(x + width, em * 0.85F))), ui::packed(colour));
        x += width + gap;
    };
    for (const Legend::Swatch& swatch : legend.swatches) {
        patch(swatch.colour, em * 0.65F, em * 0.35F);
        words(swatch.meaning, ui::tones().dim, &swatch == &legend.swatches.back() ? 0 : em * 0.9F);
    }
    if (!legend.swatches.empty()) return x;

    constexpr int kShades = 24;
    words(legend.title, ui::tones().dim, em * 0.6F);
    words(legend.low, ui::tones().text, em * 0.35F);
    for (int i = 0; i < kShades; ++i) {
        const float amount = glm::mix(legend.stretch.x, legend.stretch.y, static_cast<float>(i) / (kShades - 1));
        patch(viridis(amount), em * 5 / kShades, i + 1 < kShades ? 0 : em * 0.35F);
    }
    words(legend.high, ui::tones().text, 0);
    return x;
}

void draw_legends(ui::Rect rect, std::span<const Legend> legends) {
    ui::Vec end = rect.end() - ui::em() * ui::Vec(1, 1.8F);
    for (const Legend& legend : legends) {
        const float width = draw_legend(legend, std::nullopt);
        draw_plate(end - ui::Vec(width, 0), {width, ui::em()});
        draw_legend(legend, end - ui::Vec(width, 0));
        end.y -= ui::em() * 1.8F;
    }
}

void draw_labels(ui::Rect rect, const Pane& pane, const Palette& palette) {
    const ui::Bold bold;
    const glm::dmat4 to_clip = pane.camera.view_projection();
    std::vector<ui::Vec> taken;
    for (const Label& label : pane.labels) {
        const glm::dvec4 clip = to_clip * glm::dvec4(label.position, 1);

        ui::Vec at = rect.corner + rect.size * ui::Vec(1 + clip.x / clip.w, 1 - clip.y / clip.w) / 2.0F;
        // A label steps out from under the ones before it.
        const float spacing = ui::em() * 1.7F;
        for (const ui::Vec other : taken) {
            const ui::Vec apart = at - other + ui::Vec(0, 0.01F);
            if (glm::length(apart) < spacing) at = other + glm::normalize(apart) * spacing;
        }
        taken.push_back(at);
        const ui::Vec half(std::max(ui::text_width(label.text) / 2 + ui::em() * 0.35F, ui::em() * 0.7F),
                           ui::em() * 0.7F);
        const ImU32 plate = label.marked ? ui::packed(palette.selection) : ui::with_alpha(ui::tones().panel, 225);
        ImGui::GetWindowDrawList()->AddRectFilled(ui::im(at - half), ui::im(at + half), plate, half.y);
        ui::draw_text(at, label.text, label.marked ? ui::tones().panel : ui::tones().text, {0.5F, 0.5F});
    }
}

}  // namespace

void draw_overlays(App& app, ui::Rect rect) {
    const ui::Vec scale = rect.size / ui::Vec(app.frame.size);
    for (std::size_t i = 0; i < app.frame.panes.size(); ++i) {
        const Pane& pane = app.frame.panes[i];
        const ui::Rect area{rect.corner + ui::Vec(pane.left, 0) * scale, ui::Vec(pane.size) * scale};
        ImGui::GetWindowDrawList()->PushClipRect(ui::im(area.corner), ui::im(area.end()));
        draw_labels(area, pane, palette_of(app.frame.theme));
        draw_title(area, pane.title, app.workspace().caption(i));
        draw_legends(area, pane.legends);
        ImGui::GetWindowDrawList()->PopClipRect();
    }
}

}  // namespace cleave
