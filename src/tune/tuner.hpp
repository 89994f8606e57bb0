// Races kinds of tree and their settings on one model, and recommends one.
#pragma once

#include <string>
#include <vector>

#include "trees/tree_type.hpp"

namespace cleave {

enum class Workload : std::uint8_t { rays, spheres, culling };

struct TuneRequest {
    std::vector<const TreeType*> types{&default_tree_type()};
    TreeSettings base;  // the settings that are not swept keep these values
    Workload workload = Workload::rays;
    UpAxis up = UpAxis::y;  // tells a level's floors from its walls
    // The user's own queries, in the mesh's space. If the workload's list is empty, queries are generated.
    std::vector<Ray> rays;
    std::vector<Sphere> spheres;
    float radius = 0;  // if positive, a sphere of this radius is swept along each ray
    std::vector<Frustum> views;
    bool views_inside = false;  // those were generated inside a level
};

// What an average query does. Trees are ranked by this count, since the clock gives another order in every run.
struct Work {
    double nodes = 0;
    double triangles = 0;   // tested or, in culling, submitted; a triangle counts once for each cell that lists it
    double total = 0;       // all the counts together, each with its weight
    double draw_calls = 0;  // in culling
};

struct Trial {
    const TreeType* type = &default_tree_type();
    SizeLimits limits;
    std::uint32_t depth = 0;  // that the tree reached
    std::size_t bytes = 0;
    Work work;
    double build_ms = 0;
    double query_ms = 0;   // for all the queries, estimated from a sample
    bool limited = false;  // the budget stopped this tree
    bool pareto = false;   // no other trial is both smaller and does less work

    // Returns `base` with this trial's limits.
    TreeSettings applied_to(TreeSettings base) const {
        type->tune_axes.set(base, limits);
        return base;
    }
};

struct Tuning {
    Workload workload = Workload::rays;
    std::vector<Trial> trials;
    std::size_t best = 0;  // into trials
    std::string reason;    // the verdict, as one plain sentence
    std::size_t queries = 0;
    bool inside = false;          // the queries were generated inside a level
    double brute_force_ms = 0;    // for all the queries, estimated from a sample; 0 for culling
    double brute_force_work = 0;  // every triangle, and no node
    std::vector<std::string> warnings;
};

// For each kind of tree, sweeps leaf sizes, and deepens the tree for as long as that pays. The request's own settings
// are among the trials. Throws Error for a mesh with no triangles.
Tuning tune(const Shared<Model>& model, const TuneRequest& request, Progress* progress = nullptr);

}  // namespace cleave
