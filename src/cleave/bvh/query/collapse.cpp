#include "cleave/bvh/query/collapse.hpp"

#include <algorithm>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/simd/compiler.hpp"

namespace cleave {

Collapse::Collapse(std::span<const BvhNode> nodes) : nodes_(nodes), areas_(nodes.size() / 2) {
    // Areas are shares of the root's, so that they fit floats. The floor makes even a node with no area worth saving.
    constexpr float kLeastArea = 1e-30F;
    for (std::size_t id = nodes.size(); id-- > 0;) {
        const BvhNode& node = nodes[id];
        if (node.is_leaf()) continue;
        const Areas& first = areas_of(node.first);
        const Areas& second = areas_of(node.first + 1);
        // With several lanes, the node may share them between its children, and vanish.
        Areas areas;
        CLEAVE_UNROLL(8)
        for (int i = 1; i < 8; ++i) {
            areas[i] = first[0] + second[i - 1];
            CLEAVE_UNROLL(8)
            for (int j = 1; j < i; ++j) areas[i] = std::min(areas[i], first[j] + second[i - 1 - j]);
        }
        // With any number, it may become a wide node, which has eight lanes of its own to share.
        areas[0] = static_cast<float>(hit_probability(node.box, nodes[0].box)) + kLeastArea + areas[7];
        CLEAVE_UNROLL(8)
        for (int i = 1; i < 8; ++i) areas[i] = std::min(areas[i], areas[0]);
        areas_[node.first / 2] = areas;
    }
}

const Collapse::Areas& Collapse::areas_of(NodeId node) const {
    static constexpr Areas kOfLeaf{};
    return nodes_[node].is_leaf() ? kOfLeaf : areas_[nodes_[node].first / 2];
}

// Gives two or more lanes to an inner node's children, in the way that gave the least area.
void Collapse::share_lanes(NodeId node, unsigned lanes, Children& children) const {
    const NodeId first = nodes_[node].first;
    const Areas& first_areas = areas_of(first);
    const Areas& second_areas = areas_of(first + 1);
    unsigned first_lanes = 1;
    float least = kInfinity;
    for (unsigned tried = 1; tried < lanes; ++tried) {
        const float area = first_areas[tried - 1] + second_areas[lanes - tried - 1];
        first_lanes = area < least ? tried : first_lanes;
        least = std::min(least, area);
    }
    const auto place = [&](NodeId child, const Areas& areas, unsigned given) {
        if (areas[given - 1] < areas[0]) return share_lanes(child, given, children);
        children.ids[children.count++] = child;
    };
    place(first, first_areas, first_lanes);
    place(first + 1, second_areas, lanes - first_lanes);
}

Collapse::Children Collapse::children_of(NodeId node) const {
    Children children;
    share_lanes(node, 8, children);
    return children;
}

}  // namespace cleave
