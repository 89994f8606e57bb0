// At each level, threads sort the triangles into octants; subdivisions are then granted in node order while the budget
// lasts, so that threads change nothing; and threads hand the triangles down.
#include "cleave/octree/grower.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cleave/octree/assemble.hpp"
#include "cleave/octree/packed.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// What a node takes once it has children, without their triangles. There are always eight, so that shaking does not
// change where the budget stops a tree.
constexpr std::size_t bytes_of_inner_node(std::size_t staying) {
    return 8 * sizeof(OctreeNode) + staying * sizeof(TriangleId) + bytes_of_packed_node(staying, true);
}

// So many triangles, with their boxes and positions, fit a core's second cache.
constexpr std::uint32_t kGrownApart = 12288;

constexpr std::size_t kTrianglesPerTask = 4 * std::size_t{OctantSorter::kMostAtOnce};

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
    // Where in the next level's list each octant's go, and those that stay.
    std::array<std::uint32_t, 8> destinations;
    std::uint32_t staying_destination;
    bool granted;
};

class Grower {
public:
    // A subtree that is grown apart has none grown apart within it.
    Grower(Growth& growth, const Sprout& root, bool apart)
        : growth_(growth),
          settings_(growth.settings),
          apart_(apart),
          depth_(root.depth),
          nodes_{childless_node(settings_, depth_, {0, static_cast<std::uint32_t>(root.ids.size())})},
          levels_{root.ids.data()},
          overfull_{{0, root.cell, root.bytes}} {}

    Subtree grow() {
        for (; !overfull_.empty(); ++depth_) subdivide_level();
        std::vector<Graft> grafts(set_apart_.size());
        const float share = (1 - growth_.fraction) / static_cast<float>(grafts.size() + 1);
        parallel_for(grafts.size(), [&](std::size_t i) {
            const Overfull& root = set_apart_[i];
            const OctreeNode& node = nodes_[root.node];
            const std::span ids(levels_[node.depth] + node.references.first, node.triangles);
            grafts[i] = {root.node, Grower(growth_, {root.cell, ids, root.bytes, node.depth}, true).grow()};
            growth_.fraction += share;
        });
        return assemble_subtree(std::move(nodes_), levels_, grafts);
    }

private:
    void subdivide_level() {
        const std::vector<Overfull> level = std::exchange(overfull_, {});
        Buffer<Octants> octants(make_portions(level));
        for_each_portion([&](Portion& portion) {
            portion.tally =
                growth_.sorter.sort(portion.ids, level[portion.overfull].cell, depth_, &octants[portion.first_octants]);
        });
        if (!apart_) growth_.fraction = static_cast<float>(depth_ + 1) / static_cast<float>(settings_.max_depth + 2);

        TriangleId* next = lists_.emplace_back(grant_level(level) + kSpareLanes).data();
        levels_.push_back(next);
        for_each_portion([&](const Portion& portion) {
            if (portion.granted) hand_down(portion, &octants[portion.first_octants], next);
        });
    }

    // Returns the room that their octants need.
    std::size_t make_portions(const std::vector<Overfull>& level) {
        portions_.clear();
        portions_.reserve(level.size());
        tasks_.clear();
        std::size_t room = 0;
        std::size_t task_end = 0;
        for (std::uint32_t i = 0; i < level.size(); ++i) {
            const Range ids = nodes_[level[i].node].references;
            for (std::uint32_t done = 0; done < ids.count; done += OctantSorter::kMostAtOnce) {
                if (room >= task_end) {
                    tasks_.push_back(portions_.size());
                    task_end = room + (apart_ ? 4 * kTrianglesPerTask : kTrianglesPerTask);
                }
                const std::uint32_t count = std::min(ids.count - done, OctantSorter::kMostAtOnce);
                portions_.push_back({i, {levels_.back() + ids.first + done, count}, room});
                room += blocks_for(count) * kSpareLanes;
            }
        }
        tasks_.push_back(portions_.size());
        return room;
    }

    void for_each_portion(const auto& work) {
        parallel_for(tasks_.size() - 1, [&](std::size_t task) {
            growth_.progress.report(growth_.fraction);
            for (std::size_t i = tasks_[task]; i < tasks_[task + 1]; ++i) work(portions_[i]);
        });
    }

