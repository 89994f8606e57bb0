#pragma once

#include <memory>
#include <vector>

#include "frame/frame.hpp"
#include "workbench/workbench.hpp"
#include "workspaces/fleet/fleet.hpp"

namespace cleave {

// Ships and missiles in their loose octree. The fleet's space is scaled into the model's, so one camera serves both.
class FleetPicture {
public:
    explicit FleetPicture(Workbench& bench);

    // First advances the simulation to the step in the settings. In the viewer, that may be spread over several calls.
    std::vector<Pane> panes(const Settings& settings);

    // Returns the loose octree's root cell in the picture's space, once the fleet exists.
    std::optional<Box> root(const Settings& settings) const;
    // Returns the box that all but the strays stay in, in the same space.
    Box busy_space(const Settings& settings) const;
    // Returns the loose bounds of the selected ship's cell, in the same space.
    std::optional<Box> selected_bounds(const Settings& settings) const;
    // Returns the ship at a point of the pane, whose coordinates run from -1 to 1.
    std::optional<std::uint32_t> pick(const Settings& settings, const Pane& pane, glm::dvec2 screen) const;
    // Null unless a ship of the fleet is selected.
    const ShipCell* selected_ship_cell(const Settings& settings) const;
    // Makes the next picture fly from the start. A fleet whose settings changed on the way differs from a new one.
    void restart() { fleet_.reset(); }
    // Null until the model's tree is ready.
    Fleet* fleet() { return fleet_.get(); }
    std::size_t objects_drawn() const { return objects_drawn_; }

    // The levels of detail below the full mesh, from fine to coarse.
    using SimplifiedMeshes = std::vector<Mesh>;

private:
    Box in_picture(const Box& box, const Settings& settings) const;
    void fly(const Settings& settings);
    void add_ships(Pane& pane, const Settings& settings, std::vector<LooseOctree::Id> ships, const glm::dmat4& to_pane);

    Workbench& bench_;
    Derived<SimplifiedMeshes, Shared<Model>> simplified_;
    std::unique_ptr<Fleet> fleet_;
    Shared<PreparedTree> hull_;
    UpAxis up_ = UpAxis::y;
    FleetSettings flown_;
    std::size_t objects_drawn_ = 0;
};

}  // namespace cleave
