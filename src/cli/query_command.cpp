#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>

#include "cleave/octree/brute_force.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/stopwatch.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/query_flags.hpp"
#include "cli/report.hpp"
#include "scene/query_set.hpp"

namespace cleave {
namespace {

struct QueryWork {
    std::size_t nodes = 0;
    std::size_t triangles = 0;
    double ms = 0;
};

// Calls answer(i) for each query, on all threads.
QueryWork answer_all(Batch& batch, std::size_t count, const std::function<Visits(std::size_t)>& answer) {
    return *batch.watched("Querying", [&](Progress& progress) {
        const Stopwatch watch;
        std::atomic<std::size_t> nodes = 0;
        std::atomic<std::size_t> triangles = 0;
        std::atomic<std::size_t> done = 0;
        parallel_chunks(count, 256, [&](std::size_t begin, std::size_t end) {
            QueryWork work;
            for (std::size_t i = begin; i < end; ++i) {
                const Visits visits = answer(i);
                work.nodes += visits.nodes;
                work.triangles += visits.triangles;
            }
            nodes += work.nodes;
            triangles += work.triangles;
            progress.report(static_cast<float>(done += end - begin) / static_cast<float>(count));
        });
        return QueryWork{nodes, triangles, watch.milliseconds()};
    });
}

// `rows` is CSV with its header, or the elements of a JSON array, each followed by a comma.
void print_answers(Batch& batch, std::string rows, const QueryWork& work, bool json) {
    batch.finish();
    if (!json) return print_result(rows);
    if (!rows.empty()) rows.pop_back();
    print_report({{"results", {"[" + rows + "]"}},
                  {"nodes_visited", Figure::count(work.nodes)},
                  {"triangles_tested", Figure::count(work.triangles)},
                  {"query_ms", Figure::time(work.ms)}},
                 true);
}

template <class Queries>
void answer_rays(Batch& batch, const Request& request, const Placement& placement, const Queries& queries) {
    const double radius = request.radius / placement.scale;
    const RaySet set = read_rays(request.rays, batch.model(), placement, radius);
    std::vector<std::optional<Hit>> hits(set.rays.size());
    const QueryWork work = answer_all(batch, hits.size(), [&](std::size_t i) {
        const RayResult result = radius > 0 ? queries.first_touch(set.rays[i], static_cast<float>(radius))
                                            : queries.nearest_hit(set.rays[i]);
        hits[i] = result.hit;
        return result.visits;
    });

    std::string rows = request.json ? "" : "query,triangle,distance,x,y,z\n";
    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (!hits[i]) {
            rows += request.json ? "null," : fmt::format("{},,,,,\n", i);
            continue;
        }
        const double distance = (set.leads[i] + hits[i]->distance) * placement.scale;
        const glm::dvec3 at = placement.to_world(batch.model().to_file(hits[i]->point));
        rows += request.json ? fmt::format(R"({{"triangle":{},"distance":{},"point":[{},{},{}]}},)", hits[i]->triangle,
                                           distance, at.x, at.y, at.z)
                             : fmt::format("{},{},{},{},{},{}\n", i, hits[i]->triangle, distance, at.x, at.y, at.z);
    }
    print_answers(batch, std::move(rows), work, request.json);
}

template <class Queries>
void answer_spheres(Batch& batch, const Request& request, const Placement& placement, const Queries& queries) {
    const std::vector<Sphere> spheres = read_spheres(request.spheres, batch.model(), placement);
    std::vector<std::vector<TriangleId>> touched(spheres.size());
    const QueryWork work =
        answer_all(batch, spheres.size(), [&](std::size_t i) { return queries.touching(spheres[i], touched[i]); });

    std::string rows = request.json ? "" : "query,count,triangles\n";
    for (std::size_t i = 0; i < touched.size(); ++i) {
        rows += request.json ? fmt::format("[{}],", fmt::join(touched[i], ","))
                             : fmt::format("{},{},{}\n", i, touched[i].size(), fmt::join(touched[i], " "));
    }
    print_answers(batch, std::move(rows), work, request.json);
}

}  // namespace

void query_command(const Request& request) {
    const Placement placement = checked_placement(request);
    if (request.rays.empty() && request.spheres.empty()) throw UsageError("query needs --rays FILE or --spheres FILE");
    Batch batch(request);
    const auto answer_with = [&](const auto& queries) {
        if (!request.rays.empty()) return answer_rays(batch, request, placement, queries);
        answer_spheres(batch, request, placement, queries);
    };
    if (request.brute_force) return answer_with(BruteForce(batch.model().mesh));
    if (batch.settings().octree.straddle == Straddle::vertex) print_warning("--straddle vertex loses hits, by design");
    answer_with(batch.bench().packed(batch.settings())->queries);
}

}  // namespace cleave
