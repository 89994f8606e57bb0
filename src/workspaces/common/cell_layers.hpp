// Adds cells to a pane. Those too small to read are left out, with a note in the legend, unless the settings ask for
// all of them. A draft always leaves them out.
#pragma once

#include "workbench/workbench.hpp"

namespace cleave {

// Draws a tree's cells. Where they are too small, their ancestor is drawn in their place.
class CellLayers {
public:
    explicit CellLayers(Jobs& jobs);

    // Adds `layer` with the cells as its sketch, once they are ready. Returns their legends.
    std::vector<Legend> add(Pane& pane, SketchLayer layer, const Shared<Tree>& tree, CellChoice choice,
                            const Settings& settings);

private:
    Derived<CellDrawing, Shared<Tree>, CellChoice> readable_;
    Derived<CellDrawing, Shared<Tree>, CellChoice> all_;
};

// Draws a sketch with any number of boxes, which need not form a tree. Where they are too small, a sample is drawn.
class BoxLayers {
public:
    explicit BoxLayers(Jobs& jobs);

    void add(Pane& pane, SketchLayer layer, const Model& model, const Settings& settings);

private:
    Derived<CellDrawing, Shared<Sketch>, ScreenScale> thinned_;
};

}  // namespace cleave
