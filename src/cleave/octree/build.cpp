// Building goes level by level. Threads sort each level's triangles into octants; subdivisions are then granted in
// node order while the budget lasts, so that threads change nothing; and threads hand the triangles down.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "cleave/octree/packed.hpp"
#include "cleave/octree/pieces.hpp"
#include "cleave/octree/sorter.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// Beyond this, references could outnumber 32 bits.
constexpr std::uint64_t kLargestOctreeBudget = std::uint64_t{64} << 30;

// Always for eight children, so that shaking does not change where the budget stops a tree.
constexpr std::size_t kSubdivisionBytes = 8 * sizeof(OctreeNode) + kBranchBytes;

// A node that holds too many triangles.
struct Overfull {
    NodeId node;
    Box cell;
    std::size_t bytes;  // that its triangles take while it is a leaf
};

// Some of an overfull node's triangles: as many as are sorted at once.
struct Portion {
    std::uint32_t overfull;  // into the level's
    std::span<const TriangleId> ids;
    std::size_t first_octants;  // into the level's
    OctantTally tally;
    // Where in the next level's ids each octant's go, and those that stay.
    std::array<std::uint32_t, 8> destinations;
    std::uint32_t staying_destination;
    bool granted;
};

class OctreeBuilder {
public:
    OctreeBuilder(const Mesh& mesh, Octree& tree, Progress& progress)
        : mesh_(mesh), tree_(tree), settings_(tree.settings), progress_(progress) {}

    void build() {
        const auto count = static_cast<std::uint32_t>(mesh_.triangles.size());
        TriangleId* all = lists_.emplace_back(count + kSpareLanes).data();
        std::iota(all, all + count, 0);
        const std::size_t root_bytes = bytes_of_list(count, count * (bytes_of_pieces(1, 0) + sizeof(TriangleId)));
        bytes_ = sizeof(OctreeNode) + kBranchBytes + root_bytes;
        if (add_node(0, {0, count})) overfull_.push_back({0, tree_.root, root_bytes});

        if (!overfull_.empty()) {
            const OctantSorter sorter(mesh_, tree_.root, settings_.straddle, progress_);
            for (; !overfull_.empty(); ++depth_) subdivide_level(sorter);
        }
        gather_references();
    }

private:
    std::size_t bytes_of_list(std::uint32_t triangles, std::size_t piece_bytes) const {
        return blocks_for(triangles) * sizeof(TriangleBlock) +
               (settings_.straddle == Straddle::split ? piece_bytes : triangles * sizeof(TriangleId));
    }

    // Until gather_references(), a node's references.first is where its own lie in their level's list.
    // Returns whether the node is overfull.
    bool add_node(unsigned depth, Range ids) {
        Stop stop = depth == settings_.max_depth ? Stop::depth : Stop::none;
        if (ids.count <= settings_.max_triangles) stop = Stop::few_enough;
        tree_.nodes.push_back({.references = ids,
                               .own = ids.count,
                               .triangles = ids.count,
                               .depth = static_cast<std::uint8_t>(depth),
                               .stop = stop});
        return stop == Stop::none;
    }

    void subdivide_level(const OctantSorter& sorter) {
        const std::vector<Overfull> level = std::exchange(overfull_, {});
        Buffer<Octants> octants(make_portions(level));
        for_each_portion(0, [&](Portion& portion) {
            portion.tally =
                sorter.sort(portion.ids, level[portion.overfull].cell, depth_, &octants[portion.first_octants]);
        });

        tree_.nodes.reserve(tree_.nodes.size() + 8 * level.size());
        std::uint32_t handed_down = 0;
        for (auto first = portions_.begin(); first != portions_.end();) {
            const auto end = std::find_if(first, portions_.end(),
                                          [&](const Portion& portion) { return portion.overfull != first->overfull; });
            grant(level[first->overfull], {first, end}, handed_down);
            first = end;
        }

        TriangleId* next = lists_.emplace_back(handed_down + kSpareLanes).data();
        for_each_portion(0.5F, [&](const Portion& portion) {
            if (portion.granted) hand_down(portion, &octants[portion.first_octants], next);
        });
    }

    // Returns the room that their octants need.
    std::size_t make_portions(const std::vector<Overfull>& level) {
        portions_.clear();
        tasks_.clear();
        std::size_t room = 0;
        std::size_t task_end = 0;
        for (std::uint32_t i = 0; i < level.size(); ++i) {
            const Range ids = tree_.nodes[level[i].node].references;
            for (std::uint32_t done = 0; done < ids.count; done += OctantSorter::kMostAtOnce) {
                if (room >= task_end) {
                    tasks_.push_back(portions_.size());
                    task_end = room + 2 * std::size_t{OctantSorter::kMostAtOnce};
                }
                const std::uint32_t count = std::min(ids.count - done, OctantSorter::kMostAtOnce);
                portions_.push_back({i, {&lists_.back()[ids.first + done], count}, room});
                room += blocks_for(count) * kSpareLanes;
            }
        }
        tasks_.push_back(portions_.size());
        return room;
    }

    void for_each_portion(float level_done, const auto& work) {
        const float fraction = (static_cast<float>(depth_) + level_done) / static_cast<float>(settings_.max_depth + 1);
        parallel_for(tasks_.size() - 1, [&](std::size_t task) {
            progress_.report(fraction);
            for (std::size_t i = tasks_[task]; i < tasks_[task + 1]; ++i) work(portions_[i]);
        });
    }

