#include "cleave/octree/build/classifier.hpp"

#include <cassert>

#include "cleave/octree/build/pieces.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave::octree_detail {
namespace {

// For Straddle::enclose: the octant that contains the whole triangle, if there is one.
Octants enclosing_octant(const Triangle& triangle, const Box& cell) {
    const Box box = bounds(triangle);
    const unsigned octant = octant_of(box.min, cell.center());
    return static_cast<Octants>(contains(octant_cell(cell, octant), box) ? 1U << octant : 0U);
}

}  // namespace

OctantClassifier::OctantClassifier(MeshSpans mesh, const Box& root, Straddle straddle, const Progress& progress)
    : mesh_(mesh), root_(root), straddle_(straddle), grid_(root), boxes_(mesh.triangles.size() + kSpareLanes) {
    parallel_chunks(mesh.triangles.size(), 4 * std::size_t{kMaxChunkSize}, [&](std::size_t begin, std::size_t end) {
        progress.throw_if_cancelled();
        const Range range{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin)};
        CLEAVE_DISPATCH(fill_grid_boxes)(mesh, grid_, range, boxes_.data());
    });
}

OctantCounts OctantClassifier::classify(std::span<const TriangleId> ids, const Box& cell, unsigned depth,
                                        Octants* octants) const {
    assert(ids.size() <= kMaxChunkSize);
    std::array<std::uint32_t, kMaxChunkSize + kSpareLanes> indices;
    const glm::vec3 center = cell.center();
    // All rules agree on a triangle whose box overlaps only one octant, so only the others need a closer look.
    const std::span straddling(
        indices.data(), CLEAVE_DISPATCH(classify_boxes)(grid_, boxes_.data(), ids, center, octants, indices.data()));

    OctantCounts counts;
    switch (straddle_) {
        case Straddle::overlap:
            CLEAVE_DISPATCH(classify_triangles)(mesh_, ids.data(), straddling, cell, tolerance_at(depth), octants);
            break;
        case Straddle::vertex:
            for (const std::uint32_t i : straddling) octants[i] = octants_of_corners(mesh_.corners(ids[i]), center);
            break;
        case Straddle::enclose:
            for (const std::uint32_t i : straddling) octants[i] = enclosing_octant(mesh_.corners(ids[i]), cell);
            break;
        case Straddle::split:
            // The overlap test is far quicker than clipping, and rules out nearly all octants that would be empty.
            CLEAVE_DISPATCH(classify_triangles)(mesh_, ids.data(), straddling, cell, tolerance_at(depth), octants);
            clip_to_octants(ids, cell, octants, counts);
            break;
    }
    counts.triangles = CLEAVE_DISPATCH(count_octants)(octants, ids.size());
    return counts;
}

// Covers the rounding of the overlap test, so that no triangle is lost from a cell that it touches. It grows with
// depth, so that a triangle which a cell accepted is also accepted by one of its octants.
float OctantClassifier::tolerance_at(unsigned depth) const {
    constexpr float kEpsilon = std::numeric_limits<float>::epsilon();
    const float size = max_component(root_.size());
    return kEpsilon * (4 * size + static_cast<float>(depth) * std::max(size, magnitude(root_)));
}

void OctantClassifier::clip_to_octants(std::span<const TriangleId> ids, const Box& cell, Octants* octants,
                                       OctantCounts& counts) const {
    std::array<Box, 8> cells;
    for (unsigned octant = 0; octant < 8; ++octant) cells[octant] = octant_cell(cell, octant);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Triangle triangle = mesh_.corners(ids[i]);
        for (unsigned left = octants[i]; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            const std::size_t bytes = bytes_in_cell(triangle, cells[octant], root_);
            counts.piece_bytes[octant] += bytes;
            if (bytes == 0) octants[i] ^= static_cast<Octants>(1U << octant);
        }
    }
}

}  // namespace cleave::octree_detail
