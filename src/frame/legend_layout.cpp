#include "frame/legend_layout.hpp"

#include <algorithm>

#include "frame/words.hpp"

namespace cleave {
namespace {

class LegendLayout {
public:
    LegendLayout(const Legend& legend, glm::vec2 corner, float room, const TextMetrics& metrics, const Palette& palette)
        : corner_(corner), room_(room), metrics_(metrics), palette_(palette), em_(metrics.em), gap_(em_ * 0.35F) {
        const std::string title = capitalised(legend.title);
        for (const std::string_view line : wrapped(title, room, metrics)) add_remark(line);
        for (const auto& [colour, meaning] : legend.swatches)
            add_swatch(colour, title.empty() ? capitalised(meaning) : meaning);
        if (legend.swatches.empty() && !legend.high.empty()) add_scale(legend);
    }

    LaidOutLegend take() && { return {{widest_, pen_.y + em_}, std::move(shapes_)}; }

private:
    float width_of(std::string_view text) const { return metrics_.width(text, false); }

    // Makes room for a part that must stay on one row, and returns where it starts.
    glm::vec2 place(float width) {
        if (pen_.x > 0 && pen_.x + width > room_) pen_ = {0, pen_.y + metrics_.line_spacing()};
        const glm::vec2 at = corner_ + pen_;
        widest_ = std::max(widest_, pen_.x + width);
        pen_.x += width + em_ * 0.8F;
        return at;
    }

    void add_words(glm::vec2 at, std::string_view text, Colour colour) {
        if (!text.empty()) shapes_.emplace_back(Drawing::Text{at, std::string(text), colour});
    }

    void add_remark(std::string_view text) { add_words(place(width_of(text)), text, palette_.dim_text); }

    // It lies on whole pixels, so that neighbours meet with no seam.
    Drawing::Plate patch(glm::vec2 at, float from, float to, Colour colour) const {
        const glm::vec2 low = glm::round(at + glm::vec2(from, em_ * 0.2F));
        return {low, glm::round(at + glm::vec2(to, em_ * 0.85F)) - low, 0, colour};
    }

    void add_swatch(Colour colour, std::string_view meaning) {
        if (colour.a == 0) return add_remark(meaning);
        const float side = em_ * 0.65F;
        const glm::vec2 at = place(meaning.empty() ? side : side + gap_ + width_of(meaning));
        // A swatch without a meaning shares that of the next one.
        if (meaning.empty()) pen_.x -= em_ * 0.6F;
        const Drawing::Plate swatch = patch(at, 0, side, colour);
        // The rim keeps a pale swatch visible on the plate.
        shapes_.emplace_back(
            Drawing::Plate{swatch.corner - 1.0F, swatch.size + 2.0F, 0, Colour(0), faded(palette_.dim_text, 0.5F)});
        shapes_.emplace_back(swatch);
        add_words(at + glm::vec2(side + gap_, 0), meaning, palette_.dim_text);
    }

    void add_scale(const Legend& legend) {
        constexpr int kShades = 24;
        const float bar = em_ * 5;
        const float bar_start = width_of(legend.low) + gap_;
        const glm::vec2 at = place(bar_start + bar + gap_ + width_of(legend.high));
        add_words(at, legend.low, palette_.text);
        // Each shade runs on under the next, so that no seam opens when an SVG is scaled.
        for (int i = 0; i < kShades; ++i) {
            const auto shade = static_cast<float>(i);
            shapes_.emplace_back(patch(at, bar_start + bar * shade / kShades,
                                       bar_start + bar * std::min((shade + 2) / kShades, 1.0F),
                                       viridis(glm::mix(legend.stretch.x, legend.stretch.y, shade / (kShades - 1)))));
        }
        add_words(at + glm::vec2(bar_start + bar + gap_, 0), legend.high, palette_.text);
    }

    glm::vec2 corner_;
    float room_;
    const TextMetrics& metrics_;
    const Palette& palette_;
    float em_;
    float gap_;
    glm::vec2 pen_{0};
    float widest_ = 0;
    std::vector<Drawing::Shape> shapes_;
};

}  // namespace

LaidOutLegend lay_out_legend(const Legend& legend, glm::vec2 corner, float room, const TextMetrics& metrics,
                             const Palette& palette) {
    return LegendLayout(legend, corner, room, metrics, palette).take();
}

}  // namespace cleave
