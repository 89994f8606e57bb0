#include "trees/cull_counts.hpp"

#include <algorithm>

#include "cleave/geometry/clip.hpp"
#include "cleave/support/progress_counter.hpp"
#include "paint/views.hpp"

namespace cleave {
namespace {

bool touches_frustum(const Triangle& triangle, const Frustum& frustum) {
    const auto inside = [&](glm::vec3 corner) {
        return std::ranges::all_of(frustum.planes, [&](const Plane& plane) { return plane.distance(corner) >= 0; });
    };
    if (std::ranges::any_of(triangle, inside)) return true;
    Polygon polygon = polygon_of(triangle);
    clip(polygon, frustum);
    return !polygon.empty();
}

// A triangle that was seen is not tested, so rounding cannot count one as both.
void find_outside(CulledView& view, const Mesh& mesh, const Frustum& frustum) {
    const Surface surface(mesh);
    std::ranges::set_difference(view.drawn, view.sighting.seen, std::back_inserter(view.outside));
    std::erase_if(view.outside, [&](TriangleId id) { return touches_frustum(surface.corners(id), frustum); });
    view.counts.outside_frustum = view.outside.size();
}

std::optional<DrawCalls> draw_calls_in_tree(const CullMethod& method) {
    return method.sets ? std::nullopt : std::optional(DrawCalls(*method.tree));
}

CulledView measure_with(const CullMethod& method, const std::optional<DrawCalls>& calls, const Camera& camera,
                        Progress& progress) {
    const Mesh& mesh = method.model->mesh;
    const Frustum frustum = camera.frustum();
    const VisibleSets* const sets = method.sets ? &method.sets->sets : nullptr;
    const KeptBySets kept = sets != nullptr ? kept_by(*sets, camera, method.cull) : KeptBySets{};
    const Culled culled = sets != nullptr ? kept.culled : method.tree->kept(frustum, method.cull);
    CulledView view{.drawn = sets != nullptr ? kept_triangles(*sets, kept) : method.tree->sources(culled.ranges)};
    CullCounts& counts = view.counts;
    counts = {.nodes_tested = culled.nodes_tested,
              .nodes_visible = culled.nodes_visible,
              .drawn = view.drawn.size(),
              .skipped = mesh.triangles.size() - view.drawn.size(),
              .submitted = triangles_in(culled.ranges),
              .draw_calls = calls ? calls->of(culled.ranges) : draw_calls_of(mesh, *sets, culled.ranges)};
    progress.throw_if_cancelled();
    if (!method.picture) return view;

    const auto omitted = sets != nullptr ? omitted_triangles(*sets, kept, frustum) : std::vector<TriangleId>{};
    view.sighting = find_seen(mesh, view.drawn, omitted, camera, *method.picture, progress);
    find_outside(view, mesh, frustum);
    counts.omitted = omitted.size();
    counts.lost_pixels = view.sighting.lost_pixels;
    counts.seen = view.sighting.seen.size();
    counts.hidden = counts.drawn - counts.seen - counts.outside_frustum;
    return view;
}

}  // namespace

CulledView measure_view(const CullMethod& method, const Camera& camera, Progress& progress) {
    return measure_with(method, draw_calls_in_tree(method), camera, progress);
}

void measure_views(const CullMethod& method, std::span<const Camera> cameras,
                   const std::function<void(std::size_t, CulledView)>& take, Progress& progress) {
    const std::optional<DrawCalls> calls = draw_calls_in_tree(method);
    ProgressCounter done(progress, static_cast<double>(cameras.size()));
    for_each_view(method.model->mesh, cameras.size(), [&](std::size_t i) {
        Progress view(&progress, 0, 0);
        take(i, measure_with(method, calls, cameras[i], view));
        done.add(1);
    });
}

CullCounts count_culling(const Shared<Tree>& tree, const Camera& camera, const bool& cull, Progress& progress) {
    CulledView view = measure_view({.model = tree->model(), .tree = tree, .cull = cull}, camera, progress);
    find_outside(view, tree->mesh(), camera.frustum());
    return view.counts;
}

}  // namespace cleave
