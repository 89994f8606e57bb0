#pragma once

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// The work that the octree does for the ray through each pixel.
struct Costs {
    Shared<PackedTree> packed;
    Camera camera;
    Image image;
    std::vector<Visits> visits;  // for each of the image's pixels
    std::uint32_t top = 1;       // the cost at the end of the colour scale
    Ray costliest;

    Visits at(glm::dvec2 screen) const;
    // The node in which the costliest ray tests most triangles.
    NodeId costliest_node() const;
};

inline std::uint32_t cost_of(Visits visits) { return visits.nodes + visits.triangles; }

class HeatMap {
public:
    explicit HeatMap(Jobs& jobs);

    // Lays the map over the pane: a coarse one while the camera moves. Rays count only in front of all `bounds`.
    void apply(Pane& pane, Workbench& bench, const Settings& settings, const std::vector<Plane>& bounds);
    // The map last laid, or null.
    const Shared<Costs>& shown() const { return shown_; }

private:
    using Tracer = Derived<Costs, Shared<PackedTree>, Camera, glm::ivec2, std::vector<Plane>>;
    Tracer coarse_;
    Tracer fine_;
    Shared<Costs> shown_;
};

}  // namespace cleave
