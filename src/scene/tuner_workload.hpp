// The queries by which the tuner times a tree.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cleave/octree/queries.hpp"
#include "scene/tuner.hpp"

namespace cleave {

class TunerWorkload {
public:
    TunerWorkload(const Mesh& mesh, const TuneRequest& request);

    std::size_t size() const;

    // Each gives the time for all the queries, estimated from an even sample where they are many or slow. The
    // function is called often, and may throw to stop the work.
    double tree_ms(const Octree& tree, const OctreeQueries& queries, const std::function<void()>& heartbeat);
    double brute_force_ms(const std::function<void()>& heartbeat);

private:
    void answer(const auto& queries, std::size_t index);
    void draw(std::span<const glm::uvec3> indices, std::span<const Range> ranges);

    const Mesh& mesh_;
    Workload workload_;
    float radius_;
    // Only the workload's own list is filled.
    std::vector<Ray> rays_;
    std::vector<Sphere> spheres_;
    std::vector<Frustum> frustums_;

    std::vector<TriangleId> touched_;
    std::vector<glm::uvec3> drawn_;
};

}  // namespace cleave
