#pragma once

#include "trees/cells.hpp"
#include "workspaces/common/cell_layers.hpp"
#include "workspaces/impacts/volley.hpp"

namespace cleave {

// Shows the stages by which a tree narrows a shot down to a few triangles.
class ImpactsPicture {
public:
    explicit ImpactsPicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings);
    // Returns null until the first volley has been computed.
    Shared<Volley> volley(const Settings& settings);

private:
    Workbench& bench_;
    Derived<Volley, Shared<PreparedTree>, Aim> volley_;
    CellLayers cells_;
};

}  // namespace cleave
