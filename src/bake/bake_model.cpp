#include "bake/bake_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "camera/vantage.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/progress_counter.hpp"
#include "cleave/support/stopwatch.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/visibility/inspect.hpp"
#include "paint/seen.hpp"
#include "paint/views.hpp"
#include "report/number_text.hpp"
#include "trees/cull_counts.hpp"

namespace cleave {
namespace {

void sort_clusters_by_material(const Mesh& mesh, VisibleSets& sets) {
    if (mesh.triangle_materials.empty()) return;
    for (const Cluster& cluster : sets.clusters) {
        std::ranges::sort(std::span(sets.triangles).subspan(cluster.triangles.first, cluster.triangles.count), {},
                          [&](TriangleId id) { return std::pair(mesh.triangle_materials[id], id); });
    }
}

VisibleSets bake_sets(const Shared<Model>& model, const Settings& settings, Progress& progress) {
    const Mesh& mesh = model->mesh;
    std::vector<TriangleId> see_through;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        if (!hides_what_is_behind(mesh, id)) see_through.push_back(id);
    }
    const BakeSettings baking{settings.samples, settings.view_cells, settings.cluster_triangles, settings.back_faces,
                              settings.trees.budget_bytes()};
    try {
        VisibleSets sets = bake_visibility(mesh, baking, {see_through}, &progress);
        sort_clusters_by_material(mesh, sets);
        return sets;
    } catch (const Error& error) {
        throw Error(printable(model->source) + ": " + error.what());
    }
}

SetsScore score_sets(const Shared<Model>& model, const Settings& settings, const VisibleSets& sets,
                     std::span<const Camera> cameras, Progress& progress) {
    Progress silent(&progress, 0, 0);
    const Shared<Tree> tree = build_tree(*settings.tree, model, settings.trees, silent);
    std::atomic<std::size_t> by_frustum = 0;
    std::atomic<std::size_t> by_sets = 0;
    const auto count = [&](std::size_t i, const CulledView& view) {
        by_frustum += view.counts.drawn;
        by_sets += triangles_in(kept_by(sets, cameras[i]).culled.ranges);
    };
    measure_views({.model = tree->model(), .tree = tree}, cameras, count, silent);

    const std::vector<double> lost = lost_shares(model->mesh, sets, cameras, settings.size, progress);
    return {cameras.size(), by_frustum > 0 ? static_cast<double>(by_sets) / static_cast<double>(by_frustum) : 1,
            std::accumulate(lost.begin(), lost.end(), 0.0) / static_cast<double>(lost.size()), std::ranges::max(lost)};
}

}  // namespace

CameraSource measuring_cameras(const Model& model, const Settings& settings) {
    if (!level_of(model, settings).is_level()) return {.from = ViewsFrom::outside, .count = 20};
    return {.from = ViewsFrom::inside, .count = 200};
}

BakedSets bake_model(const Shared<Model>& model, const Settings& settings, std::span<const Camera> cameras,
                     Progress& progress) {
    constexpr float kBakingShare = 0.9F;
    Progress baking(&progress, 0, kBakingShare);
    Progress measuring(&progress, kBakingShare, 1);
    const Stopwatch watch;
    BakedSets baked{.sets = bake_sets(model, settings, baking), .fingerprint = fingerprint_of(model->mesh)};
    baked.bake_ms = watch.milliseconds();
    baked.score = score_sets(model, settings, baked.sets, cameras, measuring);
    return baked;
}

BakedSets bake_model(const Shared<Model>& model, const Settings& settings, Progress& progress) {
    Settings perspective = settings;
    perspective.ortho = false;
    Progress silent(&progress, 0, 0);
    return bake_model(model, settings, cameras_from(measuring_cameras(*model, settings), model, perspective, silent),
                      progress);
}

