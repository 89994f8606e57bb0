// A loose octree's nodes, for drawing and for tests.
#pragma once

#include <functional>
#include <vector>

#include "cleave/geometry/traversal.hpp"
#include "cleave/loose/loose_octree.hpp"

namespace cleave {

struct LooseCell {
    glm::vec3 center;
    float half_size;  // of the tight cell; the loose bounds are twice that
    std::uint32_t depth;
    std::uint32_t objects;  // its own
    bool excess;            // purge() would remove it
};

std::vector<LooseCell> loose_cells(const LooseOctree& tree);

// The traversal of visit_visible, which also tells of each node that it tests.
void observe_visible(const LooseOctree& tree, const Frustum& frustum, glm::vec3 eye, CullTests tests,
                     const std::function<void(LooseOctree::Id)>& visit,
                     const std::function<void(const LooseCell&, Containment)>& tested);

}  // namespace cleave
