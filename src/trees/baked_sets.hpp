// Baked visibility as the program holds it: the library's sets, the model that they belong to, and their error.
#pragma once

#include <filesystem>
#include <string>

#include "cleave/geometry/camera.hpp"
#include "cleave/visibility/visibility.hpp"

namespace cleave {

// What was measured on cameras that took no part in baking.
struct SetsScore {
    std::size_t views = 0;
    double kept = 1;        // the share of frustum culling's triangles
    double wrong_mean = 0;  // shares of a picture's pixels
    double wrong_worst = 0;
};

// Within each cluster, the triangles are sorted by material.
struct BakedSets {
    VisibleSets sets;
    std::uint64_t fingerprint = 0;  // of the mesh
    SetsScore score;
    double bake_ms = 0;          // 0 if they were read from a file
    std::filesystem::path file;  // that file
};

// A hash of all that sets depend on: the triangles' corners, and which triangles can be seen through.
std::uint64_t fingerprint_of(const Mesh& mesh);

// What a camera keeps. Its ranges are of VisibleSets::triangles.
struct KeptBySets {
    std::optional<ViewCell> cell;         // an orthographic camera is in none
    std::vector<std::uint32_t> clusters;  // the cell's set or, in no cell, all of them
    Culled culled;                        // those that touch the frustum
};

// With `frustum_culling` off, the whole set is kept.
KeptBySets kept_by(const VisibleSets& sets, const Camera& camera, bool frustum_culling = true);

// Both return ids of the mesh, in ascending order: those that are kept, and those in the frustum that the set leaves
// out.
std::vector<TriangleId> kept_triangles(const VisibleSets& sets, const KeptBySets& kept);
std::vector<TriangleId> omitted_triangles(const VisibleSets& sets, const KeptBySets& kept, const Frustum& frustum);

// Counts the runs of one material, as DrawCalls does for a tree.
std::size_t draw_calls_of(const Mesh& mesh, const VisibleSets& sets, std::span<const Range> ranges);

}  // namespace cleave