std::vector<double> lost_shares(const Mesh& mesh, const VisibleSets& sets, std::span<const Camera> cameras,
                                glm::ivec2 size, Progress& progress) {
    // One pixel of such a picture is well below the error that matters.
    constexpr double kMostPixels = 480 * 270;
    const double scale = std::min(1.0, std::sqrt(kMostPixels / size.x / size.y));
    const JudgeSettings judging{glm::max(glm::ivec2(glm::round(glm::dvec2(size) * scale)), 1),
                                sets.settings.back_faces};
    std::vector<double> shares(cameras.size());
    ProgressCounter done(progress, static_cast<double>(cameras.size()));
    for_each_view(mesh, cameras.size(), [&](std::size_t i) {
        const KeptBySets kept = kept_by(sets, cameras[i]);
        const std::vector<TriangleId> omitted = omitted_triangles(sets, kept, cameras[i].frustum());
        if (!omitted.empty()) {
            Progress view(&progress, 0, 0);
            const Sighting sighting = find_seen(mesh, kept_triangles(sets, kept), omitted, cameras[i], judging, view);
            shares[i] = static_cast<double>(sighting.lost_pixels) / judging.size.x / judging.size.y;
        }
        done.add(1);
    });
    return shares;
}

Record sets_record(const BakedSets& baked) {
    // A usual percentage would round these to nothing.
    const auto small_share = [](double share) {
        return share > 0 && share < 1e-4
                   ? Figure{share, share < 1e-6 ? "<0.0001%" : fmt::format("{:.4f}%", share * 100)}
                   : Figure::share(share);
    };
    const VisibleSets& sets = baked.sets;
    Record record{{"clusters", Figure::count(sets.clusters.size()), "Clusters",
                   "Groups of triangles that are kept or skipped together."},
                  {"cells", Figure::count(cell_count(sets)), "View cells",
                   "Boxes of space, each with the clusters that it sees."},
                  {"samples", Figure::count(sets.settings.samples.value_or(0)), "Samples", "The rays that were cast."},
                  {"bytes", Figure::bytes(stored_bytes(sets)), "Size", "The cells and their sets, as C arrays."}};
    if (baked.file.empty())
        record.push_back({"bake_ms", Figure::time(baked.bake_ms), "Bake time", "Without the measuring."});
    record.insert(
        record.end(),
        {{"views", Figure::count(baked.score.views), "Cameras measured", "None of them took part in baking."},
         {"kept", Figure::share(baked.score.kept), "Kept", "The share that is kept of what frustum culling keeps."},
         {"wrong_mean", small_share(baked.score.wrong_mean), "Pixels lost, mean",
          "The sets are sampled, so they can miss a glimpse through a narrow gap."},
         {"wrong_worst", small_share(baked.score.wrong_worst), "Pixels lost, worst", "In the worst of those cameras."},
         {"limited", Figure::flag(sets.limited)}});
    return record;
}

std::optional<std::string> back_face_mismatch(const BakedSets& baked, const Settings& settings) {
    if (baked.sets.settings.back_faces == settings.back_faces) return std::nullopt;
    return settings.back_faces
               ? "the sets were baked without back faces, so some that this picture draws may be missing"
               : "the sets were baked with back faces, so what lies behind those may be missing";
}

std::vector<std::string> sets_advice(const Model& model, const Settings& settings, const BakedSets& baked) {
    // Above this, the sets hardly repay their memory and their lookup.
    constexpr double kMostUsefulShare = 0.8;
    const Level& level = level_of(model, settings);
    std::vector<std::string> advice;
    if (baked.score.kept > kMostUsefulShare) {
        advice.push_back(
            fmt::format("{} {}, so there is little to gain: the sets keep {} of what frustum culling keeps", model.name,
                        level.is_level() ? "is mostly in plain view" : "has no interior to stand in",
                        percent_text(baked.score.kept)));
    } else if (level.one_sided && baked.sets.settings.back_faces) {
        advice.push_back(model.name +
                         " is seen from the front only; if your renderer drops back faces, bake without them");
    }
    if (baked.sets.limited)
        advice.emplace_back("the budget allowed fewer view cells than were asked for, so the sets keep more");
    return advice;
}

}  // namespace cleave
