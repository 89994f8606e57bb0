// The picture's colours. Saturated colours are reserved for data.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "cleave/mesh/mesh.hpp"
#include "image/image.hpp"

namespace cleave {

enum class Theme : std::uint8_t { dark, light };
enum class Background : std::uint8_t { theme, white, none };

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
    // Text over the picture, and the plates behind it. The panels use the same colours.
    Colour text;
    Colour dim_text;
    Colour plate;
    Colour raised_plate;
};

const Palette& palette_of(Theme theme);

// Even steps along viridis (van der Walt and Smith, 2015).
const std::array<glm::vec3, 9>& viridis_steps();
Colour viridis(float amount);

// Returns an arbitrary colour for the number, chosen so that neighbouring numbers look different.
Colour distinct_colour(std::uint32_t number);

// Returns the colour that each material is drawn in. A grey one whose texture is missing gets a muted colour instead,
// which it shares with those that miss the same texture, so that a level's floors, walls and trim differ.
std::vector<glm::vec3> material_colours(const Mesh& mesh);

inline Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<std::uint8_t>(static_cast<float>(colour.a) * opacity);
    return colour;
}

inline glm::vec4 unit_colour(Colour colour) { return glm::vec4(colour) / 255.0F; }
inline Colour nearest_colour(glm::vec4 unit) { return glm::clamp(unit, 0.0F, 1.0F) * 255.0F + 0.5F; }

}  // namespace cleave
