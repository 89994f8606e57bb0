// Each level is built in three steps:
//
// 1. Classify, in parallel: find the octants that each triangle of each overfull node goes to.
// 2. Subdivide, on one thread: create the children in node order, so that the budget always stops the same nodes.
// 3. Scatter, in parallel: copy the triangles' ids to their places in the next level's list.
//
// In the optimistic pass the order of nodes does not matter. A node with few enough triangles is then deferred, and its
// whole subtree is built later as one task, while its triangles stay in that core's cache.
#include "cleave/octree/build/subtree_builder.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "cleave/octree/build/assemble.hpp"
#include "cleave/octree/query/packed.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave::octree_detail {
namespace {

// The size of an inner node's children and own triangles, without the children's triangles. It always counts eight
// children, so that shaking does not change where the budget stops a tree.
constexpr std::size_t bytes_of_inner_node(std::size_t own_triangles) {
    return 8 * sizeof(OctreeNode) + own_triangles * sizeof(TriangleId) + bytes_of_packed_node(own_triangles, true);
}

// This many triangles, with their boxes and positions, fit in a core's L2 cache.
constexpr std::uint32_t kMaxDeferredTriangles = 12288;

constexpr std::size_t kTrianglesPerTask = 4 * std::size_t{OctantClassifier::kMaxChunkSize};

// A leaf that holds too many triangles, and waits to be subdivided.
struct OverfullNode {
    NodeId node;
    Box cell;
    std::size_t leaf_bytes;  // as in WorkItem
};

// A run of one overfull node's triangles, which is classified in one call.
struct Chunk {
    std::uint32_t overfull;  // an index into the level's overfull nodes
    std::span<const TriangleId> ids;
    std::size_t first_octants;  // an index into the level's Octants
    OctantCounts counts;
    // Offsets into the next level's list: for each octant's triangles, and for those that stay in the node.
    std::array<std::uint32_t, 8> child_offsets;
    std::uint32_t own_offset;
    bool subdivided;  // whether its node got children
};

class SubtreeBuilder {
public:
    // The builder of a deferred subtree defers nothing further.
    SubtreeBuilder(const BuildContext& context, const WorkItem& root, Progress& progress, bool is_deferred)
        : context_(context),
          settings_(context.settings),
          progress_(progress),
          is_deferred_(is_deferred),
          depth_(root.depth),
          nodes_{make_leaf(settings_, depth_, {0, static_cast<std::uint32_t>(root.ids.size())})},
          levels_{root.ids.data()},
          overfull_{{0, root.cell, root.leaf_bytes}} {
        assert(nodes_[0].stop == Stop::none);
    }

    Subtree build() {
        for (; !overfull_.empty(); ++depth_) build_level();
        const std::vector<DeferredSubtree> deferred = build_deferred_subtrees();
        return assemble_subtree(std::move(nodes_), levels_, deferred);
    }

private:
    void build_level() {
        assert(depth_ < settings_.max_depth);
        const std::vector<OverfullNode> level = std::exchange(overfull_, {});
        Buffer<Octants> octants(make_chunks(level));
        for_each_chunk([&](Chunk& chunk) {
            chunk.counts = context_.classifier.classify(chunk.ids, level[chunk.overfull].cell, depth_,
                                                        &octants[chunk.first_octants]);
        });
        progress_.report(depth_ + 1, settings_.max_depth + 2);

        TriangleId* next = level_storage_.emplace_back(subdivide_level(level) + kSpareLanes).data();
        levels_.push_back(next);
        for_each_chunk([&](const Chunk& chunk) {
            if (chunk.subdivided) scatter(chunk, &octants[chunk.first_octants], next);
        });
    }

    std::vector<DeferredSubtree> build_deferred_subtrees() {
        std::vector<DeferredSubtree> subtrees(deferred_.size());
        Progress rest(&progress_, progress_.fraction(), 1);
        // The extra unit is for assembling them.
        ProgressCounter finished(rest, static_cast<double>(subtrees.size() + 1));
        parallel_for(subtrees.size(), [&](std::size_t i) {
            const OverfullNode& root = deferred_[i];
            const OctreeNode& node = nodes_[root.node];
            const std::span ids(levels_[node.depth] + node.references.first, node.triangles);
            Progress cancel_only(&rest, 0, 0);
            const WorkItem item{root.cell, ids, root.leaf_bytes, node.depth};
            subtrees[i] = {root.node, SubtreeBuilder(context_, item, cancel_only, true).build()};
            finished.add(1);
        });
        return subtrees;
    }