    // Gives the node its children, or the reason why it has none.
    void grant(const Overfull& overfull, std::span<Portion> portions, std::uint32_t& handed_down) {
        OctantTally sum;
        for (const Portion& portion : portions) {
            for (unsigned octant = 0; octant < 8; ++octant) {
                sum.triangles[octant] += portion.tally.triangles[octant];
                sum.piece_bytes[octant] += portion.tally.piece_bytes[octant];
            }
        }
        OctreeNode& node = tree_.nodes[overfull.node];
        const std::uint32_t staying = staying_of(node.triangles, sum);
        std::size_t bytes = bytes_ - overfull.bytes + kSubdivisionBytes + bytes_of_list(staying, 0);
        unsigned filled = 0;
        for (unsigned octant = 0; octant < 8; ++octant) {
            bytes += bytes_of_list(sum.triangles[octant], sum.piece_bytes[octant]);
            filled |= static_cast<unsigned>(sum.triangles[octant] > 0) << octant;
        }
        if (filled == 0 || bytes > std::min<std::uint64_t>(settings_.budget_bytes, kLargestOctreeBudget)) {
            node.stop = filled == 0 ? Stop::straddling : Stop::budget;
            return;
        }

        bytes_ = bytes;
        node.first_child = static_cast<NodeId>(tree_.nodes.size());
        node.child_mask = static_cast<Octants>(settings_.shake ? filled : 0xFF);
        node.own = staying;
        node.references.first = handed_down;
        for (Portion& portion : portions) {
            portion.granted = true;
            portion.staying_destination = handed_down;
            handed_down += staying_of(static_cast<std::uint32_t>(portion.ids.size()), portion.tally);
        }
        for (unsigned left = node.child_mask; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            const auto child = static_cast<NodeId>(tree_.nodes.size());
            if (add_node(depth_ + 1, {handed_down, sum.triangles[octant]})) {
                overfull_.push_back({child, octant_cell(overfull.cell, octant),
                                     bytes_of_list(sum.triangles[octant], sum.piece_bytes[octant])});
            }
            for (Portion& portion : portions) {
                portion.destinations[octant] = handed_down;
                handed_down += portion.tally.triangles[octant];
            }
        }
    }

    std::uint32_t staying_of(std::uint32_t count, const OctantTally& tally) const {
        if (settings_.straddle != Straddle::enclose) return 0;
        return count - std::reduce(tally.triangles.begin(), tally.triangles.end());
    }

    void hand_down(const Portion& portion, const Octants* octants, TriangleId* next) const {
        // The kernel writes past the end of its list, where another thread may be at work.
        std::array<TriangleId, OctantSorter::kMostAtOnce + kSpareLanes> selected;
        for (unsigned octant = 0; octant < 8; ++octant) {
            if (portion.tally.triangles[octant] == 0) continue;
            CLEAVE_DISPATCH(select_octant)(portion.ids, octants, octant, selected.data());
            std::copy_n(selected.begin(), portion.tally.triangles[octant], next + portion.destinations[octant]);
        }
        if (settings_.straddle != Straddle::enclose) return;
        TriangleId* staying = next + portion.staying_destination;
        for (std::size_t i = 0; i < portion.ids.size(); ++i) {
            if (octants[i] == 0) *staying++ = portion.ids[i];
        }
    }

    // Copies each node's own triangles from their level's list to their place, depth first.
    void gather_references() {
        std::vector<OctreeNode>& nodes = tree_.nodes;
        const auto children = [&](const OctreeNode& node) {
            return node.child_mask == 0 ? std::span<OctreeNode>()
                                        : std::span(nodes).subspan(node.first_child, std::popcount(node.child_mask));
        };
        Buffer<const TriangleId*> own(nodes.size());
        for (std::size_t id = nodes.size(); id-- > 0;) {
            OctreeNode& node = nodes[id];
            own[id] = &lists_[node.depth + (node.child_mask != 0 ? 1 : 0)][node.references.first];
            node.references.count = node.own;
            for (const OctreeNode& child : children(node)) node.references.count += child.references.count;
        }
        nodes[0].references.first = 0;
        for (const OctreeNode& node : nodes) {
            std::uint32_t first = node.references.first + node.own;
            for (OctreeNode& child : children(node))
                child.references.first = std::exchange(first, first + child.references.count);
        }

        constexpr std::size_t kNodesPerTask = 1024;
        resize_in_huge_pages(tree_.references, nodes[0].references.count);
        parallel_chunks(nodes.size(), kNodesPerTask, [&](std::size_t begin, std::size_t end) {
            for (std::size_t id = begin; id < end; ++id)
                std::copy_n(own[id], nodes[id].own, tree_.references.begin() + nodes[id].references.first);
        });
    }

    const Mesh& mesh_;
    Octree& tree_;
    const OctreeSettings& settings_;
    Progress& progress_;
    unsigned depth_ = 0;
    std::size_t bytes_ = 0;                  // that the tree would take, packed, if it stopped here
    std::vector<Buffer<TriangleId>> lists_;  // for each level, its nodes' triangles
    std::vector<Overfull> overfull_;
    std::vector<Portion> portions_;
    std::vector<std::size_t> tasks_;  // the first portion of each, then the end
};

}  // namespace

Octree build_octree(const Mesh& mesh, const OctreeSettings& settings, Progress* progress) {
    if (settings.max_triangles == 0) throw Error("an octree's max_triangles must be at least 1");
    if (settings.max_depth > kDeepestOctree)
        throw Error(
            fmt::format("an octree's max_depth must be at most {}, not {}", kDeepestOctree, settings.max_depth));
    Progress unwatched;
    Progress& watched = progress != nullptr ? *progress : unwatched;

    Octree tree{settings, root_cell(mesh, settings.root)};
    OctreeBuilder(mesh, tree, watched).build();
    if (settings.straddle == Straddle::split) cut_into_pieces(mesh, tree, watched, watched.fraction());
    watched.report(1);
    return tree;
}

}  // namespace cleave
