#include "settings/workspaces.hpp"

#include <array>

namespace cleave {
namespace {

constexpr std::array<WorkspaceInfo, 5> kWorkspaces{{
    {Workspace::tree,
     {"tree", "Tree", "What did these settings build, and which tree suits this model?"},
     {"Tree workspace"}},
    {.workspace = Workspace::culling,
     .choice = {"culling", "Culling", "What does the camera skip?"},
     .group = {"Culling workspace"},
     .has_observer = true},
    {Workspace::draw_order,
     {"draw-order", "Draw order", "Which order paints the right picture?"},
     {"Draw order workspace"}},
    {Workspace::impacts, {"impacts", "Impacts", "What does a missile have to test?"}, {"Impacts workspace"}},
    {.workspace = Workspace::fleet,
     .choice = {"fleet", "Fleet", "How does a tree follow moving things?"},
     .group = {"Fleet workspace"},
     .shows_model = false},
}};

}  // namespace

std::span<const WorkspaceInfo> workspaces() { return kWorkspaces; }

}  // namespace cleave
