#pragma once

#include "scene/pictures/cell_sketch.hpp"
#include "scene/volley.hpp"

namespace cleave {

// The stages by which the octree narrows a shot down to a few triangles.
class ImpactsPicture {
public:
    explicit ImpactsPicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings);
    // Null until the first has been fired.
    Shared<Volley> volley(const Settings& settings);

private:
    Workbench& bench_;
    Derived<Volley, Shared<PackedTree>, Aim> volley_;
    Derived<Sketch, Shared<Tree>, CellChoice> cells_;
};

}  // namespace cleave
