#pragma once

#include "trees/histograms.hpp"
#include "workspaces/common/panels/view_editor.hpp"
#include "workspaces/tree/panels/node_list.hpp"

namespace cleave {

// Shows the selected node's details, the list of all nodes, and the leaf histograms.
class Inspector {
public:
    explicit Inspector(ViewEditor& editor);
    // `counted` is null until the tree is built.
    void draw(const Shared<Histograms>& counted);

private:
    void steps(const Tree& tree, NodeId node);
    void details(const Shared<Tree>& tree, NodeId node);
    void summary(const Histograms& counted);

    ViewEditor& editor_;
    NodeList list_;
    Derived<std::vector<ObjectShare>, Shared<Tree>, NodeId> objects_;
};

}  // namespace cleave
