#pragma once

#include <vector>

#include "trees/tree.hpp"

namespace cleave {

// Shows the tree as a collapsible list. Only the visible rows are drawn.
class NodeList {
public:
    // Expands the ancestors of the selected node, and updates `selection` when a row is clicked.
    void draw(const Shared<Tree>& tree, NodePath& selection, UpAxis up, float height);

private:
    void reveal(NodeId node);
    void list_rows();
    void draw_row(NodeId node, NodePath& selection, UpAxis up, std::uint32_t least_depth);

    std::weak_ptr<const Tree> listed_;
    const Tree* tree_ = nullptr;  // while drawing
    std::vector<bool> open_;
    std::vector<NodeId> rows_;
    NodeId selected_ = kNoNode;
    bool stale_ = true;
};

}  // namespace cleave
