#pragma once

#include "scene/pictures/culling_picture.hpp"
#include "scene/pictures/fleet_picture.hpp"
#include "scene/pictures/impacts_picture.hpp"
#include "scene/pictures/order_picture.hpp"
#include "scene/pictures/tree_picture.hpp"

namespace cleave {

// The five workspaces' pictures of one workbench.
struct Scene {
    explicit Scene(Workbench& bench) : tree(bench), culling(bench), order(bench), impacts(bench), fleet(bench) {}

    Frame frame(const Settings& settings) {
        Frame frame{settings.size, settings.theme};
        switch (settings.workspace) {
            case Workspace::tree: frame.panes = tree.panes(settings); break;
            case Workspace::culling: frame.panes = culling.panes(settings); break;
            case Workspace::draw_order: frame.panes = order.panes(settings); break;
            case Workspace::impacts: frame.panes = impacts.panes(settings); break;
            case Workspace::fleet: frame.panes = fleet.panes(settings); break;
        }
        return frame;
    }

    TreePicture tree;
    CullingPicture culling;
    OrderPicture order;
    ImpactsPicture impacts;
    FleetPicture fleet;
};

}  // namespace cleave
