#include <algorithm>
#include <atomic>
#include <utility>

#include "cleave/support/parallel.hpp"
#include "cleave/support/stopwatch.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/query_answers.hpp"
#include "cli/query_flags.hpp"
#include "report/json_writer.hpp"
#include "trees/brute_force.hpp"

namespace cleave {
namespace {

// Queries are answered and printed in rounds. A round ends at this many queries or this many bytes of results.
constexpr std::size_t kRoundQueries = 65536;
constexpr std::size_t kRoundBytes = std::size_t{16} << 20;

struct QueryWork {
    std::atomic<std::size_t> nodes = 0;
    std::atomic<std::size_t> triangles = 0;
    double ms = 0;
};

// Answers one round of queries from `first` on, using all threads. Threads claim groups of queries in order and finish
// each one that they claim, so the results have no gaps.
template <class Answers>
auto answer_round(const Answers& answers, const Queries& queries, std::size_t first, QueryWork& work,
                  Progress& progress) {
    std::vector<typename Answers::Result> results(std::min(kRoundQueries, answers.size() - first));
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> bytes = 0;
    constexpr std::size_t kQueriesPerReport = 256;
    const std::size_t group = std::clamp<std::size_t>(results.size() / thread_count(), 1, Answers::kGroup);
    const Stopwatch watch;
    parallel_for(thread_count(), [&](std::size_t /*thread*/) {
        std::size_t nodes = 0;
        std::size_t triangles = 0;
        for (std::size_t i = 0; bytes < kRoundBytes && (i = next.fetch_add(group)) < results.size();) {
            const QueryCost cost =
                answers.answer(queries, first + i, std::span(results).subspan(i, std::min(group, results.size() - i)));
            nodes += cost.nodes;
            triangles += cost.triangles;
            if (cost.bytes > 0) bytes += cost.bytes;
            if (i % kQueriesPerReport < group) progress.report(first + i, answers.size());
        }
        work.nodes += nodes;
        work.triangles += triangles;
    });
    work.ms += watch.milliseconds();
    results.resize(std::min<std::size_t>(next, results.size()));
    return results;
}

// Prints the results round by round, so that memory use does not grow with their number.
template <class Answers>
void print_answers(Batch& batch, const Answers& answers, const Queries& queries, bool json) {
    constexpr std::size_t kPrintedAtOnce = std::size_t{1} << 20;
    batch.finish();
    std::string text;
    const auto print = [&](std::string_view part) {
        text += part;
        if (text.size() >= kPrintedAtOnce) print_result(std::exchange(text, {}));
    };
    QueryWork work;
    const auto print_rows = [&] {
        batch.watched("Querying", [&](Progress& progress) {
            std::size_t done = 0;
            while (done < answers.size()) {
                for (const auto& result : answer_round(answers, queries, done, work, progress)) {
                    if (json && done > 0) print(",");
                    print(answers.row(done++, result, json));
                }
            }
            return done;
        });
    };
    if (json) {
        JsonWriter writer(print, JsonWriter::Layout::one_line);
        writer.array("results", print_rows);
        writer.fields(Record{{"nodes_visited", Figure::count(work.nodes)},
                             {"triangles_tested", Figure::count(work.triangles)},
                             {"query_ms", Figure::time(work.ms)}});
        writer.finish();
    } else {
        print(answers.header());
        print_rows();
    }
    print_result(text);
}

void check_query_flags(const Request& request) {
    const bool rays = !request.rays.empty();
    const bool spheres = !request.spheres.empty();
    const bool points = !request.points.empty();
    if (!rays && !spheres && !points) throw UsageError("query needs --rays FILE, --spheres FILE or --points FILE");
    if (points && (rays || spheres)) throw UsageError("give only one of --rays, --spheres and --points");
    if (points && request.radius > 0) throw UsageError("--radius is for --rays; a point has none");
    if (request.any_hit && !rays) throw UsageError("--any is for --rays");
    if (request.barycentric && (spheres || request.any_hit))
        throw UsageError("--barycentric is for results that have a point, which those of --spheres and --any lack");
}

}  // namespace

void query_command(const Request& request) {
    const Placement placement = checked_placement(request);
    check_query_flags(request);
    Batch batch(request);
    const Model& model = batch.model();
    // The file is read first, so that a mistake in it does not wait for the tree.
    const auto print = [&](const auto& answers) {
        if (request.brute_force) {
            batch.flags().ignore({"tree"}, "--brute-force builds no tree");
            return print_answers(batch, answers, BruteForceQueries(model.mesh), request.json);
        }
        const Shared<PreparedTree> prepared = batch.bench().prepared(batch.settings());
        if (const std::string_view caveat = prepared->tree->query_caveat(); !caveat.empty()) print_warning(caveat);
        print_answers(batch, answers, *prepared->queries, request.json);
    };
    const auto file = [&](const std::string& path) { return QueryFile{path, placement, print_warning}; };
    const HitFormat format{model, placement, request.barycentric};
    if (!request.spheres.empty()) return print(SphereAnswers{read_spheres(file(request.spheres), model)});
    if (!request.points.empty()) return print(PointAnswers{format, read_points(file(request.points), model)});
    const double radius = request.radius / placement.scale;
    RaySet rays = read_rays(file(request.rays), model, radius);
    if (request.any_hit) return print(AnyHitAnswers{std::move(rays), static_cast<float>(radius)});
    print(RayAnswers{format, std::move(rays), static_cast<float>(radius)});
}

}  // namespace cleave
