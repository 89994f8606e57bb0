#include <algorithm>

#include "bake/bake_model.hpp"
#include "camera/cameras.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "trees/cull_counts.hpp"

namespace cleave {
namespace {

Record view_record(const CulledView& view, const Request& request) {
    const CullCounts& counts = view.counts;
    Record record{{"nodes_tested", Figure::count(counts.nodes_tested)},
                  {"nodes_visible", Figure::count(counts.nodes_visible)},
                  {"triangles_visible", Figure::count(counts.drawn)},
                  {"triangles_submitted", Figure::count(counts.submitted)},
                  {"draw_calls", Figure::count(counts.draw_calls)}};
    if (request.seen) {
        record.push_back({"triangles_seen", Figure::count(counts.seen)});
        record.push_back({"triangles_hidden", Figure::count(counts.hidden)});
        record.push_back({"triangles_outside", Figure::count(counts.outside_frustum)});
        if (!request.sets.empty()) record.push_back({"pixels_lost", Figure::count(view.sighting.lost_pixels)});
    }
    return record;
}

// In JSON a view's place in the list is its number. A table needs a column for that.
Record views_record(std::vector<Record> views, std::size_t worst, bool json) {
    for (std::size_t i = 0; i < views.size() && !json; ++i)
        views[i].insert(views[i].begin(), {"view", Figure::count(i)});
    return {{"views", json ? Figure{std::move(views)} : Figure::table(std::move(views))},
            {"worst", Figure::count(worst)}};
}

}  // namespace

void cull_command(const Request& request) {
    Batch batch(request);
    const Settings& settings = batch.settings();
    const std::vector<Camera> cameras = batch.cameras(command_culling_camera(batch.model(), settings));
    CullMethod method{.model = batch.bench().model(), .cull = settings.cull, .sets = batch.bench().sets(settings)};
    if (!method.sets) method.tree = batch.bench().tree(settings);
    if (request.seen) method.picture = culling_judge_settings(batch.model(), settings);

    std::vector<std::size_t> drawn(cameras.size());
    const Shared<std::vector<Record>> views = batch.watched("Culling", [&](Progress& progress) {
        std::vector<Record> records(cameras.size());
        const auto take = [&](std::size_t i, CulledView view) {
            drawn[i] = view.counts.drawn;
            records[i] = view_record(view, request);
            if (request.list) records[i].push_back({"visible", Figure::ids(std::move(view.drawn))});
        };
        measure_views(method, cameras, take, progress);
        return records;
    });

    batch.flags().use({"cull"});
    if (request.seen) batch.flags().use({"back-faces"});
    if (method.sets) {
        const std::string replaced = "--sets cull in place of the tree";
        batch.flags().ignore({"tree"}, replaced);
        for (const TreeType* type : tree_types()) batch.flags().ignore(type->group, replaced);
        batch.flags().use({"back-faces"});
        if (const auto mismatch = back_face_mismatch(*method.sets, settings); mismatch && request.seen)
            print_warning(*mismatch);
    }
    batch.finish();
    const std::size_t worst = std::ranges::max_element(drawn) - drawn.begin();
    print_report(batch.camera_source() ? views_record(*views, worst, request.json) : views->front(), request.json);
}

}  // namespace cleave
