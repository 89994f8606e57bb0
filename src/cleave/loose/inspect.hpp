// A loose octree's nodes, for drawing and for tests.
#pragma once

#include <functional>
#include <optional>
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

// Every node, the root first and each parent before its children.
std::vector<LooseCell> loose_cells(const LooseOctree& tree);

// The node that holds an object, or nothing if the id is absent.
std::optional<LooseCell> cell_holding(const LooseOctree& tree, LooseOctree::Id id);

// The traversal of visit_visible, which also reports each node that it tests. It tests no excess node, and none
// below one that is inside. A node is inside when its tight cell is, since every object in it is then visible.
void observe_visible(const LooseOctree& tree, const Frustum& frustum, glm::vec3 eye, CullTests tests,
                     const std::function<void(LooseOctree::Id)>& visit,
                     const std::function<void(const LooseCell&, Containment)>& tested);

}  // namespace cleave
