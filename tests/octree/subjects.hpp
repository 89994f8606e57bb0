// The models and settings that the octree's tests run over.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cleave/octree/octree.hpp"

namespace cleave::testing {

inline constexpr std::array kStraddles{Straddle::overlap, Straddle::vertex, Straddle::split, Straddle::enclose};

struct OctreeCase {
    std::string name;
    const Mesh& mesh;
    OctreeSettings settings;
};

// Small models that are hard in different ways and of different scales, each under every rule, and in every rule with
// both root shapes, shaken and not.
const std::vector<OctreeCase>& octree_cases();

// One large triangle many times over, which subdividing never thins out.
Mesh repeated_triangle(std::uint32_t count);
// Triangles that all meet at one corner.
Mesh pinwheel(std::uint32_t count);

// The first way in which the tree breaks its contract, or nothing. It clips in doubles and shares no test with the
// builder.
std::string octree_fault(const Mesh& mesh, const Octree& tree);

}  // namespace cleave::testing