    // Returns the length of the next level's list.
    std::uint32_t grant_level(const std::vector<Overfull>& level) {
        nodes_.reserve(nodes_.size() + 8 * level.size());
        const std::size_t before = growth_.bytes;
        bytes_ = before;
        handed_down_ = 0;
        for (auto first = portions_.begin(); first != portions_.end();) {
            const auto end = std::find_if(first, portions_.end(),
                                          [&](const Portion& portion) { return portion.overfull != first->overfull; });
            grant(level[first->overfull], {first, end});
            first = end;
        }
        const std::size_t total = growth_.bytes += bytes_ - before;
        if (total > growth_.budget && growth_.hopeful) throw OverBudget();
        return handed_down_;
    }

    // Gives the node its children, or the reason why it has none.
    void grant(const Overfull& overfull, std::span<Portion> portions) {
        OctantTally sum;
        for (const Portion& portion : portions) {
            for (unsigned octant = 0; octant < 8; ++octant) {
                sum.triangles[octant] += portion.tally.triangles[octant];
                sum.piece_bytes[octant] += portion.tally.piece_bytes[octant];
            }
        }
        OctreeNode& node = nodes_[overfull.node];
        const std::uint32_t staying = staying_of(node.triangles, sum);
        std::size_t bytes = bytes_ - overfull.bytes + bytes_of_inner_node(staying);
        unsigned filled = 0;
        for (unsigned octant = 0; octant < 8; ++octant) {
            bytes += bytes_of_leaf(settings_, sum.triangles[octant], sum.piece_bytes[octant]);
            filled |= static_cast<unsigned>(sum.triangles[octant] > 0) << octant;
        }
        if (filled == 0 || (bytes > growth_.budget && !growth_.hopeful)) {
            node.stop = filled == 0 ? Stop::straddling : Stop::budget;
            return;
        }

        bytes_ = bytes;
        node.first_child = static_cast<NodeId>(nodes_.size());
        node.child_mask = static_cast<Octants>(settings_.shake ? filled : 0xFF);
        node.own = staying;
        node.references.first = handed_down_;
        for (Portion& portion : portions) {
            portion.granted = true;
            portion.staying_destination = handed_down_;
            handed_down_ += staying_of(static_cast<std::uint32_t>(portion.ids.size()), portion.tally);
        }
        for (unsigned left = node.child_mask; left != 0; left &= left - 1) {
            const unsigned octant = std::countr_zero(left);
            add_child(overfull.cell, octant, sum);
            for (Portion& portion : portions) {
                portion.destinations[octant] = handed_down_;
                handed_down_ += portion.tally.triangles[octant];
            }
        }
    }

    void add_child(const Box& parent, unsigned octant, const OctantTally& sum) {
        const std::uint32_t count = sum.triangles[octant];
        const auto id = static_cast<NodeId>(nodes_.size());
        nodes_.push_back(childless_node(settings_, depth_ + 1, {handed_down_, count}));
        if (nodes_.back().stop != Stop::none) return;
        const bool goes_apart = growth_.hopeful && !apart_ && count <= kGrownApart;
        (goes_apart ? set_apart_ : overfull_)
            .push_back({id, octant_cell(parent, octant), bytes_of_leaf(settings_, count, sum.piece_bytes[octant])});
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

    Growth& growth_;
    const OctreeSettings& settings_;
    bool apart_;
    unsigned depth_;
    std::vector<OctreeNode> nodes_;          // in the form that assemble_subtree() takes
    std::vector<const TriangleId*> levels_;  // for each, the triangles of its nodes
    std::vector<Buffer<TriangleId>> lists_;  // own all levels but the first
    std::vector<Overfull> overfull_;
    std::vector<Overfull> set_apart_;

    // Of the level at hand.
    std::vector<Portion> portions_;
    std::vector<std::size_t> tasks_;  // the first portion of each, then the end
    std::size_t bytes_ = 0;           // Growth::bytes as it began, with what has been granted since
    std::uint32_t handed_down_ = 0;
};

}  // namespace

std::size_t bytes_of_leaf(const OctreeSettings& settings, std::size_t triangles, std::size_t piece_bytes) {
    return bytes_of_packed_node(triangles, false) +
           (settings.straddle == Straddle::split ? piece_bytes : triangles * sizeof(TriangleId));
}

OctreeNode childless_node(const OctreeSettings& settings, unsigned depth, Range references) {
    Stop stop = depth == settings.max_depth ? Stop::depth : Stop::none;
    if (references.count <= settings.max_triangles) stop = Stop::few_enough;
    return {.references = references,
            .own = references.count,
            .triangles = references.count,
            .depth = static_cast<std::uint8_t>(depth),
            .stop = stop};
}

Subtree grow_tree(Growth& growth, const Sprout& root) { return Grower(growth, root, false).grow(); }

}  // namespace cleave
