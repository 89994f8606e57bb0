// The table of the workspaces.
#pragma once

#include <span>

#include "options/setting_table.hpp"
#include "settings/settings.hpp"

namespace cleave {

struct WorkspaceInfo {
    Workspace workspace;
    Choice choice;  // its help is the question that the workspace answers
    Group group;
    bool has_observer = false;  // a second pane shows the culling camera from outside
    bool shows_model = true;    // the model itself is drawn, at its own size, and not many small copies
};

// The list is indexed by the Workspace enum.
std::span<const WorkspaceInfo> workspaces();
inline const WorkspaceInfo& info_of(Workspace workspace) { return workspaces()[static_cast<std::size_t>(workspace)]; }

}  // namespace cleave
