#include "frame/palette.hpp"

#include <algorithm>
#include <map>

#include "cleave/support/random.hpp"

namespace cleave {
namespace {

Colour from_hex(std::uint32_t rgb) { return {rgb >> 16, rgb >> 8 & 255, rgb & 255, 255}; }
glm::vec3 unit_from_hex(std::uint32_t rgb) { return unit_colour(from_hex(rgb)); }
Colour from_unit(glm::vec3 rgb) { return nearest_colour({rgb, 1}); }

// The number chooses a hue, and a saturation and a brightness within those ranges.
glm::vec3 numbered_colour(std::uint32_t number, glm::vec2 saturations, glm::vec2 brightnesses) {
    // Steps of the golden ratio keep neighbours' hues far apart.
    const auto hue = static_cast<float>(glm::fract(number * 0.6180339887));
    const glm::vec3 pure =
        glm::clamp(glm::abs(glm::fract(hue + glm::vec3(0, 2, 1) / 3.0F) * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    Random random(number);
    const float saturation = random.between(saturations[0], saturations[1]);
    return glm::mix(glm::vec3(1), pure, saturation) * random.between(brightnesses[0], brightnesses[1]);
}

}  // namespace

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
                              .lines_to = 1,
                              .text = from_hex(0xE2E5EA),
                              .dim_text = from_hex(0x99A0AC),
                              .plate = from_hex(0x1E2126),
                              .raised_plate = from_hex(0x2C3038)};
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
                               .lines_to = 0.7F,
                               .text = from_hex(0x1B1E23),
                               .dim_text = from_hex(0x565D69),
                               .plate = from_hex(0xF4F5F7),
                               .raised_plate = from_hex(0xDFE2E8)};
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
    return from_unit(numbered_colour(number, {0.3F, 0.5F}, {0.72F, 0.95F}));
}

std::vector<glm::vec3> material_colours(const Mesh& mesh) {
    constexpr float kGreyTolerance = 0.05F;
    std::map<std::string_view, std::uint32_t> numbers;
    std::vector<glm::vec3> colours;
    colours.reserve(mesh.materials.size());
    for (const Material& material : mesh.materials) {
        glm::vec3& colour = colours.emplace_back(material.colour);
        const bool grey = std::abs(colour.r - colour.g) + std::abs(colour.g - colour.b) < kGreyTolerance;
        if (material.missing_texture.empty() || !grey || !mesh.colours.empty()) continue;
        const auto entry = numbers.try_emplace(material.missing_texture, numbers.size() + 1).first;
        colour = numbered_colour(entry->second, {0.1F, 0.24F}, {0.46F, 0.7F});
    }
    return colours;
}

}  // namespace cleave
