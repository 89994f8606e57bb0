#include "fleet/impact.hpp"

namespace cleave {

Ray next_step(const Missile& missile) {
    const float speed = glm::length(missile.velocity);
    return {missile.position, missile.velocity / speed, speed * static_cast<float>(kFleetStepSeconds)};
}

std::optional<Impact> first_impact(const Ray& path, const LooseOctree& tree, std::span<const Ship> ships,
                                   const OctreeQueries& hull, FleetSample& sample) {
    std::optional<Impact> first;
    const float half_way = path.max_distance / 2;
    tree.visit_overlapping({path.at(half_way), half_way + kMissileRadius}, [&](LooseOctree::Id id) {
        if (id >= Fleet::kFirstMissileId) return;
        const Placement& placement = ships[id].placement;
        const auto [hit, visits] =
            hull.first_touch(placement.to_model(path), static_cast<float>(kMissileRadius / placement.scale));
        ++sample.candidates;
        sample.triangles_tested += visits.triangles;
        if (!hit) return;
        const auto distance = static_cast<float>(hit->distance * placement.scale);
        // A tie goes to the lower id, so that the sizes of the cells do not change the battle.
        if (!first || distance < first->distance || (distance == first->distance && id < first->ship)) {
            first = {id, distance, glm::vec3(placement.to_world(glm::dvec3(hit->point)))};
        }
    });
    return first;
}

}  // namespace cleave
