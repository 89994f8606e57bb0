#pragma once

#include <array>
#include <memory>

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// Ships and missiles in their loose octree. The fleet's space is scaled into the model's, so one camera serves both.
class FleetPicture {
public:
    explicit FleetPicture(Workbench& bench);

    // Flies the fleet on to the settings' step first. In the background that may take several calls.
    std::vector<Pane> panes(const Settings& settings);

    // Null until the model's octree is ready.
    Fleet* fleet() { return fleet_.get(); }
    std::size_t objects_drawn() const { return objects_drawn_; }

    // Finest first.
    using StandIns = std::array<Mesh, 2>;

private:
    void fly(const Settings& settings);
    void add_ships(Pane& pane, const Settings& settings, std::vector<LooseOctree::Id> ships, const glm::dmat4& to_pane);

    Workbench& bench_;
    Derived<StandIns, Shared<Model>> stand_ins_;
    std::unique_ptr<Fleet> fleet_;
    Shared<PackedTree> hull_;
    UpAxis up_ = UpAxis::y;
    FleetSettings flown_;
    std::size_t objects_drawn_ = 0;
};

}  // namespace cleave
