#include "viewer/app.hpp"

#include <GLFW/glfw3.h>

namespace cleave {

App::App(Window& shown_in)
    : window(shown_in),
      jobs(glfwPostEmptyEvent),
      censuses_{{{jobs, "Counting leaves", Pace::optional, take_census},
                 {jobs, "Counting leaves", Pace::optional, take_census}}},
      tally_(jobs, "Counting triangles", Pace::trailing, tally_culling),
      workspaces_{tree_workspace(*this), culling_workspace(*this), order_workspace(*this), impacts_workspace(*this),
                  fleet_workspace(*this)} {}

void App::switch_to(Workspace next) {
    if (next == settings.workspace) return;
    rig.stop();
    if (settings.frozen.eye) settings.camera = std::exchange(settings.frozen, {});
    settings.observer = {};
    settings.workspace = next;
    playing = workspace().plays_at_once();
}

void App::choose_tree(TreeKind tree) {
    if (settings.order == order_of(settings.tree)) settings.order = order_of(tree);
    settings.tree = tree;
    settings.select.clear();
    settings.isolate = false;
    settings.depth_range = settings.mark_depth = settings.mark_count = std::nullopt;
    settings.playback.reset();
    if (settings.workspace == Workspace::tree) playing = false;
}

Shared<Census> App::census(TreeKind tree) {
    const Shared<Tree> built = tree == TreeKind::octree ? bench.octree(settings) : bench.bsp(settings);
    return built ? censuses_[static_cast<std::size_t>(tree)].latest(built) : nullptr;
}

Shared<CullTally> App::tally() {
    const Shared<Tree> tree = bench.tree(settings);
    if (!tree) return nullptr;
    if (settings.cull) return tally_.latest(tree, rig.camera(Seat::culling));
    return share(CullTally{.nodes_visible = tree->node_count(), .drawn = tree->mesh().triangles.size()});
}

}  // namespace cleave
