#pragma once

#include "frame/frame.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

// Whether the colouring means the same with any tree and any order.
inline bool shows_model_alone(Colouring colouring) {
    return colouring == Colouring::material || colouring == Colouring::clay || colouring == Colouring::object;
}

inline Colour object_colour(std::uint32_t object) { return distinct_colour(object + 1); }

// Returns the legend of a colouring by node that spans only the nodes shown, or nothing if none is.
std::optional<Legend> legend_of_nodes(const Tree& tree, Colouring colouring,
                                      const std::function<bool(const Node&)>& is_shown);

// Colours a layer by its order, by the model's objects or by the tree's nodes, as the settings say.
class Colourer {
public:
    explicit Colourer(Jobs& jobs);

    // Returns the legend, if the colouring has one and is ready. It spans the values in `subtree`.
    std::optional<Legend> apply(ModelLayer& layer, Workbench& bench, const Settings& settings, NodeId subtree = 0);

    struct NodeColours {
        Legend legend;
        CellColours cells;
        std::vector<Colour> triangles;
    };

private:
    Derived<NodeColours, Shared<Tree>, Colouring, NodeId> by_cell_;
    Derived<NodeColours, Shared<Tree>, Colouring, NodeId, Shared<Pieces>> by_triangle_;
    Derived<std::vector<Colour>, Shared<Model>, Shared<Pieces>> by_object_;
};

}  // namespace cleave