    // Cuts the level's triangles into chunks, and groups those into tasks. Returns how many Octants they need.
    std::size_t make_chunks(const std::vector<OverfullNode>& level) {
        chunks_.clear();
        chunks_.reserve(level.size());
        task_starts_.clear();
        std::size_t total = 0;
        std::size_t task_end = 0;
        for (std::uint32_t i = 0; i < level.size(); ++i) {
            const Range ids = nodes_[level[i].node].references;
            for (std::uint32_t done = 0; done < ids.count; done += OctantClassifier::kMaxChunkSize) {
                if (total >= task_end) {
                    task_starts_.push_back(chunks_.size());
                    task_end = total + (is_deferred_ ? 4 * kTrianglesPerTask : kTrianglesPerTask);
                }
                const std::uint32_t count = std::min(ids.count - done, OctantClassifier::kMaxChunkSize);
                chunks_.push_back({i, {levels_.back() + ids.first + done, count}, total});
                total += blocks_for(count) * kSpareLanes;
            }
        }
        task_starts_.push_back(chunks_.size());
        return total;
    }

    void for_each_chunk(const auto& work) {
        parallel_for(task_starts_.size() - 1, [&](std::size_t task) {
            progress_.throw_if_cancelled();
            for (std::size_t i = task_starts_[task]; i < task_starts_[task + 1]; ++i) work(chunks_[i]);
        });
    }

    // Returns the length of the next level's list.
    std::uint32_t subdivide_level(const std::vector<OverfullNode>& level) {
        nodes_.reserve(nodes_.size() + 8 * level.size());
        const std::size_t before = context_.budget.used();
        tree_bytes_ = before;
        next_level_size_ = 0;
        for (auto first = chunks_.begin(); first != chunks_.end();) {
            const auto end = std::find_if(first, chunks_.end(),
                                          [&](const Chunk& chunk) { return chunk.overfull != first->overfull; });
            subdivide(level[first->overfull], {first, end});
            first = end;
        }
        context_.budget.charge(tree_bytes_ - before);
        return next_level_size_;
    }

    // Gives the node its children, or records why it has none.
    void subdivide(const OverfullNode& overfull, std::span<Chunk> chunks) {
        OctantCounts sum;
        for (const Chunk& chunk : chunks) {
            for (unsigned octant = 0; octant < 8; ++octant) {
                sum.triangles[octant] += chunk.counts.triangles[octant];
                sum.piece_bytes[octant] += chunk.counts.piece_bytes[octant];
            }
        }
        OctreeNode& node = nodes_[overfull.node];
        const std::uint32_t own = own_triangles(node.triangles, sum);
        std::size_t bytes = tree_bytes_ - overfull.leaf_bytes + bytes_of_inner_node(own);
        unsigned occupied = 0;
        for (unsigned octant = 0; octant < 8; ++octant) {
            bytes += bytes_of_leaf(settings_, sum.triangles[octant], sum.piece_bytes[octant]);
            occupied |= static_cast<unsigned>(sum.triangles[octant] > 0) << octant;
        }
        if (occupied == 0 || (!context_.budget.optimistic() && bytes > context_.budget.limit())) {
            node.stop = occupied == 0 ? Stop::straddling : Stop::budget;
            return;
        }

        tree_bytes_ = bytes;
        node.first_child = static_cast<NodeId>(nodes_.size());
        node.child_mask = static_cast<Octants>(settings_.shake ? occupied : 0xFF);
        node.own = own;
        node.references.first = next_level_size_;
        for (Chunk& chunk : chunks) {
            chunk.subdivided = true;
            chunk.own_offset = next_level_size_;
            next_level_size_ += own_triangles(static_cast<std::uint32_t>(chunk.ids.size()), chunk.counts);
        }
        for (unsigned left = node.child_mask; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            add_child(overfull.cell, octant, sum);
            for (Chunk& chunk : chunks) {
                chunk.child_offsets[octant] = next_level_size_;
                next_level_size_ += chunk.counts.triangles[octant];
            }
        }
    }

