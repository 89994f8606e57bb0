#include "cleave/octree/query/packed.hpp"

#include <algorithm>

#include "cleave/octree/cells.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave {
namespace {

// A subtree or a list of more triangles than this is shared among threads. It must be a multiple of eight.
constexpr std::uint32_t kPackingTask = 8192;

// A box, quantised to the steps of a Branch.
struct StepBox {
    glm::ivec3 low{Branch::kSteps};
    glm::ivec3 high{0};

    void include(const StepBox& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

glm::ivec3 halves_of(unsigned octant) { return {octant & 1U, octant >> 1 & 1U, octant >> 2}; }

// A cell's low corner and the size of its steps, both measured in the root's steps.
struct StepCell {
    glm::vec3 origin;
    float step;

    StepCell octant(unsigned which) const {
        return {origin + glm::vec3(halves_of(which) * (Branch::kSteps / 2)) * step, step / 2};
    }

    glm::ivec3 step_below(glm::vec3 point) const {
        return glm::clamp((point - origin) / step, 0.0F, float{Branch::kSteps - 1});
    }
};

bool has_branch(const OctreeNode& node) { return node.child_mask != 0 || node.triangles > Branch::kMaxSmallLeafSize; }

class Packer {
public:
    Packer(MeshSpans mesh, const Octree& tree, Progress& progress)
        : mesh_(mesh),
          tree_(tree),
          progress_(progress),
          packed_references_(progress, static_cast<double>(tree.references.size())) {}

    PackedOctree pack() {
        const OctreeNode top{.first_child = 0, .references = tree_.nodes[0].references, .child_mask = 1};
        Extent total = extent_of(top);
        starts_ = Buffer<Extent>(tree_.nodes.size());
        total.branches += 1;
        for (std::size_t id = 0; id < tree_.nodes.size(); ++id) {
            if (!has_branch(tree_.nodes[id])) continue;
            starts_[id] = total;
            const Extent extent = extent_of(tree_.nodes[id]);
            total = {total.branches + extent.branches, total.blocks + extent.blocks};
        }
        packed_ = {Buffer<Branch>(total.branches + Branch::kPrefetchedChildren),
                   Buffer<BranchColdData>(total.branches),
                   Buffer<TriangleBlock>(total.blocks),
                   tree_.root.min,
                   tree_.root.size() / float{Branch::kSteps},
                   magnitude(tree_.root)};
        pack_branch(top, 0, {1, 0}, {glm::vec3(0), 2});
        progress_.report(1);
        return std::move(packed_);
    }

private:
    // A number of branches and of triangle blocks, or an offset into those two arrays.
    struct Extent {
        std::uint32_t branches;
        std::uint32_t blocks;
    };

    // The space for a node's own triangles and for its children, without its grandchildren.
    Extent extent_of(const OctreeNode& node) const {
        Extent extent{0, static_cast<std::uint32_t>(blocks_for(packed_triangles(node)))};
        for (int i = 0; i < std::popcount(node.child_mask); ++i) {
            const OctreeNode& child = tree_.nodes[node.first_child + i];
            extent.branches += has_branch(child) ? 1 : 0;
            extent.blocks += has_branch(child) ? 0 : static_cast<std::uint32_t>(blocks_for(child.triangles));
        }
        return extent;
    }

    // Packs a subtree, and returns the tight bounds of its triangles within its cell.
    StepBox pack_branch(const OctreeNode& node, std::uint32_t index, Extent start, const StepCell& cell) {
        const TriangleList own{start.blocks, packed_triangles(node)};
        packed_.cold_data[index] = {node.first_child, node.child_mask, own};
        Branch branch{};
        branch.first_branch = start.branches;
        branch.first_block = (own.first_block + blocks_for(own.triangles)) & 0x7FFFFFFFU;
        branch.has_own = own.triangles > 0;
        std::array<NodeId, 8> children;
        NodeId next = node.first_child;
        unsigned occupied = 0;
        for (unsigned left = node.child_mask; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            const OctreeNode& child = tree_.nodes[children[octant] = next++];
            branch.children[octant] =
                has_branch(child) ? Branch::kHasBranch : static_cast<std::uint8_t>(child.triangles);
            occupied |= static_cast<unsigned>(child.triangles > 0) << octant;
        }

        std::array<StepBox, 8> boxes;
        for_each_octant(node, occupied, [&](unsigned octant) {
            const OctreeNode& child = tree_.nodes[children[octant]];
            boxes[octant] = has_branch(child) ? pack_branch(child, branch.branch_of(octant), starts_[children[octant]],
                                                            cell.octant(octant))
                                              : pack_list(child, branch.list_of(octant), cell.octant(octant));
        });

        StepBox all = own.triangles > 0 ? pack_list(node, own, cell) : StepBox{};
        for (unsigned left = occupied; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            const glm::ivec3 offset = halves_of(octant) * Branch::kSteps;
            const StepBox box{(boxes[octant].low + offset) >> 1, (boxes[octant].high + offset + 1) >> 1};
            for (int axis = 0; axis < 3; ++axis) {
                branch.bounds[0][axis][octant] = static_cast<std::uint8_t>(box.low[axis]);
                branch.bounds[1][axis][octant] = static_cast<std::uint8_t>(box.high[axis]);
            }
            all.include(box);
        }
        packed_.branches[index] = branch;
        return all;
    }

    void for_each_octant(const OctreeNode& node, unsigned octants, const auto& work) {
        if (node.references.count <= kPackingTask) {
            for (; octants != 0; octants &= octants - 1) work(std::countr_zero(octants));
            return;
        }
        parallel_for(8, [&](std::size_t task) {
            const auto octant = static_cast<unsigned>(task);
            if ((octants >> octant & 1U) == 0) return;
            const Range references = tree_.nodes[node.child(octant)].references;
            const bool last_task = references.count <= kPackingTask;
            if (last_task) prefetch_references(references);
            work(octant);
            report(last_task ? references.count : 0);
        });
    }

    void prefetch_references(Range references) const {
        if (tree_.settings.straddle == Straddle::split) return;
        CLEAVE_DISPATCH(prefetch_triangles)
        (mesh_, std::span(tree_.references).subspan(references.first, references.count));
    }

    StepBox pack_list(const OctreeNode& node, TriangleList list, const StepCell& cell) {
        const Box box = pack_own(node, &packed_.blocks[list.first_block]);
        if (!contains(tree_.root, box))
            throw Error("the mesh is not the octree's: a triangle lies outside the tree's root");
        return {cell.step_below(packed_.in_steps(box.min)), cell.step_below(packed_.in_steps(box.max)) + 1};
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

    void report(std::size_t references) { packed_references_.add(static_cast<double>(references)); }

    MeshSpans mesh_;
    const Octree& tree_;
    Progress& progress_;
    ProgressCounter packed_references_;
    Buffer<Extent> starts_;  // for each node that has a Branch, where its extent_of() begins
    PackedOctree packed_;
};

}  // namespace

PackedOctree pack_octree(MeshSpans mesh, const Octree& tree, Progress& progress) {
    return Packer(mesh, tree, progress).pack();
}

}  // namespace cleave
