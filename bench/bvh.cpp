// The BVH against Embree, and against itself on more threads.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cleave/bvh/queries.hpp"
#include "cleave/support/threads.hpp"
#include "embree.hpp"

namespace cleave::bench {
namespace {

constexpr int kBvhRounds = 7;
// The calls for many rays get this many at a time, so that the results stay in the cache, as a game's would.
constexpr std::size_t kRaysPerCall = 1024;

BvhQueries ready_bvh(const Mesh& mesh) { return {mesh, build_bvh(mesh)}; }

float distance_of(const RayResult& result) { return result.hit ? result.hit->distance : kInfinity; }

void in_calls(const std::vector<Ray>& rays, std::vector<float>& found, const auto& call) {
    for (std::size_t first = 0; first < rays.size(); first += kRaysPerCall) {
        const std::size_t count = std::min(kRaysPerCall, rays.size() - first);
        call(std::span(rays).subspan(first, count), std::span(found).subspan(first, count));
    }
}

std::vector<Row> bvh_rows_of(const Model& model) {
    EmbreePeer embree(model.mesh);
    const std::size_t count = model.mesh.triangles.size();
    const Times build_times = race(
        kBvhRounds, [&] { ready_bvh(model.mesh); }, [&] { embree.build(); });
    const double bytes = static_cast<double>(statistics(build_bvh(model.mesh)).bytes) / static_cast<double>(count);
    std::vector<Row> rows{{"BVH build, ready for queries", model.name, "Embree, default quality, robust", build_times,
                           1.2, 3, fmt::format("{} triangles, {:.1f} bytes each", count, bytes)}};

    const BvhQueries queries = ready_bvh(model.mesh);
    const std::vector<Ray> rays = rays_from_surfaces(model.mesh);
    std::vector<float> ours(rays.size());
    std::vector<float> theirs(rays.size());
    const auto add_row = [&](const char* work, const char* peer, bool has_target, const std::function<void()>& our_side,
                             const std::function<void()>& their_side) {
        const Times times = race(kBvhRounds, our_side, their_side);
        rows.push_back({work, model.name, peer, times, has_target ? 0.8 : 0, has_target ? 1.2 : 0,
                        compare_distances(model, ours, theirs)});
    };
    const auto each = [&](std::vector<float>& found, auto distance) {
        return [&rays, &found, distance] { std::ranges::transform(rays, found.begin(), distance); };
    };

    const auto their_nearest = each(theirs, [&](const Ray& ray) { return embree.distance(ray); });
    add_row("BVH nearest hit, one ray per call", "Embree rtcIntersect1, robust", true,
            each(ours, [&](const Ray& ray) { return distance_of(queries.nearest_hit(ray)); }), their_nearest);

    std::vector<RayResult> results(kRaysPerCall);
    add_row(
        "BVH nearest hit, many rays per call", "Embree rtcIntersect1M, robust", true,
        [&] {
            in_calls(rays, ours, [&](std::span<const Ray> some, std::span<float> found) {
                const std::span<RayResult> filled = std::span(results).first(some.size());
                queries.nearest_hits(some, filled);
                std::ranges::transform(filled, found.begin(), distance_of);
            });
        },
        [&] { in_calls(rays, theirs, [&](auto some, auto found) { embree.distances(some, found); }); });

    // A ray that is blocked counts as a hit at distance 0.
    add_row("BVH any hit, one ray per call", "Embree rtcOccluded1, robust", false,
            each(ours, [&](const Ray& ray) { return queries.any_hit(ray).hit ? 0 : kInfinity; }),
            each(theirs, [&](const Ray& ray) { return embree.blocked(ray) ? 0 : kInfinity; }));
    return rows;
}

// For each kind of work, a row of the geometric means of the times. Their ratio is the geometric mean of the ratios.
std::vector<Row> mean_rows(const std::vector<Row>& rows, std::size_t models) {
    std::vector<Row> means(rows.begin(), rows.begin() + std::ssize(rows) / static_cast<std::ptrdiff_t>(models));
    for (std::size_t kind = 0; kind < means.size(); ++kind) {
        Row& mean = means[kind];
        mean.model = "geometric mean";
        mean.note.clear();
        mean.times = {1, 1};
        for (std::size_t i = kind; i < rows.size(); i += means.size()) {
            mean.times.ours_ms *= std::pow(rows[i].times.ours_ms, 1 / static_cast<double>(models));
            mean.times.peer_ms *= std::pow(rows[i].times.peer_ms, 1 / static_cast<double>(models));
        }
        // More is asked of rays on average than on the worst model.
        if (mean.work.starts_with("BVH nearest")) std::tie(mean.must, mean.goal) = std::pair(1.0, 1.5);
    }
    return means;
}

Row bvh_threads_row() {
    const Mesh& mesh = fine_bunny().mesh;
    const auto on_threads = [&](unsigned threads) {
        set_thread_limit(threads);
        ready_bvh(mesh);
    };
    const Times times = race(
        kBvhRounds, [&] { on_threads(2); }, [&] { on_threads(1); });
    const Bvh alone = build_bvh(mesh);
    set_thread_limit(2);
    expect_agreement(build_bvh(mesh) == alone, "the BVH on two threads");
    set_thread_limit(1);
    return {"BVH build on two threads", fine_bunny().name, "itself on one", times};
}

std::vector<Row> bvh_rows() {
    const std::vector<const Model*> models{&building(), &city(), &bunny(), &fine_bunny()};
    std::vector<Row> rows;
    for (const Model* model : models) std::ranges::copy(bvh_rows_of(*model), std::back_inserter(rows));
    std::ranges::copy(mean_rows(rows, models.size()), std::back_inserter(rows));
    rows.push_back(bvh_threads_row());
    return rows;
}

const Group bvh_group("bvh", bvh_rows);

}  // namespace
}  // namespace cleave::bench
