#pragma once

#include "frame/fading.hpp"
#include "workspaces/culling/culling_picture.hpp"
#include "workspaces/draw_order/order_picture.hpp"
#include "workspaces/fleet/fleet_picture.hpp"
#include "workspaces/impacts/impacts_picture.hpp"
#include "workspaces/tree/tree_picture.hpp"

namespace cleave {

// The five workspaces' pictures of one workbench: settings go in, and a Frame comes out.
struct Pictures {
    explicit Pictures(Workbench& bench) : tree(bench), culling(bench), order(bench), impacts(bench), fleet(bench) {}

    // The settings' size must be the picture_size() of the room, if one is given.
    Frame frame(const Settings& settings, const std::optional<PictureRoom>& room = std::nullopt) {
        Frame frame{room ? room->size : settings.size, settings.theme};
        switch (settings.workspace) {
            case Workspace::tree: frame.panes = tree.panes(settings); break;
            case Workspace::culling: frame.panes = culling.panes(settings, room); break;
            case Workspace::draw_order:
                frame.panes = order.panes(settings);
                frame.diagram = order.diagram();
                break;
            case Workspace::impacts: frame.panes = impacts.panes(settings); break;
            case Workspace::fleet: frame.panes = fleet.panes(settings); break;
        }
        if (!settings.hidden_lines) leave_out_hidden_lines(frame);
        return frame;
    }

    // Culling shows the path, and Draw order mends for its cameras. It may be null.
    void set_path(const Shared<CameraPath>& path) {
        culling.set_path(path);
        order.curve().set_path(path);
    }

    TreePicture tree;
    CullingPicture culling;
    OrderPicture order;
    ImpactsPicture impacts;
    FleetPicture fleet;
};

}  // namespace cleave
