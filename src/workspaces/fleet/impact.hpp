#pragma once

#include <optional>
#include <span>
#include <vector>

#include "workspaces/fleet/fleet.hpp"

namespace cleave {

struct Impact {
    std::uint32_t ship;
    float distance;  // how far the missile flew in this step before it hit
    glm::vec3 point;
};

// The path of a missile's centre in one step. The missile must be moving.
Ray next_step(const Missile& missile);

// Finds the first ship that each missile touches along its path, which may have any finite length. The loose octree is
// the broad phase, and the hull's own tree the narrow phase. `tree` must use a Fleet's ids and hold each missile at the
// start of its path. The work done is added to `sample`.
void find_impacts(std::span<const Ray> paths, const LooseOctree& tree, std::span<const Ship> ships, const Queries& hull,
                  std::vector<std::optional<Impact>>& impacts, FleetSample& sample);

}  // namespace cleave
