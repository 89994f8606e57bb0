#include "cleave/octree/sorter.hpp"

#include "cleave/mesh/surface.hpp"
#include "cleave/octree/pieces.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// Straddle::enclose.
Octants enclosing_octant(const Triangle& triangle, const Box& cell) {
    const Box box = bounds(triangle);
    const unsigned octant = octant_of(box.min, cell.center());
    return static_cast<Octants>(holds(octant_cell(cell, octant), box) ? 1U << octant : 0U);
}

}  // namespace

OctantSorter::OctantSorter(const Mesh& mesh, const Box& root, Straddle straddle, Progress& progress)
    : mesh_(mesh), root_(root), straddle_(straddle), grid_(root), boxes_(mesh.triangles.size() + kSpareLanes) {
    parallel_chunks(mesh.triangles.size(), 4 * std::size_t{kMostAtOnce}, [&](std::size_t begin, std::size_t end) {
        progress.report(0);
        const Range range{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin)};
        CLEAVE_DISPATCH(fill_grid_boxes)(mesh, grid_, range, boxes_.data());
    });
}

OctantTally OctantSorter::sort(std::span<const TriangleId> ids, const Box& cell, unsigned depth,
                               Octants* octants) const {
    std::array<std::uint32_t, kMostAtOnce + kSpareLanes> places;
    const glm::vec3 center = cell.center();
    // The rules agree on a triangle whose box reaches one octant only.
    const std::span unsure(places.data(),
                           CLEAVE_DISPATCH(reach_octants)(grid_, boxes_.data(), ids, center, octants, places.data()));

    const Surface surface(mesh_);
    OctantTally tally;
    switch (straddle_) {
        case Straddle::overlap:
            CLEAVE_DISPATCH(touch_octants)(mesh_, ids.data(), unsure, cell, slack_at(depth), octants);
            break;
        case Straddle::vertex:
            for (const std::uint32_t i : unsure) octants[i] = octants_of_corners(surface.corners(ids[i]), center);
            break;
        case Straddle::enclose:
            for (const std::uint32_t i : unsure) octants[i] = enclosing_octant(surface.corners(ids[i]), cell);
            break;
        case Straddle::split:
            // Far quicker than clipping, it leaves few octants to try in vain.
            CLEAVE_DISPATCH(touch_octants)(mesh_, ids.data(), unsure, cell, slack_at(depth), octants);
            cut(ids, cell, octants, tally);
            break;
    }
    tally.triangles = CLEAVE_DISPATCH(count_octants)(octants, ids.size());
    return tally;
}

// Covers the rounding of the overlap test, so that no triangle is lost from a cell that it touches. It grows with
// depth, so that what a cell has taken one of its octants takes too.
float OctantSorter::slack_at(unsigned depth) const {
    constexpr float kEpsilon = std::numeric_limits<float>::epsilon();
    const float size = largest_part(root_.size());
    return kEpsilon * (4 * size + static_cast<float>(depth) * std::max(size, magnitude(root_)));
}

void OctantSorter::cut(std::span<const TriangleId> ids, const Box& cell, Octants* octants, OctantTally& tally) const {
    std::array<Box, 8> cells;
    for (unsigned octant = 0; octant < 8; ++octant) cells[octant] = octant_cell(cell, octant);
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const Triangle triangle = Surface(mesh_).corners(ids[i]);
        for (unsigned left = octants[i]; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            const std::size_t bytes = bytes_in_cell(triangle, cells[octant], root_);
            tally.piece_bytes[octant] += bytes;
            if (bytes == 0) octants[i] ^= static_cast<Octants>(1U << octant);
        }
    }
}

}  // namespace cleave
