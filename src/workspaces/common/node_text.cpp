#include "workspaces/common/node_text.hpp"

#include <fmt/format.h>

#include "report/number_text.hpp"

namespace cleave {

std::string node_title(const Tree& tree, NodeId node, UpAxis up) {
    const Node& row = tree.nodes()[node];
    if (node == 0) return "Root";
    return fmt::format("{} at depth {}: {}", row.is_leaf() ? "Leaf" : "Node", row.depth, tree.node_name(node, up));
}

std::string node_caption(const Tree& tree, NodeId node, UpAxis up) {
    const std::string_view plural = tree.counted_name();
    return fmt::format("{}\nIt has {}. {}", node_title(tree, node, up),
                       count_text(tree.nodes()[node].triangles, plural.substr(0, plural.size() - 1)),
                       tree.stop_text(node));
}

}  // namespace cleave
