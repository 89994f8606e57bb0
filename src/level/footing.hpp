// Decides where on a level's floors a player can stand.
#pragma once

#include "level/probe.hpp"

namespace cleave {

// A player needs this many eye heights between the floor and the ceiling.
inline constexpr float kHeadroom = 1.2F;

struct Footing {
    glm::vec3 floor;
    glm::vec3 eye;
    Surroundings around;  // as seen from the eye
};

// Draws random points on the floors, and keeps those where a player can stand. It may find fewer than `count`. Of the
// level, it reads `kind`, `one_sided` and `eye_height`.
std::vector<Footing> find_footings(const Probe& probe, const Floors& floors, const Level& level, std::size_t count,
                                   Random& random);

}  // namespace cleave
