// The lights, which follow the camera. shaders/model.frag does what shade() does, with these numbers compiled in.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace cleave {

struct Light {
    glm::vec3 toward;  // the unit direction to the light, in view space: x right, y up, z toward the eye
    glm::vec3 colour;
};

// Key, fill and rim.
inline const std::array<Light, 3> kLights{{{{-0.42F, 0.66F, 0.623F}, {0.60F, 0.58F, 0.55F}},
                                           {{0.75F, -0.05F, 0.66F}, {0.19F, 0.21F, 0.24F}},
                                           {{0.55F, 0.55F, -0.628F}, {0.20F, 0.21F, 0.23F}}}};
inline const glm::vec3 kAmbient{0.34F, 0.345F, 0.36F};
inline const glm::vec3 kBackFaceTint{0.92F, 0.80F, 0.78F};

// `normal` is a unit vector in view space that faces the eye. All colours are sRGB.
inline glm::vec3 shade(glm::vec3 colour, glm::vec3 normal, bool back_face) {
    glm::vec3 light = kAmbient;
    for (const Light& lamp : kLights) light += lamp.colour * std::max(glm::dot(normal, lamp.toward), 0.0F);
    return glm::min(colour * light * (back_face ? kBackFaceTint : glm::vec3(1)), 1.0F);
}

// A cut is drawn in the opposite of the ink on a surface whose brightness is this near to the ink's own.
inline constexpr float kCutContrast = 0.17F;

// `surface` is the colour before lighting. shaders/model.frag does the same.
inline glm::vec3 cut_colour(glm::vec3 ink, glm::vec3 surface) {
    return std::abs(glm::dot(surface - ink, glm::vec3(1.0F / 3))) < kCutContrast ? 1.0F - ink : ink;
}

}  // namespace cleave
