// Ranks a model's objects by their share of what rays cost.
#pragma once

#include <vector>

#include "trees/tree.hpp"

namespace cleave {

struct ObjectCost {
    std::uint32_t object = 0;  // into Mesh::objects
    double share = 0;
    NodeId costliest_node = kNoNode;  // the node in which most of its triangle tests happen, if any do
    Box bounds;
};

// A ray's cost is cost_of() its visits, as in the heat map.
struct ObjectCosts {
    Shared<Tree> tree;
    std::size_t rays = 0;
    double mean = 0;
    std::uint32_t p99 = 0;  // 99% of the rays cost at most this
    std::uint32_t max = 0;
    std::vector<ObjectCost> objects;  // those that have triangles, costliest first
};

struct CostRays {
    std::vector<Ray> rays;
    bool inside = false;  // they were generated inside a level
};

// Generates rays over the whole model.
CostRays make_cost_rays(const Shared<Model>& model, const UpAxis& up, Progress& progress);

// A triangle test is charged to the triangle's object. A node's visits are spread evenly over the entries below it,
// since those are why the node exists. There must be at least one ray, and each triangle must belong to an object.
ObjectCosts rank_objects(const Shared<PreparedTree>& prepared, const Shared<CostRays>& rays, Progress& progress);

}  // namespace cleave
