// Measures culling: what a camera skips, what it draws, and how much of that it really sees.
#pragma once

#include "paint/seen.hpp"
#include "trees/baked_sets.hpp"
#include "trees/draw_calls.hpp"

namespace cleave {

// The result of culling for one camera. Each of the mesh's triangles is counted once, except in `submitted`.
struct CullCounts {
    std::size_t nodes_tested = 0;
    std::size_t nodes_visible = 0;
    std::size_t drawn = 0;
    std::size_t skipped = 0;
    std::size_t submitted = 0;  // with repeats; see triangles_in()
    std::size_t draw_calls = 0;

    // These divide the drawn triangles, and are 0 unless they were asked for.
    std::size_t outside_frustum = 0;  // wholly outside it
    std::size_t seen = 0;             // own a pixel
    std::size_t hidden = 0;           // in the frustum, but covered, facing away, or between the pixels

    // These need a picture and baked sets.
    std::size_t omitted = 0;      // triangles that the sets leave out, although their clusters touch the frustum
    std::size_t lost_pixels = 0;  // in which one of those would have been seen

    bool operator==(const CullCounts&) const = default;
};

// How to cull, and what to measure.
struct CullMethod {
    Shared<Model> model;
    Shared<Tree> tree;                     // of that model; it may be null if there are sets
    bool cull = true;                      // if not, no node is tested and everything is drawn
    std::optional<JudgeSettings> picture;  // if set, it is rasterised to find what is seen, hidden and outside
    // If set, its clusters take the place of the tree's nodes, and the picture shows which pixels are lost.
    Shared<BakedSets> sets;

    bool operator==(const CullMethod&) const = default;
};

// The counts, with the triangles behind them. Each list holds ids of the mesh, in ascending order.
struct CulledView {
    CullCounts counts;
    std::vector<TriangleId> drawn;
    std::vector<TriangleId> outside;
    Sighting sighting;
};

CulledView measure_view(const CullMethod& method, const Camera& camera, Progress& progress);

// Measures the cameras in parallel, and calls `take` with each one's index and result, from any thread.
void measure_views(const CullMethod& method, std::span<const Camera> cameras,
                   const std::function<void(std::size_t, CulledView)>& take, Progress& progress);

// Counts what lies outside the frustum too, but needs no picture.
CullCounts count_culling(const Shared<Tree>& tree, const Camera& camera, const bool& cull, Progress& progress);

}  // namespace cleave
