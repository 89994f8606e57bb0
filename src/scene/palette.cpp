#include "scene/palette.hpp"

#include <algorithm>

#include "cleave/support/random.hpp"

namespace cleave {
namespace {

Colour from_hex(std::uint32_t rgb) { return {rgb >> 16, rgb >> 8 & 255, rgb & 255, 255}; }
glm::vec3 unit_from_hex(std::uint32_t rgb) { return unit_colour(from_hex(rgb)); }
Colour from_unit(glm::vec3 rgb) { return glm::vec4(rgb * 255.0F + 0.5F, 255); }

}  // namespace

Colour Palette::line_colour(float share) const { return viridis(glm::mix(lines_from, lines_to, share)); }

const Palette& palette_of(Theme theme) {
    static const Palette dark{.background_top = from_hex(0x2F333B),
                              .background_bottom = from_hex(0x15171B),
                              .clay = from_hex(0xC4C0BA),
                              .ink = from_hex(0xEEF0F4),
                              .faint = from_hex(0x8A919E),
                              .selection = from_hex(0xFF5CC8),
                              .front = from_hex(0x58A6FF),
                              .back = from_hex(0xFF9E45),
                              .inside = from_hex(0x4FD6A0),
                              .crossing = from_hex(0xF5C24B),
                              .tested = from_hex(0xFFDD33),
                              .wrong = from_hex(0xFF3B3B),
                              .lines_from = 0.3F,
                              .lines_to = 1};
    static const Palette light{.background_top = from_hex(0xFFFFFF),
                               .background_bottom = from_hex(0xE9ECF0),
                               .clay = from_hex(0xD2CEC8),
                               .ink = from_hex(0x22262C),
                               .faint = from_hex(0x868D99),
                               .selection = from_hex(0xD6128F),
                               .front = from_hex(0x1B6FD6),
                               .back = from_hex(0xE07510),
                               .inside = from_hex(0x0C8F5C),
                               .crossing = from_hex(0xC98400),
                               .tested = from_hex(0xFFD21F),
                               .wrong = from_hex(0xE51616),
                               .lines_from = 0,
                               .lines_to = 0.7F};
    return theme == Theme::dark ? dark : light;
}

const std::array<glm::vec3, 9>& viridis_steps() {
    static const std::array steps{unit_from_hex(0x440154), unit_from_hex(0x472D7B), unit_from_hex(0x3B528B),
                                  unit_from_hex(0x2C728E), unit_from_hex(0x21918C), unit_from_hex(0x28AE80),
                                  unit_from_hex(0x5EC962), unit_from_hex(0xADDC30), unit_from_hex(0xFDE725)};
    return steps;
}

Colour viridis(float amount) {
    const auto& steps = viridis_steps();
    const float at = std::clamp(amount, 0.0F, 1.0F) * static_cast<float>(steps.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(at), steps.size() - 2);
    return from_unit(glm::mix(steps[below], steps[below + 1], at - static_cast<float>(below)));
}

Colour distinct_colour(std::uint32_t number) {
    // Steps of the golden ratio keep siblings' hues far apart.
    const auto hue = static_cast<float>(glm::fract(number * 0.6180339887));
    const glm::vec3 pure =
        glm::clamp(glm::abs(glm::fract(hue + glm::vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    Random random(number);
    const float saturation = random.between(0.3F, 0.5F);
    return from_unit(glm::mix(glm::vec3(1), pure, saturation) * random.between(0.72F, 0.95F));
}

}  // namespace cleave
