#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "scene/cameras.hpp"
#include "scene/pictures/panes.hpp"

namespace cleave {

void cull_command(const Request& request) {
    Batch batch(request);
    const Settings& settings = batch.settings();
    const Shared<Tree> tree = batch.bench().tree(settings);
    const Camera camera = culling_camera(batch.model(), settings, main_pane(batch.model(), settings).camera.aspect);
    const Culled culled =
        settings.cull ? tree->cull(camera.frustum()) : Culled{{tree->entries(0)}, 0, tree->node_count()};
    const std::vector<TriangleId> visible = tree->sources(culled.ranges);

    Record report{{"nodes_tested", Figure::count(culled.nodes_tested)},
                  {"nodes_visible", Figure::count(culled.nodes_visible)},
                  {"triangles_visible", Figure::count(visible.size())}};
    if (request.list) {
        report.push_back(
            {"visible", {fmt::format("[{}]", fmt::join(visible, ",")), fmt::format("{}", fmt::join(visible, " "))}});
    }
    batch.finish();
    print_report(report, request.json);
}

}  // namespace cleave
