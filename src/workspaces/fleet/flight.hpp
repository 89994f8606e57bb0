// How ships and missiles move. Lengths are in ship radii.
#pragma once

#include <optional>
#include <span>

#include "cleave/support/random.hpp"
#include "workspaces/fleet/fleet.hpp"

namespace cleave {

// A ship flies at a steady speed from one waypoint to the next, and banks into its turns.
class ShipFlight {
public:
    ShipFlight(const Box& arena, Random& random);

    // `range` is where it picks its next waypoint.
    void advance(const Box& range, Random& random);

    Ship ship(const Hull& hull) const;
    glm::vec3 position() const { return position_; }
    glm::vec3 heading() const { return heading_; }
    glm::vec3 velocity() const { return heading_ * speed_; }

private:
    glm::vec3 position_;
    glm::vec3 waypoint_;
    glm::vec3 heading_;
    glm::vec3 up_{0, 1, 0};
    glm::vec3 turn_{0};  // the change of heading per second
    float speed_;
};

// What steers a missile. It homes until it has passed its target, then flies straight until its fuel is gone.
struct Guidance {
    std::optional<std::uint32_t> target;
    glm::vec3 aim{0};  // from the target's centre
    std::uint32_t steps_left = 0;
};

// Launches a missile from one ship at another. With fewer than two ships, it starts at a random point in the arena.
void launch(Missile& missile, Guidance& guidance, std::span<const ShipFlight> ships, const Box& arena, Random& random);

// Turns the missile, but does not move it.
void steer(Missile& missile, Guidance& guidance, std::span<const ShipFlight> ships);

}  // namespace cleave
