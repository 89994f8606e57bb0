// Tries octree settings on a model and recommends one.
#pragma once

#include <string>
#include <vector>

#include "cleave/octree/octree.hpp"

namespace cleave {

enum class Workload : std::uint8_t { rays, spheres, culling };

struct TuneRequest {
    OctreeSettings base;  // all but max_triangles and max_depth stay as they are here
    Workload workload = Workload::rays;
    // The user's own queries, in the mesh's space. Where the workload's list is empty, some are generated.
    std::vector<Ray> rays;
    std::vector<Sphere> spheres;
    float radius = 0;  // above 0, each ray is a flying sphere
};

struct Trial {
    std::uint32_t max_triangles = 0;
    std::uint32_t max_depth = 0;
    std::size_t bytes = 0;
    double build_ms = 0;
    double query_ms = 0;   // for all the queries
    bool limited = false;  // the budget stopped this tree
    bool pareto = false;   // no other trial is both smaller and faster
};

struct Tuning {
    std::vector<Trial> trials;
    std::size_t best = 0;  // into trials
    std::string reason;    // one plain sentence
    std::size_t queries = 0;
    double brute_force_ms = 0;  // for all the queries, estimated from some
};

// Sweeps leaf sizes, deepening each tree for as long as that pays; the request's own setting is among the trials.
// Under Workload::culling, a trial's time includes copying each kept triangle, which stands for drawing it.
// Throws Error for a mesh with no triangles.
Tuning tune(const Mesh& mesh, const TuneRequest& request, Progress* progress = nullptr);

// From the trials, of which there must be some, sets their `pareto` marks, `best` and `reason`. The best is the
// smallest tree that is nearly as fast as any.
void recommend(Tuning& tuning);

}  // namespace cleave
