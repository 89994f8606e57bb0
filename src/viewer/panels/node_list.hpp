#pragma once

#include <vector>

#include "scene/tree.hpp"

namespace cleave {

// The tree as a list that unfolds. Only the rows in sight cost anything to draw.
class NodeList {
public:
    // The tree's outline must be ready. Unfolds down to the selection, and sets it when a row is clicked.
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
