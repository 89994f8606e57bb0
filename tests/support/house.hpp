// A small level in metres, with y up, whose every measure a test can know.
#pragma once

#include "cleave/mesh/mesh.hpp"

namespace cleave::testing {

// The floor is at height 0, and the ceiling at 3. It spans 0 to 24 in x, and 0 to 12 in z.
//
// A wall at x = 12 has a door from z = 5 to 6. West of it stands a table, 0.8 high, from 3,3 to 5,4. East of it, four
// steps of 0.2 rise along x from 16 to 18, between z = 8 and 12, to a platform that reaches the east wall.
enum class Shell : std::uint8_t {
    facing_out,  // the floor, walls and roof are solid, and a parapet runs around the roof
    facing_in,   // they are single faces, turned toward the rooms
    inside_out,  // they are single faces that all but the floor turn outward, as on a model seen only from outside
};
Mesh house(Shell shell);

}  // namespace cleave::testing
