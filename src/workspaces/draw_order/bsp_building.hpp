// One step of building a BSP, as the Draw order workspace shows it.
#pragma once

#include "jobs/derived.hpp"
#include "workbench/workbench.hpp"
#include "workspaces/common/tree_playback.hpp"

namespace cleave {

class BspBuilding {
public:
    explicit BspBuilding(Workbench& bench);

    // Draws the model with the tree's first `step` planes and their cuts, and says what the last of them did.
    void fill(Pane& pane, const Settings& settings, const OrderSource& source, std::uint32_t step);

    struct ShownStep {
        Shared<Tree> tree;
        BuildStep build;
        // On a small model: for each piece, the name of the polygon that it is part of so far.
        std::vector<std::string> names;
        std::vector<std::string> splitters;  // the names of the polygons in the newest plane
        Sketch marks;
        std::string title;
        std::string sentence;
    };

private:
    Workbench& bench_;
    Derived<TreePlayback, Shared<Tree>> playback_;
    Derived<ShownStep, Shared<TreePlayback>, OrderSource, std::uint32_t, Theme> step_;
};

}  // namespace cleave
