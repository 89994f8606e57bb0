#pragma once

#include <optional>
#include <span>

#include "fleet/fleet.hpp"

namespace cleave {

struct Impact {
    std::uint32_t ship;
    float distance;  // that the missile flew in this step
    glm::vec3 point;
};

// The path of a missile's centre in one step. The missile must be moving.
Ray next_step(const Missile& missile);

// The first ship that a missile touches along a path of any finite length. The loose octree, whose ids are a Fleet's,
// finds the ships near the path, and the hull's octree the triangle. Adds its work to `sample`.
std::optional<Impact> first_impact(const Ray& path, const LooseOctree& tree, std::span<const Ship> ships,
                                   const OctreeQueries& hull, FleetSample& sample);

}  // namespace cleave
