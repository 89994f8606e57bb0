// Moves a player through a level, as a game does. The tree's sphere sweeps find the floor, and its closest points keep
// the player out of the walls.
#pragma once

#include "level/probe.hpp"

namespace cleave {

struct Walker {
    glm::vec3 eye{0};
    bool falling = false;  // there is a floor below, but the feet have not reached it
};

// Takes a horizontal step, which may be of any length. The player climbs stairs and ramps, slides along walls, and
// stops at an edge with no floor beyond it. Off a ledge, the player drops by at most `fall`.
Walker walked(const Probe& probe, float eye_height, glm::vec3 eye, glm::vec3 step, float fall);

}  // namespace cleave
