// Each triangle is assigned to the cell that holds its centroid, which is a leaf or an octant that has no node. The
// cells are ranked from far to near, a counting sort groups the triangles by rank, and each group is sorted by depth.
#include <algorithm>
#include <utility>

#include "cleave/geometry/depth_key.hpp"
#include "cleave/mesh/pieces.hpp"
#include "cleave/octree/cells.hpp"
#include "cleave/octree/mesh_of_tree.hpp"
#include "cleave/support/buffer.hpp"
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
        while ((next & kRank) == 0) next = inner_nodes_[next].octants[octant_of(point, inner_nodes_[next].center)];
        return next ^ kRank;
    }

private:
    // With this bit set, an entry is a cell's rank. Without it, it is the index of an InnerNode.
    static constexpr std::uint32_t kRank = 1U << 31;

    struct InnerNode {
        glm::vec3 center;
        std::array<std::uint32_t, 8> octants;
    };

    std::uint32_t add(NodeId id, const Box& cell) {
        if (id == kNoNode || tree_.nodes[id].child_mask == 0) return kRank | ranks_++;
        const auto index = static_cast<std::uint32_t>(inner_nodes_.size());
        inner_nodes_.push_back({cell.center()});
        const unsigned farthest = viewpoint_.direction ? octant_of(*viewpoint_.direction, glm::vec3(0))
                                                       : octant_of(viewpoint_.eye, cell.center()) ^ 7U;
        for (unsigned step = 0; step < 8; ++step) {
            const unsigned octant = farthest ^ step;
            const std::uint32_t below = add(tree_.nodes[id].child(octant), octant_cell(cell, octant));
            inner_nodes_[index].octants[octant] = below;
        }
        return index;
    }

    const Octree& tree_;
    const Viewpoint& viewpoint_;
    std::vector<InnerNode> inner_nodes_;
    std::uint32_t ranks_ = 0;
    std::uint32_t root_ = 0;
};

}  // namespace

void back_to_front(const MeshView& mesh, const Octree& tree, const Viewpoint& viewpoint,
                   std::vector<TriangleId>& order) {
    if (tree.nodes.empty() || mesh.triangle_count() == 0) return order.clear();
    check_mesh_of_tree(mesh, tree);

    struct SortKey {
        std::uint32_t rank;
        std::uint32_t depth_key;
    };
    const bool has_pieces = !tree.pieces.triangles.empty();
    const std::size_t count = has_pieces ? tree.pieces.triangles.size() : mesh.triangle_count();
    const RankedCells cells(tree, viewpoint);
    Buffer<SortKey> sort_keys(count);
    parallel_chunks(count, kOrderingTask, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<TriangleId>(begin); id < end; ++id) {
            const Triangle corners = has_pieces ? piece_corners(mesh, tree.pieces, id) : triangle_corners(mesh, id);
            // The clamp keeps rounding from moving a centroid off the cell face that its triangle lies in.
            const Box box = bounds(corners);
            const glm::vec3 middle = glm::clamp(centroid(corners), box.min, box.max);
            sort_keys[id] = {cells.rank_of(middle), far_first_key(middle, viewpoint)};
        }
    });

    // Each entry moves on from its cell's start to its end as the cell is filled.
    std::vector<std::uint32_t> ends(cells.size());
    for (TriangleId id = 0; id < count; ++id) ++ends[sort_keys[id].rank];
    std::uint32_t total = 0;
    for (std::uint32_t& end : ends) total += std::exchange(end, total);
    Buffer<std::uint64_t> keys(count);
    for (TriangleId id = 0; id < count; ++id)
        keys[ends[sort_keys[id].rank]++] = std::uint64_t{sort_keys[id].depth_key} << 32 | id;

    order.resize(count);
    parallel_chunks(ends.size(), kOrderingTask / 8, [&](std::size_t begin, std::size_t end) {
        for (std::size_t rank = begin; rank < end; ++rank) {
            const std::uint32_t first = rank == 0 ? 0 : ends[rank - 1];
            std::sort(keys.data() + first, keys.data() + ends[rank]);
            for (std::uint32_t i = first; i < ends[rank]; ++i) order[i] = static_cast<TriangleId>(keys[i]);
        }
    });
}

void back_to_front(const Mesh& mesh, const Octree& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order) {
    back_to_front(MeshView(mesh), tree, viewpoint, order);
}

}  // namespace cleave
