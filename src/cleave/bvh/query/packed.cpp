#include "cleave/bvh/query/packed.hpp"

#include <algorithm>
#include <cassert>

#include "cleave/bvh/query/collapse.hpp"
#include "cleave/query/rounding.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/progress_counter.hpp"

namespace cleave {
namespace {

constexpr std::size_t kLeavesPerTask = 1024;
constexpr std::size_t kWideNodesPerTask = 256;

std::size_t bytes_of_packed_leaf(std::size_t triangles) {
    return LeafBlock::padded_bytes_for(triangles) + (triangles > kTrianglesPerBlock ? Link::kAlignment : 0);
}

// Places the wide nodes and the leaves, depth first. The leaves' offsets count from the first leaf.
struct WideLayout {
    struct Lanes {
        Collapse::Children children;
        std::array<Link, 8> links;
    };

    std::span<const BvhNode> binary;
    Collapse collapse{binary};
    std::vector<Lanes> nodes;
    std::vector<PlacedLeaf> leaves;
    std::uint64_t leaf_bytes = 0;
    Link root{};

    explicit WideLayout(std::span<const BvhNode> binary_nodes) : binary(binary_nodes) {
        leaves.reserve(binary.size() / 2 + 1);
        nodes.reserve(binary.size() / 8);
        root = binary[0].is_leaf() ? add_leaf(0) : add_node(0);
    }

    std::uint64_t node_bytes() const { return nodes.size() * sizeof(WideNode); }
    std::uint64_t bytes() const { return node_bytes() + leaf_bytes + PackedBvh::kSpareBytes; }
    Link final_link(Link link) const {
        return {link.bits + static_cast<std::uint32_t>(link.kind() == Link::kNode ? 0 : node_bytes())};
    }

    Link add_leaf(NodeId id) {
        const std::uint32_t count = binary[id].count;
        leaves.push_back({id, {static_cast<std::uint32_t>(leaf_bytes) + std::min(count, Link::kLongLeaf)}});
        leaf_bytes += bytes_of_packed_leaf(count);
        return leaves.back().link;
    }

    Link add_node(NodeId id) {
        const Link link{static_cast<std::uint32_t>(node_bytes())};
        const std::size_t index = nodes.size();
        const Collapse::Children children = collapse.children_of(id);
        nodes.push_back({children});
        for (unsigned lane = 0; lane < children.count; ++lane) {
            const NodeId child = children.ids[lane];
            const Link child_link = binary[child].is_leaf() ? add_leaf(child) : add_node(child);
            nodes[index].links[lane] = child_link;
        }
        return link;
    }
};

void fill_wide_node(const WideLayout& layout, const WideLayout::Lanes& lanes, WideNode& node) {
    const auto set_lane = [&](unsigned lane, const Box& box, Link link, NodeId binary_id) {
        for (int axis = 0; axis < 3; ++axis) {
            node.bounds[WideNode::faces(axis, 0) + lane] = box.min[axis];
            node.bounds[WideNode::faces(axis, 1) + lane] = box.max[axis];
        }
        node.links[lane] = layout.final_link(link).bits;
        node.binary_ids[lane] = binary_id;
    };
    unsigned lane = 0;
    for (const NodeId child : lanes.children) {
        const Box& box = layout.binary[child].box;
        const float margin = rounding_margin(magnitude(box));
        set_lane(lane, {box.min - margin, box.max + margin}, lanes.links[lane], child);
        ++lane;
    }
    // A ray that is not finite may pass the test of an empty box, so even that must lead somewhere.
    for (; lane < 8; ++lane) set_lane(lane, Box{}, layout.leaves[0].link, kNoNode);
}

}  // namespace

PackedBvh pack_bvh(MeshSpans mesh, const Bvh& tree, Progress& progress) {
    progress.report(0);
    const WideLayout layout(tree.nodes);
    assert(layout.bytes() <= kMostPackedBytes);
    PackedBvh packed{Buffer<std::byte>(layout.bytes()), layout.final_link(layout.root), magnitude(tree.nodes[0].box)};

    auto* const nodes = reinterpret_cast<WideNode*>(packed.memory.data());
    parallel_chunks(layout.nodes.size(), kWideNodesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) fill_wide_node(layout, layout.nodes[i], nodes[i]);
    });

    std::byte* const leaves = packed.memory.data() + layout.node_bytes();
    std::fill_n(leaves + layout.leaf_bytes, PackedBvh::kSpareBytes, std::byte{0});
    ProgressCounter packed_leaves(progress, static_cast<double>(layout.leaves.size()));
    parallel_chunks(layout.leaves.size(), kLeavesPerTask, [&](std::size_t begin, std::size_t end) {
        if (!CLEAVE_DISPATCH(pack_leaves)(mesh, tree, {&layout.leaves[begin], end - begin}, leaves))
            throw Error("the mesh is not the BVH's: a triangle lies outside its leaf");
        packed_leaves.add(static_cast<double>(end - begin));
    });
    return packed;
}

std::uint64_t packed_bytes(std::span<const BvhNode> nodes) { return WideLayout(nodes).bytes(); }

std::uint64_t most_packed_bytes(std::size_t nodes, std::size_t triangles) {
    // Each inner node may become a wide one, and each leaf may have both padding and a count.
    const std::uint64_t leaves = nodes / 2 + 1;
    return leaves * (sizeof(WideNode) + 2 * Link::kAlignment) + LeafBlock::bytes_for(triangles);
}

}  // namespace cleave
