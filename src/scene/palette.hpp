// The picture's colours. Saturated colour is for data.
#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "image/image.hpp"
#include "scene/settings.hpp"

namespace cleave {

struct Palette {
    Colour background_top;
    Colour background_bottom;
    Colour clay;
    Colour ink;    // stands out from the background
    Colour faint;  // for what is empty, culled or skipped
    Colour selection;
    Colour front;  // a plane's sides
    Colour back;
    Colour inside;
    Colour crossing;
    Colour tested;
    Colour wrong;  // also what is hit, missed or in excess
    // The part of viridis that thin lines can be seen in against the background.
    float lines_from;
    float lines_to;

    // For a share from 0 to 1 of the tree's depth.
    Colour line_colour(float share) const;
};

const Palette& palette_of(Theme theme);

// Even steps along viridis (van der Walt and Smith, 2015).
const std::array<glm::vec3, 9>& viridis_steps();
Colour viridis(float amount);

// Tells neighbours apart; it means nothing more.
Colour distinct_colour(std::uint32_t number);

inline Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<std::uint8_t>(static_cast<float>(colour.a) * opacity);
    return colour;
}

inline glm::vec4 unit_colour(Colour colour) { return glm::vec4(colour) / 255.0F; }

}  // namespace cleave
