#pragma once

#include <algorithm>
#include <cstdint>

#include "cleave/bsp/bsp.hpp"
#include "cleave/bvh/bvh.hpp"
#include "cleave/octree/octree.hpp"

namespace cleave {

// Holds the settings of every kind of tree, so that none are lost when the user switches between kinds.
struct TreeSettings {
    std::uint32_t budget_mb = kDefaultBudgetBytes >> 20;  // per tree; overrides each budget_bytes below
    OctreeSettings octree;
    BspSettings bsp;
    BvhSettings bvh;

    // A 32-bit address space has no room for more than the default.
    std::size_t budget_bytes() const {
        const std::uint64_t bytes = std::uint64_t{budget_mb} << 20;
        return static_cast<std::size_t>(sizeof(void*) > 4 ? bytes
                                                          : std::min<std::uint64_t>(bytes, kDefaultBudgetBytes));
    }
    // Faces within this distance of a plane count as coplanar, so any draw order among them is correct.
    double coplanar_distance() const { return bsp.plane_thickness.value_or(0); }

    bool operator==(const TreeSettings&) const = default;
};

}  // namespace cleave
