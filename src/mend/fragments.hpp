// Rasterises a mesh from many cameras, and keeps the pixels that a sort might paint wrongly, with every surface in
// them. Cutting moves no surface, so this is done once, and the effect of any edit can then be counted without
// painting.
#pragma once

#include <span>
#include <vector>

#include "mend/patchwork.hpp"
#include "mend/sort_keys.hpp"
#include "paint/judge.hpp"

namespace cleave {

// One surface in one pixel. A pixel's fragments are consecutive, from the nearest to the farthest.
struct Fragment {
    glm::vec3 point;
    float key;  // that of its patch
    PatchId patch;
    std::uint16_t view;
    std::uint8_t layer;   // its index in its pixel
    std::uint8_t layers;  // the pixel's fragments
    std::uint8_t fronts;  // how many of them are at the nearest depth, so that the pixel is right if one comes last
};

struct SampledViews {
    std::vector<SortKeys> views;
    std::vector<Fragment> fragments;
};

// It chooses a resolution that gives about `wanted` fragments, whatever `judging.size` is. Of very many cameras it uses
// an even selection.
SampledViews sample_views(const Mesh& mesh, std::span<const Camera> cameras, const JudgeSettings& judging,
                          const Sort& sort, std::size_t wanted, Progress& progress);

}  // namespace cleave
