// Each triangle goes to the cell of its centroid: a leaf, or an octant that has no node. The cells are laid out far to
// near, and each one's triangles sorted.
#include <algorithm>
#include <utility>

#include "cleave/geometry/depth_key.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/octree/buffer.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kOrderingTask = 4096;

// The cells that tile the root, ranked far to near.
class RankedCells {
public:
    RankedCells(const Octree& tree, const Viewpoint& viewpoint) : tree_(tree), viewpoint_(viewpoint) {
        root_ = add(0, tree.root);
    }

    std::uint32_t size() const { return ranks_; }

    std::uint32_t rank_of(glm::vec3 point) const {
        std::uint32_t next = root_;
        while ((next & kRank) == 0) next = forks_[next].octants[octant_of(point, forks_[next].center)];
        return next ^ kRank;
    }

private:
    // Marks a cell's rank, as against the index of a Fork.
    static constexpr std::uint32_t kRank = 1U << 31;

    struct Fork {
        glm::vec3 center;
        std::array<std::uint32_t, 8> octants;
    };

    std::uint32_t add(NodeId id, const Box& cell) {
        if (id == kNoNode || tree_.nodes[id].child_mask == 0) return kRank | ranks_++;
        const auto index = static_cast<std::uint32_t>(forks_.size());
        forks_.push_back({cell.center()});
        const unsigned farthest = viewpoint_.direction ? octant_of(*viewpoint_.direction, glm::vec3(0))
                                                       : octant_of(viewpoint_.eye, cell.center()) ^ 7U;
        for (unsigned step = 0; step < 8; ++step) {
            const unsigned octant = farthest ^ step;
            const std::uint32_t below = add(tree_.nodes[id].child(octant), octant_cell(cell, octant));
            forks_[index].octants[octant] = below;
        }
        return index;
    }

    const Octree& tree_;
    const Viewpoint& viewpoint_;
    std::vector<Fork> forks_;
    std::uint32_t ranks_ = 0;
    std::uint32_t root_ = 0;
};

}  // namespace

void back_to_front(const Mesh& mesh, const Octree& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order) {
    struct Home {
        std::uint32_t rank;
        std::uint32_t nearness;
    };
    const Surface surface(mesh, tree.pieces);
    const RankedCells cells(tree, viewpoint);
    Buffer<Home> homes(surface.size());
    parallel_chunks(surface.size(), kOrderingTask, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<TriangleId>(begin); id < end; ++id) {
            const Triangle corners = surface.corners(id);
            // Clamped, so that rounding takes no triangle off the cell face that it lies on.
            const Box box = bounds(corners);
            const glm::vec3 middle = glm::clamp(centroid(corners), box.min, box.max);
            homes[id] = {cells.rank_of(middle), far_first_key(middle, viewpoint)};
        }
    });

    // Each entry moves on from its cell's start to its end as the cell is filled.
    std::vector<std::uint32_t> ends(cells.size());
    for (TriangleId id = 0; id < surface.size(); ++id) ++ends[homes[id].rank];
    std::uint32_t total = 0;
    for (std::uint32_t& end : ends) total += std::exchange(end, total);
    Buffer<std::uint64_t> keys(surface.size());
    for (TriangleId id = 0; id < surface.size(); ++id)
        keys[ends[homes[id].rank]++] = std::uint64_t{homes[id].nearness} << 32 | id;

    order.resize(surface.size());
    parallel_chunks(ends.size(), kOrderingTask / 8, [&](std::size_t begin, std::size_t end) {
        for (std::size_t rank = begin; rank < end; ++rank) {
            const std::uint32_t first = rank == 0 ? 0 : ends[rank - 1];
            std::sort(keys.data() + first, keys.data() + ends[rank]);
            for (std::uint32_t i = first; i < ends[rank]; ++i) order[i] = static_cast<TriangleId>(keys[i]);
        }
    });
}

}  // namespace cleave
