// Levels of detail, which stand in for a large model while it moves. Nothing is ever measured on them.
#pragma once

#include "cleave/geometry/traversal.hpp"
#include "model/model.hpp"

namespace cleave {

// The model is cut into patches whose borders are never simplified, so each patch can be drawn at any level without
// opening a crack.
struct Detail {
    struct Level {
        Range triangles;
        float error;  // about how far it lies from the model's surface, in model units
    };
    struct Patch {
        Box box;
        std::vector<Level> levels;  // from the model's own triangles to the coarsest
    };

    std::vector<Patch> patches;
    // The triangles of all the levels. They use the mesh's vertices, and each has a source with the same material.
    Pieces pieces;
};

Detail simplify_model(const Shared<Model>& model, Progress& progress);

}  // namespace cleave
