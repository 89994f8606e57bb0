#pragma once

#include <optional>
#include <span>
#include <vector>

#include "fleet/fleet.hpp"

namespace cleave {

struct Impact {
    std::uint32_t ship;
    float distance;  // that the missile flew in this step
    glm::vec3 point;
};

// The path of a missile's centre in one step. The missile must be moving.
Ray next_step(const Missile& missile);

// For each missile, the first ship that it touches along its path, which may have any finite length. The loose octree
// finds the pairs that are near each other, and the hull's octree the triangle. The tree has a Fleet's ids, and each
// missile at the start of its path. Adds its work to `sample`.
void find_impacts(std::span<const Ray> paths, const LooseOctree& tree, std::span<const Ship> ships,
                  const OctreeQueries& hull, std::vector<std::optional<Impact>>& impacts, FleetSample& sample);

}  // namespace cleave
