// A BVH is built from the top down, in two stages. The large nodes are split a level at a time, each on a thread of its
// own. Then each small subtree is built whole by one thread. Neither the stages nor the nodes' order depend on timing.
#include <algorithm>
#include <bit>

#include "cleave/bvh/build/split.hpp"
#include "cleave/bvh/query/packed.hpp"
#include "cleave/geometry/box_measures.hpp"
#include "cleave/mesh/check.hpp"
#include "cleave/mesh/contiguous_mesh.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/large_memory.hpp"
#include "cleave/support/message.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave {
namespace bvh_detail {
namespace {

// A subtree of at most this many triangles is one task. Its TriangleBoxes fit a core's own cache.
constexpr std::uint32_t kSubtreeTask = 8192;
// The share of the progress bar that the large nodes take.
constexpr float kShareOfLargeNodes = 0.3F;

// The bits of BvhNode::count, which has room for kMostBvhTriangles.
constexpr std::uint32_t kCountMask = (1U << 29) - 1;

// A node whose triangles are known, and which is still to be split or made a leaf.
struct WorkItem {
    NodeId node;
    Range references;
    std::uint32_t depth;
};

class Builder {
public:
    Builder(MeshSpans mesh, const BvhSettings& settings, Progress& progress)
        : tree_{settings}, triangles_(mesh.triangles.size()), progress_(progress) {
        parallel_chunks(triangles_.size(), kSubtreeTask, [&](std::size_t begin, std::size_t end) {
            progress_.throw_if_cancelled();
            const Box box = CLEAVE_DISPATCH(bound_triangles)(mesh, static_cast<TriangleId>(begin),
                                                             {&triangles_[begin], end - begin});
            // A TriangleBox's size is a sum of six coordinates.
            if (magnitude(box) > std::numeric_limits<float>::max() / 8)
                throw Error("the mesh is too large for a BVH: a triangle reaches beyond 4.2e+37");
        });
    }

    Bvh build() && {
        resize_large(tree_.references, triangles_.size());
        build_subtrees(split_large_nodes());
        return std::move(tree_);
    }

private:
    std::span<TriangleBox> triangles_of(const WorkItem& item) {
        return {&triangles_[item.references.first], item.references.count};
    }

    bool is_leaf(const WorkItem& item) const {
        return item.references.count <= tree_.settings.max_triangles || item.depth == tree_.settings.max_depth;
    }

    // Divides the item's triangles, and returns how many the first child has.
    std::uint32_t split(const WorkItem& item, BvhNode& node) {
        const auto halvings_needed = static_cast<std::uint32_t>(std::bit_width(item.references.count - 1));
        const BvhSplit rule = item.depth + halvings_needed < kDeepestBvh ? tree_.settings.split : BvhSplit::median;
        const std::uint32_t leaf_size = std::min(tree_.settings.max_triangles, kTrianglesPerBlock);
        return CLEAVE_DISPATCH(split_node)(triangles_of(item), {rule, leaf_size}, node);
    }

    static std::array<WorkItem, 2> add_children(const WorkItem& item, std::uint32_t in_first,
                                                std::vector<BvhNode>& nodes) {
        const auto first = static_cast<NodeId>(nodes.size());
        nodes[item.node].first = first;
        nodes.emplace_back();
        nodes.emplace_back();
        const Range all = item.references;
        return {{{first, {all.first, in_first}, item.depth + 1},
                 {first + 1, {all.first + in_first, all.count - in_first}, item.depth + 1}}};
    }

    // Returns the roots of the subtrees that are left.
    std::vector<WorkItem> split_large_nodes() {
        const auto count = static_cast<std::uint32_t>(triangles_.size());
        const auto expected_levels = static_cast<float>(std::bit_width(count / kSubtreeTask) + 1);
        tree_.nodes.emplace_back();
        std::vector<WorkItem> subtrees;
        std::vector<WorkItem> level{{0, {0, count}, 0}};
        while (!level.empty()) {
            progress_.report(kShareOfLargeNodes * std::min(static_cast<float>(level[0].depth) / expected_levels, 1.0F));
            std::vector<WorkItem> large;
            for (const WorkItem& item : level)
                (item.references.count > kSubtreeTask && !is_leaf(item) ? large : subtrees).push_back(item);
            std::vector<std::uint32_t> in_first(large.size());
            parallel_for(large.size(), [&](std::size_t i) {
                progress_.throw_if_cancelled();
                in_first[i] = split(large[i], tree_.nodes[large[i].node]);
            });
            level.clear();
            for (std::size_t i = 0; i < large.size(); ++i)
                std::ranges::copy(add_children(large[i], in_first[i], tree_.nodes), std::back_inserter(level));
        }
        return subtrees;
    }

    void grow(const WorkItem& item, std::vector<BvhNode>& nodes) {
        BvhNode& node = nodes[item.node];
        if (is_leaf(item)) {
            node.box = CLEAVE_DISPATCH(bounds_of)(triangles_of(item));
            node.first = item.references.first;
            node.count = item.references.count & kCountMask;
            return;
        }
        for (const WorkItem& child : add_children(item, split(item, node), nodes)) grow(child, nodes);
    }

