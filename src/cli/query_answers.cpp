#include "cli/query_answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cleave {
namespace {

QueryCost total_visits(const auto& results) {
    QueryCost cost;
    for (const auto& result : results) cost.add(result.visits);
    return cost;
}

}  // namespace

std::string HitFormat::header() const {
    return barycentric ? "query,triangle,distance,x,y,z,b0,b1,b2\n" : "query,triangle,distance,x,y,z\n";
}

std::string HitFormat::row(std::size_t i, const Hit& hit, double distance, bool json) const {
    const double length = distance * placement.scale;
    const glm::dvec3 at = placement.to_world(model.to_file(hit.point));
    const std::string weights =
        barycentric ? fmt::format("{},{},{}", hit.barycentric.x, hit.barycentric.y, hit.barycentric.z) : "";
    if (json) {
        return fmt::format(R"({{"triangle":{},"distance":{},"point":[{},{},{}]{}}})", hit.triangle, length, at.x, at.y,
                           at.z, barycentric ? R"(,"barycentric":[)" + weights + "]" : "");
    }
    return fmt::format("{},{},{},{},{},{}{}{}\n", i, hit.triangle, length, at.x, at.y, at.z, barycentric ? "," : "",
                       weights);
}

std::string HitFormat::miss(std::size_t i, bool json) const {
    return json ? "null" : fmt::format("{},,,,,{}\n", i, barycentric ? ",,," : "");
}

QueryCost RayAnswers::answer(const Queries& queries, std::size_t first, std::span<Result> results) const {
    const std::span<const Ray> rays = std::span(set.rays).subspan(first, results.size());
    if (radius > 0) {
        for (std::size_t i = 0; i < rays.size(); ++i) results[i] = queries.first_touch(rays[i], radius, nullptr);
    } else {
        queries.nearest_hits(rays, results);
    }
    return total_visits(results);
}

std::string RayAnswers::row(std::size_t i, const Result& result, bool json) const {
    return result.hit ? format.row(i, *result.hit, set.leads[i] + result.hit->distance, json) : format.miss(i, json);
}

QueryCost AnyHitAnswers::answer(const Queries& queries, std::size_t first, std::span<Result> results) const {
    const std::span<const Ray> rays = std::span(set.rays).subspan(first, results.size());
    if (radius > 0) {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const RayResult touch = queries.first_touch(rays[i], radius, nullptr);
            results[i] = {touch.hit.has_value(), touch.visits};
        }
    } else {
        queries.any_hits(rays, results);
    }
    return total_visits(results);
}

std::string AnyHitAnswers::row(std::size_t i, const Result& result, bool json) {
    return json ? fmt::format("{}", result.hit) : fmt::format("{},{}\n", i, result.hit);
}

QueryCost PointAnswers::answer(const Queries& queries, std::size_t first, std::span<Result> results) const {
    for (std::size_t i = 0; i < results.size(); ++i) results[i] = queries.closest_point(set.points[first + i], nullptr);
    return total_visits(results);
}

std::string PointAnswers::row(std::size_t i, const Result& result, bool json) const {
    if (!result.hit) return format.miss(i, json);
    // Unlike a sum of squares, hypot does not overflow for a point that lies very far away.
    const glm::dvec3 gap = set.exact[i] - glm::dvec3(result.hit->point);
    return format.row(i, *result.hit, std::hypot(gap.x, gap.y, gap.z), json);
}

QueryCost SphereAnswers::answer(const Queries& queries, std::size_t first, std::span<Result> results) const {
    // A query's scratch space may be far larger than its result, so each thread keeps one.
    thread_local Result scratch;
    QueryCost cost;
    for (Result& touched : results) {
        cost.add(queries.touching(spheres[first++], scratch, nullptr));
        touched = scratch;
        cost.bytes += touched.size() * sizeof(TriangleId);
    }
    return cost;
}

std::string SphereAnswers::row(std::size_t i, const Result& touched, bool json) {
    return json ? fmt::format("[{}]", fmt::join(touched, ","))
                : fmt::format("{},{},{}\n", i, touched.size(), fmt::join(touched, " "));
}

}  // namespace cleave
