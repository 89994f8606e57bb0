// What a survey of a model finds out about standing in it. level/standpoints.hpp makes the survey.
#pragma once

#include <vector>

#include "cleave/mesh/mesh.hpp"

namespace cleave {

inline int axis_of(UpAxis up) { return up == UpAxis::y ? 1 : 2; }

// A place for a player, in the mesh's space.
struct Standpoint {
    glm::vec3 eye{0};
    glm::vec3 ahead{1, 0, 0};  // a horizontal unit vector

    bool operator==(const Standpoint&) const = default;
};

enum class LevelKind : std::uint8_t {
    object,    // nobody stands in it
    open_air,  // ground to stand on, but no rooms
    indoors,
};

// Lengths and heights are in the mesh's space.
struct Level {
    LevelKind kind = LevelKind::object;
    UpAxis up = UpAxis::y;
    // Whether its rooms are seen from the front, as in a game, so that its back faces can be dropped.
    bool one_sided = false;
    float eye_height = 0;  // above the floor
    // A place with a good view. In an object, this is its centre.
    Standpoint entrance;
    // The height of the horizontal section that lays most of the floor open.
    float cut_height = 0;
    // The outermost points of the space that a player sees, which a camera frames. An object has none.
    std::vector<glm::vec3> outline;

    bool is_level() const { return kind != LevelKind::object; }
    bool operator==(const Level&) const = default;
};

}  // namespace cleave
