// The kinds of query that `cleave query` answers. Each has:
//   Result                           what is kept of one answer until it is printed
//   kGroup                           the most queries that it answers in one call
//   size()                           the number of queries
//   answer(queries, first, results)  fills `results` for the queries from `first` on, and returns what that cost
//   header(), row(i, result, json)   its output
#pragma once

#include <span>
#include <string>

#include "trees/queries.hpp"
#include "tune/query_files.hpp"

namespace cleave {

struct QueryCost {
    std::size_t nodes = 0;
    std::size_t triangles = 0;
    std::size_t bytes = 0;  // that the results hold on the heap

    void add(Visits visits) {
        nodes += visits.nodes;
        triangles += visits.triangles;
    }
};

// Writes hits in the queries' coordinates.
struct HitFormat {
    const Model& model;
    Placement placement;
    bool barycentric;

    std::string header() const;
    // `distance` is in the mesh's units.
    std::string row(std::size_t i, const Hit& hit, double distance, bool json) const;
    std::string miss(std::size_t i, bool json) const;
};

struct RayAnswers {
    using Result = RayResult;
    static constexpr std::size_t kGroup = 1024;

    HitFormat format;
    RaySet set;
    float radius;

    std::size_t size() const { return set.rays.size(); }
    QueryCost answer(const Queries& queries, std::size_t first, std::span<Result> results) const;
    std::string header() const { return format.header(); }
    std::string row(std::size_t i, const Result& result, bool json) const;
};

struct AnyHitAnswers {
    using Result = AnyHitResult;
    static constexpr std::size_t kGroup = RayAnswers::kGroup;

    RaySet set;
    float radius;

    std::size_t size() const { return set.rays.size(); }
    QueryCost answer(const Queries& queries, std::size_t first, std::span<Result> results) const;
    static std::string header() { return "query,hit\n"; }
    static std::string row(std::size_t i, const Result& result, bool json);
};

struct PointAnswers {
    using Result = RayResult;
    static constexpr std::size_t kGroup = 64;

    HitFormat format;
    PointSet set;

    std::size_t size() const { return set.points.size(); }
    QueryCost answer(const Queries& queries, std::size_t first, std::span<Result> results) const;
    std::string header() const { return format.header(); }
    std::string row(std::size_t i, const Result& result, bool json) const;
};

struct SphereAnswers {
    using Result = std::vector<TriangleId>;
    // One result may be as large as the model, so the memory is checked after each.
    static constexpr std::size_t kGroup = 1;

    std::vector<Sphere> spheres;

    std::size_t size() const { return spheres.size(); }
    QueryCost answer(const Queries& queries, std::size_t first, std::span<Result> results) const;
    static std::string header() { return "query,count,triangles\n"; }
    static std::string row(std::size_t i, const Result& touched, bool json);
};

}  // namespace cleave
