#include "figure/raster_drawing.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "figure/typeface.hpp"
#include "frame/palette.hpp"

namespace cleave {
namespace {

// Porter and Duff's "over".
Colour blended_over(Colour below, Colour above, float coverage) {
    const float opacity = unit_colour(above).a * coverage;
    const float alpha = opacity + unit_colour(below).a * (1 - opacity);
    return glm::vec4(glm::mix(glm::vec3(below), glm::vec3(above), opacity / alpha), alpha * 255) + 0.5F;
}

// Blends the colour into the pixels between two corners, each as strongly as `coverage_at` its centre says.
template <class Coverage>
void blend_region(Image& image, glm::vec2 low, glm::vec2 high, Colour colour, const Coverage& coverage_at) {
    if (colour.a == 0) return;
    const glm::ivec2 first(glm::clamp(glm::floor(low), glm::vec2(0), glm::vec2(image.size)));
    const glm::ivec2 end(glm::clamp(glm::ceil(high), glm::vec2(0), glm::vec2(image.size)));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const float coverage = coverage_at(glm::vec2(x, y) + 0.5F);
            if (coverage > 0) image.at(x, y) = blended_over(image.at(x, y), colour, coverage);
        }
    }
}

// The share of a pixel that a shape covers, if the pixel's centre lies this far outside its edge.
float coverage_beyond(float distance) { return std::clamp(0.5F - distance, 0.0F, 1.0F); }

void blend_shape(Image& image, const Drawing::Plate& plate, float /*em*/) {
    const glm::vec2 half = plate.size / 2.0F;
    const float radius = std::min({plate.rounding, half.x, half.y});
    const auto distance = [&](glm::vec2 point) {
        const glm::vec2 beyond = glm::abs(point - plate.corner - half) - half + radius;
        return glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F) - radius;
    };
    const glm::vec2 end = plate.corner + plate.size;
    blend_region(image, plate.corner, end, plate.fill, [&](glm::vec2 at) { return coverage_beyond(distance(at)); });
    blend_region(image, plate.corner, end, plate.rim,
                 [&](glm::vec2 at) { return coverage_beyond(distance(at)) - coverage_beyond(distance(at) + 1); });
}

void blend_shape(Image& image, const Drawing::Line& line, float /*em*/) {
    const glm::vec2 span = line.to - line.from;
    const float squared_length = glm::dot(span, span);
    const float radius = line.width / 2;
    blend_region(image, glm::min(line.from, line.to) - radius, glm::max(line.from, line.to) + radius, line.colour,
                 [&](glm::vec2 at) {
                     const float along = squared_length > 0 ? glm::dot(at - line.from, span) / squared_length : 0;
                     const glm::vec2 nearest = line.from + span * std::clamp(along, 0.0F, 1.0F);
                     return coverage_beyond(glm::distance(at, nearest) - radius);
                 });
}

void blend_shape(Image& image, const Drawing::Text& text, float em) {
    for (const GlyphImage& glyph : rasterise_text(text, em)) {
        const glm::vec2 corner(glyph.corner);
        blend_region(image, corner, corner + glm::vec2(glyph.size), text.colour, [&](glm::vec2 at) {
            const glm::ivec2 texel(at - corner);
            return static_cast<float>(glyph.coverage[static_cast<std::size_t>(texel.y) * glyph.size.x + texel.x]) / 255;
        });
    }
}

}  // namespace

void draw_into(Image& image, const Drawing& drawing, float em) {
    for (const Drawing::Shape& shape : drawing.shapes)
        std::visit([&](const auto& known) { blend_shape(image, known, em); }, shape);
}

}  // namespace cleave
