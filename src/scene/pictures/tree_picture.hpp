#pragma once

#include "scene/pictures/cell_sketch.hpp"
#include "scene/pictures/colouring.hpp"
#include "scene/pictures/heat_map.hpp"
#include "scene/pictures/model_layer.hpp"
#include "scene/pictures/playback.hpp"

namespace cleave {

// The surface that Straddle::vertex lists in no cell that holds it.
struct Missed {
    Sketch patches;
    double share = 0;  // of the model's area
};

// The model inside its tree.
class TreePicture {
public:
    explicit TreePicture(Workbench& bench);

    std::vector<Pane> panes(const Settings& settings);
    const Shared<Costs>& costs() const { return heat_map_.shown(); }
    // Null under the other rules, and until it is known.
    Shared<Missed> missed(const Shared<Tree>& tree, Theme theme);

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
    Derived<Sketch, Shared<Tree>, CellChoice> cells_;
    Derived<Sketch, Shared<Tree>, Marks> marks_;
    Derived<Missed, Shared<Tree>, Theme> missed_;
    Derived<Schedule, Shared<Tree>> schedule_;
    Derived<Moment, Shared<Schedule>, std::uint32_t, Theme> moment_;
};

}  // namespace cleave
