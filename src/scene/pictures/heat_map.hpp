#pragma once

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// The work that the octree does for the ray through each pixel.
struct Costs {
    Camera camera;
    Image image;
    std::vector<Visits> visits;  // for each of the image's pixels
    std::uint32_t top = 1;       // the cost at the end of the colour scale
    glm::dvec2 costliest{0};     // of the rays that hit; on the screen, from -1 to 1

    Visits at(glm::dvec2 screen) const;
};

inline std::uint32_t cost_of(Visits visits) { return visits.nodes + visits.triangles; }

class HeatMap {
public:
    explicit HeatMap(Jobs& jobs);

    // Lays the map over the pane: a coarse one while the camera moves.
    void apply(Pane& pane, Workbench& bench, const Settings& settings);
    // The map last laid, or null.
    const Shared<Costs>& shown() const { return shown_; }

private:
    using Tracer = Derived<Costs, Shared<PackedTree>, Camera, glm::ivec2, std::optional<Plane>>;
    Tracer coarse_;
    Tracer fine_;
    Shared<Costs> shown_;
};

// The part of the ray that the section leaves in the picture.
Ray sectioned(Ray ray, const std::optional<Plane>& section);

}  // namespace cleave
