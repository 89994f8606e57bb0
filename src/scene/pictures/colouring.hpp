#pragma once

#include "scene/frame.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// Colours a layer by its order or by the tree's nodes, as the settings say.
class Colourer {
public:
    explicit Colourer(Jobs& jobs);

    // Returns the legend, if the colouring has one and is ready.
    std::optional<Legend> apply(ModelLayer& layer, Workbench& bench, const Settings& settings);

    struct NodeColours {
        Legend legend;
        PlaceColours places;
        std::vector<Colour> triangles;
    };

private:
    Derived<NodeColours, Shared<Tree>, Colouring> by_place_;
    Derived<NodeColours, Shared<Tree>, Colouring, Shared<Pieces>> by_triangle_;
};

// One colour and opacity for each triangle of the layer's surface, for formats that have no textures.
std::vector<glm::vec4> flat_colours(const ModelLayer& layer);

}  // namespace cleave
