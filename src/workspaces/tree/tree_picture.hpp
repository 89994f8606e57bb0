#pragma once

#include "trees/cells.hpp"
#include "workspaces/common/cell_layers.hpp"
#include "workspaces/common/colouring.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/tree_playback.hpp"
#include "workspaces/tree/heat_map.hpp"

namespace cleave {

// Which of the tree's cells the settings show.
CellChoice cell_choice(const Tree& tree, const Settings& settings);

// The model inside its tree.
class TreePicture {
public:
    explicit TreePicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings);
    const Shared<Costs>& costs() const { return heat_map_.shown(); }

    // It keeps its tree alive, since it may still be shown after that has been rebuilt.
    struct ShownStep {
        Shared<Tree> tree;
        BuildStep build;
    };

private:
    bool add_playback(Pane& pane, const Shared<Tree>& tree, const Settings& settings);
    void add_model(Pane& pane, const Shared<Tree>& tree, const Settings& settings);
    void add_cells(Pane& pane, const Shared<Tree>& tree, const Settings& settings);
    void add_marks(Pane& pane, const Shared<Tree>& tree, const Settings& settings);

    Workbench& bench_;
    Orderer orderer_;
    Orderer selection_orderer_;
    Colourer colourer_;
    HeatMap heat_map_;
    CellLayers cells_;
    BoxLayers boxes_;  // of playback, or else of the marks
    Derived<Sketch, Shared<Tree>, Marks> marks_;
    Derived<MissedDrawing, Shared<Tree>, Theme> missed_;
    Derived<TreePlayback, Shared<Tree>> playback_;
    Derived<ShownStep, Shared<TreePlayback>, std::uint32_t, Theme> step_;
};

}  // namespace cleave