    void build_subtrees(const std::vector<WorkItem>& roots) {
        Progress step(&progress_, kShareOfLargeNodes, 1);
        ProgressCounter placed(step, static_cast<double>(triangles_.size()));
        std::vector<std::vector<BvhNode>> subtrees(roots.size());
        parallel_for(roots.size(), [&](std::size_t i) {
            const Range references = roots[i].references;
            // Leaves are seldom less than half full.
            subtrees[i].reserve(4 * references.count / tree_.settings.max_triangles + 1);
            subtrees[i].emplace_back();
            grow({0, references, roots[i].depth}, subtrees[i]);
            for (std::uint32_t entry = references.first; entry < references.end(); ++entry)
                tree_.references[entry] = triangles_[entry].id();
            placed.add(references.count);
        });
        triangles_ = {};

        std::size_t total = tree_.nodes.size();
        for (const std::vector<BvhNode>& nodes : subtrees) total += nodes.size() - 1;
        reserve_large(tree_.nodes, total);
        for (std::size_t i = 0; i < roots.size(); ++i) graft(subtrees[i], roots[i].node);
    }

    // Puts a subtree's root in the place that was kept for it, and its other nodes at the end.
    void graft(std::vector<BvhNode>& subtree, NodeId place) {
        const auto shift = static_cast<NodeId>(tree_.nodes.size() - 1);
        for (BvhNode& node : subtree) node.first += node.is_leaf() ? 0 : shift;
        tree_.nodes[place] = subtree[0];
        tree_.nodes.insert(tree_.nodes.end(), subtree.begin() + 1, subtree.end());
    }

    Bvh tree_;
    Buffer<TriangleBox> triangles_;  // in the order of the references
    Progress& progress_;
};

// Copies a subtree to nodes[place], making a leaf of each node that has at most `leaf_size` triangles.
void copy_pruned(const Bvh& tree, NodeId id, std::size_t leaf_size, std::vector<BvhNode>& nodes, NodeId place) {
    const BvhNode& node = tree.nodes[id];
    const Range references = references_under(tree, id);
    if (node.is_leaf() || references.count <= leaf_size) {
        nodes[place] = {node.box, references.first, references.count & kCountMask};
        return;
    }
    const auto first = static_cast<NodeId>(nodes.size());
    nodes[place] = node;
    nodes[place].first = first;
    nodes.resize(first + 2);
    copy_pruned(tree, node.first, leaf_size, nodes, first);
    copy_pruned(tree, node.first + 1, leaf_size, nodes, first + 1);
}

// Unlike the other trees, a BVH cannot grow beyond two nodes per triangle. So it is safe to build it whole, and then to
// let its leaves grow until it fits. That spreads the loss evenly over the model.
void prune_to_budget(Bvh& tree, const Progress& progress) {
    const auto fits = [&](std::uint64_t packed) {
        return packed <= kMostPackedBytes && unpacked_bytes(tree) + packed <= tree.settings.budget_bytes;
    };
    if (fits(most_packed_bytes(tree.nodes.size(), tree.references.size()))) return;
    std::size_t leaf_size = tree.settings.max_triangles;
    while (tree.nodes.size() > 1 && !fits(packed_bytes(tree.nodes))) {
        progress.throw_if_cancelled();
        leaf_size += leaf_size / 4 + 1;
        std::vector<BvhNode> pruned(1);
        copy_pruned(tree, 0, leaf_size, pruned, 0);
        tree.nodes = std::move(pruned);
    }
    tree.nodes.shrink_to_fit();
}

}  // namespace
}  // namespace bvh_detail

void halve(std::span<TriangleBox> triangles, unsigned axis) {
    std::nth_element(triangles.begin(), triangles.begin() + std::ssize(triangles) / 2, triangles.end(),
                     [axis](const TriangleBox& a, const TriangleBox& b) {
                         return a.key(axis) < b.key(axis) || (a.key(axis) == b.key(axis) && a.id() < b.id());
                     });
}

Bvh build_bvh(const MeshView& mesh, const BvhSettings& settings, Progress* progress) {
    if (settings.split > BvhSplit::median) throw Error("a BVH's split must be sah, middle or median");
    if (settings.max_triangles == 0) throw Error("a BVH's max_triangles must be at least 1");
    if (settings.max_depth > kDeepestBvh)
        throw Error(message_of("a BVH's max_depth must be at most ", kDeepestBvh, ", not ", settings.max_depth));
    if (mesh.triangle_count() > kMostBvhTriangles) {
        throw Error(message_of("the mesh is too large for a BVH: it has ", mesh.triangle_count(),
                               " triangles, and the limit is ", kMostBvhTriangles));
    }
    check_mesh(mesh);

    Progress building(progress, 0, 1);
    Bvh tree{settings};
    if (mesh.triangle_count() > 0) {
        tree = bvh_detail::Builder(ContiguousMesh(mesh).spans(), settings, building).build();
        bvh_detail::prune_to_budget(tree, building);
    }
    building.report(1);
    return tree;
}

}  // namespace cleave
