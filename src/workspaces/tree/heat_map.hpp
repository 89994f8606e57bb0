#pragma once

#include "frame/legends.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

// The work that the tree does for the ray through each pixel.
struct Costs {
    Camera camera;
    Image image;
    std::vector<Visits> visits;  // for each of the image's pixels
    std::uint32_t top = 1;       // the cost at the end of the colour scale
    ValueRange shown;            // the costs of the pixels that are coloured

    Visits at(glm::dvec2 screen) const;
};

class HeatMap {
public:
    explicit HeatMap(Jobs& jobs);

    // Overlays the heat map on the pane, at low resolution while the camera moves. Rays are clipped to the front of
    // every plane in `bounds`.
    void apply(Pane& pane, Workbench& bench, const Settings& settings, const std::vector<Plane>& bounds);
    // Returns the map from the last apply() call, or null.
    const Shared<Costs>& shown() const { return shown_; }

private:
    using Tracer = Derived<Costs, Shared<PreparedTree>, Camera, glm::ivec2, std::vector<Plane>, bool,
                           std::optional<std::uint32_t>>;
    Tracer coarse_;
    Tracer fine_;
    Shared<Costs> shown_;
};

}  // namespace cleave
