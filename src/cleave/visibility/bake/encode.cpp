#include "cleave/visibility/bake/encode.hpp"

#include <algorithm>
#include <numeric>

#include "cleave/visibility/inspect.hpp"

#include "cleave/visibility/codes.hpp"

namespace cleave {
namespace {

constexpr std::size_t kLongestDrop = (1U << kDropBits) - 1;
constexpr std::size_t kLongestKeep = 0xFFU >> kDropBits;

// Costs are in triangles that a camera is expected to keep.
class SetsEncoder {
public:
    SetsEncoder(const ViewTree& tree, const SightMatrix& matrix, VisibleSets& sets, Progress& progress)
        : tree_(tree),
          matrix_(matrix),
          sets_(sets),
          progress_(progress),
          codes_(tree.nodes.size()),
          merged_(tree.nodes.size()) {}

    void run() {
        // A kilobyte must save this share of the triangles that a camera keeps.
        constexpr double kWorthOfKilobyte = 0.0001;
        byte_cost_ = expected_triangles() * kWorthOfKilobyte / 1024;
        std::vector<std::uint32_t> all(sets_.clusters.size());
        std::iota(all.begin(), all.end(), 0U);
        encode(0, all);

        std::vector<NodeId> order{0};
        for (std::size_t next = 0; next < order.size(); ++next) {
            const NodeId old = order[next];
            ViewNode node = merged_[old] ? ViewNode{} : tree_.nodes[old];
            if (!node.is_leaf()) {
                const NodeId child = node.first_child;
                node = view_node(node.axis, node.split, static_cast<NodeId>(order.size()));
                order.push_back(child);
                order.push_back(child + 1);
            }
            sets_.codes.insert(sets_.codes.end(), codes_[old].begin(), codes_[old].end());
            node.codes_end = static_cast<std::uint32_t>(sets_.codes.size());
            sets_.nodes.push_back(node);
        }
    }

private:
    double triangles_in(std::span<const std::uint32_t> clusters) const {
        std::size_t count = 0;
        for (const std::uint32_t cluster : clusters) count += sets_.clusters[cluster].triangles.count;
        return static_cast<double>(count);
    }

    double expected_triangles() const {
        double sum = 0;
        for (std::uint32_t cluster = 0; cluster < sets_.clusters.size(); ++cluster) {
            progress_.throw_if_cancelled();
            double chance = 0;
            for (NodeId node = 0; node < tree_.nodes.size(); ++node) {
                if (matrix_.has(cluster, node) && tree_.nodes[node].is_leaf()) chance += tree_.weights[node];
            }
            sum += chance * sets_.clusters[cluster].triangles.count;
        }
        return sum;
    }

    // Writes the node's codes, and returns its list.
    std::vector<std::uint32_t> drop_unseen(NodeId node, std::span<const std::uint32_t> above) {
        std::vector<std::uint32_t> kept;
        std::vector<std::uint8_t>& codes = codes_[node];
        std::size_t keep = 0;
        for (std::size_t first = 0; first < above.size();) {
            std::size_t drop = 0;
            while (drop < kLongestDrop && first + drop < above.size() && !matrix_.has(above[first + drop], node))
                ++drop;
            if (drop == 0 || tree_.weights[node] * triangles_in(above.subspan(first, drop)) < byte_cost_) {
                kept.push_back(above[first++]);
                ++keep;
                continue;
            }
            for (; keep > kLongestKeep; keep -= kLongestKeep) codes.push_back(kLongestKeep << kDropBits);
            codes.push_back(static_cast<std::uint8_t>(keep << kDropBits | drop));
            keep = 0;
            first += drop;
        }
        return kept;
    }

    // Returns the cost of the subtree, with its bytes.
    double encode(NodeId id, std::span<const std::uint32_t> above) {
        progress_.throw_if_cancelled();
        const ViewNode& node = tree_.nodes[id];
        if (node.axis == ViewNode::kVoid) return 0;
        const std::vector<std::uint32_t> kept = drop_unseen(id, above);
        const double own = byte_cost_ * static_cast<double>(sizeof(ViewNode) + codes_[id].size());
        const double as_cell = tree_.weights[id] * triangles_in(kept);
        if (node.is_leaf()) return own + as_cell;
        const double lower = encode(node.first_child, kept);
        const double as_parent = lower + encode(node.first_child + 1, kept);
        // Cutting off a void saves no triangle, but it keeps an eye there from being given a wrong set. So that split
        // is never undone by itself, though it goes if a larger subtree around it is merged.
        const auto is_void = [&](NodeId child) { return tree_.nodes[child].axis == ViewNode::kVoid; };
        merged_[id] = as_cell <= as_parent && !is_void(node.first_child) && !is_void(node.first_child + 1);
        return own + std::min(as_cell, as_parent);
    }

    const ViewTree& tree_;
    const SightMatrix& matrix_;
    VisibleSets& sets_;
    Progress& progress_;
    double byte_cost_ = 0;
    std::vector<std::vector<std::uint8_t>> codes_;
    std::vector<bool> merged_;  // the node becomes a cell
};

}  // namespace

void encode_sets(const ViewTree& tree, const SightMatrix& matrix, VisibleSets& sets, Progress& progress) {
    SetsEncoder(tree, matrix, sets, progress).run();
}

}  // namespace cleave
