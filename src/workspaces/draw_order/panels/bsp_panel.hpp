// The parts of the Draw order workspace that belong to the BSP alone.
#pragma once

#include <deque>

#include "workspaces/common/panels/workspace_panels.hpp"

namespace cleave {

class BspPanel {
public:
    explicit BspPanel(ViewEditor& editor);

    // Shows a hint that clicking a polygon chooses the root's plane, if that is possible.
    void root_hint(const TreeType& shown_beside) const;
    // Returns a sentence that says what happened.
    std::string choose_root(TriangleId triangle);
    std::string status();
    // Says what the finished tree costs, and what it gives.
    Answer answer();

    // Shows a table that compares the splitter heuristics on the open model.
    void splitter_table();
    // `shown` is the frame's diagram, if it has one.
    void diagram(const Shared<Diagram>& shown);

    struct SplitterTrial {
        BspStats stats;
        double build_ms = 0;
    };

private:
    Shared<Tree> tree();
    bool root_can_be_chosen() const;

    ViewEditor& editor_;
    std::deque<Derived<SplitterTrial, Shared<Model>, TreeSettings>> trials_;  // for each splitter
    std::weak_ptr<const Model> asked_for_;  // the large model whose trials the user requested
};

}  // namespace cleave
