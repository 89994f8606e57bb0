#include "workspaces/common/panels/workspace_panels.hpp"

#include "workspaces/common/model_layer.hpp"

namespace cleave {

std::span<const Choice> WorkspacePanels::pages() const {
    static constexpr Choice kResults{.label = "Results", .help = "Shows the results of the settings."};
    return {&kResults, 1};
}

std::optional<std::size_t> WorkspacePanels::pieces_drawn() const {
    const std::vector<Pane>& panes = host.shown_frame().panes;
    if (panes.empty() || panes[0].models.empty()) return std::nullopt;
    return piece_count(panes[0].models[0]);
}

}  // namespace cleave
