// The queries by which the tuner measures a tree.
#pragma once

#include <vector>

#include "trees/tree.hpp"
#include "tune/tuner.hpp"

namespace cleave {

class TunerWorkload {
public:
    // Of a long list of queries, it keeps an even sample.
    TunerWorkload(const Shared<Model>& model, const TuneRequest& request, Progress& progress);

    // The number of queries, before any sampling.
    std::size_t size() const { return size_; }
    bool starts_inside() const { return starts_inside_; }

    // These report no progress, but can be cancelled.
    Work tree_work(const PreparedTree& prepared, const Progress& progress) const;
    double brute_force_work() const;
    // These estimate the time for all the queries, within a few milliseconds.
    double tree_ms(const PreparedTree& prepared, const Progress& progress) const;
    double brute_force_ms(const Progress& progress) const;

private:
    std::size_t sample_size() const { return rays_.size() + spheres_.size() + frustums_.size(); }
    Visits answer(const Queries& queries, std::size_t index, std::vector<TriangleId>& touched) const;
    Work culling_work(const Tree& tree, const Progress& progress) const;
    WorkWeights weights_in(const QueryWeights& weights) const;

    const Mesh& mesh_;
    Workload workload_;
    float radius_;
    std::size_t size_ = 0;
    bool starts_inside_;
    // Only the workload's own list is filled.
    std::vector<Ray> rays_;
    std::vector<Sphere> spheres_;
    std::vector<Frustum> frustums_;
};

// Says what Work::total counts, as a sentence for the user.
std::string work_definition(Workload workload);

}  // namespace cleave
