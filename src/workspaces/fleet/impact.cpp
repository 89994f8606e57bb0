#include "workspaces/fleet/impact.hpp"

#include <algorithm>

namespace cleave {
namespace {

// Calls visit(missile, ship) for each nearby pair. It queries around the missiles or the ships, whichever are fewer,
// because queries around a swarm of missiles would mostly find other missiles.
void visit_near_pairs(std::span<const Ray> paths, const LooseOctree& tree, std::span<const Ship> ships, auto visit) {
    if (paths.size() <= ships.size()) {
        for (std::uint32_t missile = 0; missile < paths.size(); ++missile) {
            const float half_way = paths[missile].max_distance / 2;
            tree.visit_overlapping({paths[missile].at(half_way), half_way + kMissileRadius}, [&](LooseOctree::Id id) {
                if (id < Fleet::kFirstMissileId) visit(missile, id);
            });
        }
        return;
    }
    const float longest = std::ranges::max(paths, {}, &Ray::max_distance).max_distance;
    for (std::uint32_t ship = 0; ship < ships.size(); ++ship) {
        const Sphere& bounds = ships[ship].bounds;
        tree.visit_overlapping({bounds.center, bounds.radius + longest}, [&](LooseOctree::Id id) {
            if (id >= Fleet::kFirstMissileId) visit(id - Fleet::kFirstMissileId, ship);
        });
    }
}

}  // namespace

Ray next_step(const Missile& missile) {
    const float speed = glm::length(missile.velocity);
    return {missile.position, missile.velocity / speed, speed * static_cast<float>(kFleetStepSeconds)};
}

void find_impacts(std::span<const Ray> paths, const LooseOctree& tree, std::span<const Ship> ships, const Queries& hull,
                  std::vector<std::optional<Impact>>& impacts, FleetSample& sample) {
    impacts.assign(paths.size(), std::nullopt);
    visit_near_pairs(paths, tree, ships, [&](std::uint32_t missile, std::uint32_t ship) {
        const Placement& placement = ships[ship].placement;
        const auto [hit, visits] = hull.first_touch(placement.to_model(paths[missile]),
                                                    static_cast<float>(kMissileRadius / placement.scale), nullptr);
        ++sample.candidates;
        sample.triangles_tested += visits.triangles;
        if (!hit) return;
        const auto distance = static_cast<float>(hit->distance * placement.scale);
        std::optional<Impact>& first = impacts[missile];
        // A tie goes to the lower id, so that the sizes of the cells do not change the battle.
        if (!first || distance < first->distance || (distance == first->distance && ship < first->ship)) {
            first = {ship, distance, glm::vec3(placement.to_world(glm::dvec3(hit->point)))};
        }
    });
}

}  // namespace cleave
