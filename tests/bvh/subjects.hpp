// The models and settings that the BVH's tests run over.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cleave/bvh/bvh.hpp"

namespace cleave::testing {

inline constexpr std::array kBvhSplits{BvhSplit::sah, BvhSplit::middle, BvhSplit::median};

struct BvhCase {
    std::string name;
    const Mesh& mesh;
    float scale;  // the size of the model's detail, around which the queries are aimed
    BvhSettings settings;
};

// Small models that are hard in different ways and of different scales, each under every split, and with leaves of one
// triangle, of one block and of several.
const std::vector<BvhCase>& bvh_cases();

// One large triangle many times over.
Mesh identical_triangles(std::uint32_t count);

// The first way in which the tree breaks its contract, or nothing.
std::string bvh_fault(const Mesh& mesh, const Bvh& tree);

}  // namespace cleave::testing