    void add_child(const Box& parent, unsigned octant, const OctantCounts& sum) {
        assert(nodes_.size() < nodes_.capacity());  // subdivide() holds a reference to the parent
        const std::uint32_t count = sum.triangles[octant];
        const auto id = static_cast<NodeId>(nodes_.size());
        nodes_.push_back(make_leaf(settings_, depth_ + 1, {next_level_size_, count}));
        if (nodes_.back().stop != Stop::none) return;
        const bool defer = context_.budget.optimistic() && !is_deferred_ && count <= kMaxDeferredTriangles;
        (defer ? deferred_ : overfull_)
            .push_back({id, octant_cell(parent, octant), bytes_of_leaf(settings_, count, sum.piece_bytes[octant])});
    }

    // How many of `count` triangles go to no child, and so stay in the inner node.
    std::uint32_t own_triangles(std::uint32_t count, const OctantCounts& counts) const {
        if (settings_.straddle != Straddle::enclose) return 0;
        const std::uint32_t in_children = std::reduce(counts.triangles.begin(), counts.triangles.end());
        assert(in_children <= count);
        return count - in_children;
    }

    void scatter(const Chunk& chunk, const Octants* octants, TriangleId* next) const {
        // The kernel writes past the end of its output, where another thread may be at work, so it gets a scratch
        // array.
        std::array<TriangleId, OctantClassifier::kMaxChunkSize + kSpareLanes> selected;
        for (unsigned octant = 0; octant < 8; ++octant) {
            if (chunk.counts.triangles[octant] == 0) continue;
            CLEAVE_DISPATCH(select_octant)(chunk.ids, octants, octant, selected.data());
            std::copy_n(selected.begin(), chunk.counts.triangles[octant], next + chunk.child_offsets[octant]);
        }
        if (settings_.straddle != Straddle::enclose) return;
        TriangleId* own = next + chunk.own_offset;
        for (std::size_t i = 0; i < chunk.ids.size(); ++i) {
            if (octants[i] == 0) *own++ = chunk.ids[i];
        }
    }

    const BuildContext& context_;
    const OctreeSettings& settings_;
    Progress& progress_;
    bool is_deferred_;
    unsigned depth_;
    std::vector<OctreeNode> nodes_;                  // in the form that assemble_subtree() takes
    std::vector<const TriangleId*> levels_;          // for each level, the list of its nodes' triangles
    std::vector<Buffer<TriangleId>> level_storage_;  // owns all of those lists but the first
    std::vector<OverfullNode> overfull_;             // to be subdivided in the next level
    std::vector<OverfullNode> deferred_;

    // These describe the current level.
    std::vector<Chunk> chunks_;
    std::vector<std::size_t> task_starts_;  // each task's first chunk, and then the number of chunks
    std::size_t tree_bytes_ = 0;            // the budget's count when the level began, plus what the level has added
    std::uint32_t next_level_size_ = 0;
};

}  // namespace

std::size_t bytes_of_leaf(const OctreeSettings& settings, std::size_t triangles, std::size_t piece_bytes) {
    return bytes_of_packed_node(triangles, false) +
           (settings.straddle == Straddle::split ? piece_bytes : triangles * sizeof(TriangleId));
}

OctreeNode make_leaf(const OctreeSettings& settings, unsigned depth, Range references) {
    Stop stop = depth == settings.max_depth ? Stop::depth : Stop::none;
    if (references.count <= settings.max_triangles) stop = Stop::few_enough;
    return {.references = references,
            .own = references.count,
            .triangles = references.count,
            .depth = static_cast<std::uint8_t>(depth),
            .stop = stop};
}

Subtree build_nodes(const BuildContext& context, const WorkItem& root, Progress& progress) {
    return SubtreeBuilder(context, root, progress, false).build();
}

}  // namespace cleave::octree_detail
