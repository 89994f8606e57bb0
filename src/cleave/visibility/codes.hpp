// Reads the sets as they are stored.
//
// A node's set is stored as what it drops from its parent's, and the root's as what it drops from all the clusters.
// Each byte of code moves along that ascending list: it keeps the next (code / 8) clusters, and drops the (code % 8)
// after them. What remains after the last code is kept.
#pragma once

#include <numeric>

#include "cleave/visibility/visibility.hpp"

namespace cleave {

using ClusterList = std::vector<std::uint32_t>;

inline constexpr std::uint32_t kDropBits = 3;
inline constexpr std::uint32_t kDropMask = (1U << kDropBits) - 1;

inline std::span<const std::uint8_t> codes_of(const VisibleSets& sets, NodeId node) {
    const std::uint32_t first = node == 0 ? 0 : sets.nodes[node - 1].codes_end;
    return std::span(sets.codes).subspan(first, sets.nodes[node].codes_end - first);
}

inline void list_all_clusters(const VisibleSets& sets, ClusterList& clusters) {
    clusters.resize(sets.clusters.size());
    std::iota(clusters.begin(), clusters.end(), 0U);
}

// Turns the parent's list into the node's.
inline void apply_codes(const VisibleSets& sets, NodeId node, ClusterList& clusters) {
    auto read = clusters.begin();
    auto written = read;
    for (const std::uint8_t code : codes_of(sets, node)) {
        for (unsigned kept = code >> kDropBits; kept > 0; --kept) *written++ = *read++;
        read += code & kDropMask;
    }
    clusters.erase(written, read);
}

inline ViewCell child_cell(const ViewNode& node, Box box, bool upper) {
    (upper ? box.min : box.max)[node.axis] = node.split;
    return {node.first_child + (upper ? 1U : 0U), box};
}

}  // namespace cleave
