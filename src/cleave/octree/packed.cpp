#include "cleave/octree/packed.hpp"

#include <algorithm>
#include <atomic>

#include "cleave/octree/cells.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// A subtree or a list of more triangles than this is shared among threads. A multiple of eight.
constexpr std::uint32_t kPackingTask = 8192;

class Packer {
public:
    Packer(const Mesh& mesh, const Octree& tree, Progress& progress)
        : mesh_(mesh), tree_(tree), progress_(progress), places_(tree.nodes.size()) {}

    PackedOctree pack() {
        Place next{1, 0};
        for (std::size_t id = 0; id < tree_.nodes.size(); ++id) {
            places_[id] = next;
            next.branch += tree_.nodes[id].child_mask != 0 ? 1 : 0;
            next.block += static_cast<std::uint32_t>(blocks_for(packed_triangles(tree_.nodes[id])));
        }
        packed_ = {Buffer<Branch>(next.branch), Buffer<BranchNotes>(next.branch), Buffer<TriangleBlock>(next.block),
                   tree_.settings.straddle == Straddle::enclose, magnitude(tree_.root)};
        start_branch(0, {});
        pack_child(0, 0, 0, tree_.root);
        progress_.report(1);
        return std::move(packed_);
    }

private:
    struct Place {
        std::uint32_t branch;
        std::uint32_t block;
    };

    void start_branch(std::uint32_t index, Link own) {
        Branch& branch = packed_.branches[index];
        for (int axis = 0; axis < 3; ++axis) {
            std::fill_n(branch.bounds[0][axis], 8, kInfinity);
            std::fill_n(branch.bounds[1][axis], 8, -kInfinity);
        }
        std::fill_n(branch.children, 8, Link{});
        packed_.notes[index].own = own;
    }

    // Packs a subtree into a lane of its parent, and returns its bounds.
    Box pack_child(std::uint32_t parent, unsigned octant, NodeId id, const Box& cell) {
        const OctreeNode& node = tree_.nodes[id];
        if (node.references.count == 0) return {};
        Link link{places_[id].block, packed_triangles(node)};
        Box box = link.triangles > 0 ? pack_own(node, &packed_.blocks[link.index]) : Box{};
        if (node.child_mask != 0) {
            start_branch(places_[id].branch, link);
            link = {places_[id].branch, 0};
            box.include(pack_children(node, link.index, cell));
        }
        box = {glm::max(box.min, cell.min), glm::min(box.max, cell.max)};

        Branch& branch = packed_.branches[parent];
        for (int axis = 0; axis < 3; ++axis) {
            branch.bounds[0][axis][octant] = box.min[axis];
            branch.bounds[1][axis][octant] = box.max[axis];
        }
        branch.children[octant] = link;
        packed_.notes[parent].children[octant] = id;
        return box;
    }

    Box pack_children(const OctreeNode& node, std::uint32_t branch, const Box& cell) {
        const auto pack_octant = [&](unsigned octant) {
            return pack_child(branch, octant, node.child(octant), octant_cell(cell, octant));
        };
        Box all;
        if (node.references.count <= kPackingTask) {
            for (unsigned left = node.child_mask; left != 0; left &= left - 1)
                all.include(pack_octant(std::countr_zero(left)));
            return all;
        }
        std::array<Box, 8> boxes;
        parallel_for(8, [&](std::size_t task) {
            const auto octant = static_cast<unsigned>(task);
            if (node.child(octant) == kNoNode) return;
            boxes[octant] = pack_octant(octant);
            const std::uint32_t count = tree_.nodes[node.child(octant)].references.count;
            report(count <= kPackingTask ? count : 0);
        });
        for (const Box& box : boxes) all.include(box);
        return all;
    }

    Box pack_own(const OctreeNode& node, TriangleBlock* blocks) {
        std::span<const TriangleId> ids(&tree_.references[node.references.first], node.own);
        std::vector<TriangleId> sources;
        if (tree_.settings.straddle == Straddle::split) {
            sources.resize(node.triangles);
            std::ranges::unique_copy(std::span(tree_.pieces.sources).subspan(ids.front(), node.own), sources.begin());
            ids = sources;
        }
        if (ids.size() <= kPackingTask) return CLEAVE_DISPATCH(pack_triangles)(mesh_, ids, blocks);

        std::vector<Box> boxes(ids.size() / kPackingTask + 1);
        parallel_chunks(ids.size(), kPackingTask, [&](std::size_t begin, std::size_t end) {
            boxes[begin / kPackingTask] =
                CLEAVE_DISPATCH(pack_triangles)(mesh_, ids.subspan(begin, end - begin), blocks + begin / 8);
            report(end - begin);
        });
        Box all;
        for (const Box& box : boxes) all.include(box);
        return all;
    }

    void report(std::size_t references) {
        const std::size_t done = done_.fetch_add(references, std::memory_order_relaxed) + references;
        progress_.report(static_cast<float>(done) / static_cast<float>(tree_.references.size()));
    }

    const Mesh& mesh_;
    const Octree& tree_;
    Progress& progress_;
    Buffer<Place> places_;  // for each node
    PackedOctree packed_;
    std::atomic<std::size_t> done_{0};
};

}  // namespace

PackedOctree pack_octree(const Mesh& mesh, const Octree& tree, Progress& progress) {
    return Packer(mesh, tree, progress).pack();
}

}  // namespace cleave
