#pragma once

#include <vector>

#include "cleave/loose/id_table.hpp"
#include "cleave/loose/loose_octree.hpp"
#include "cleave/loose/nodes.hpp"
#include "cleave/loose/sphere_pool.hpp"

namespace cleave {

struct QueuedUpdate {
    Sphere bounds;
    std::uint32_t record;
};

// The data of a LooseOctree: plain vectors that refer to each other's entries by index.
struct LooseState {
    LooseNodes nodes;
    SpherePool pool;
    IdTable records;
    std::vector<QueuedUpdate> queue;  // with room for every object, so that queueing is never more than a store
    std::uint32_t queued = 0;         // how much of it is in use

    static const LooseState& of(const LooseOctree& tree) { return *tree.state_; }
};

}  // namespace cleave
