// Turns loose segments into what a pen would draw.
#pragma once

#include <span>

#include "cleave/support/progress.hpp"
#include "vector/facet.hpp"
#include "vector/vector_picture.hpp"

namespace cleave::vectors {

// A segment and the pen that draws it.
struct PenStroke {
    glm::dvec2 from;
    glm::dvec2 to;
    Colour colour;
    float width;

    bool is_dot() const { return from == to; }
};

struct TracedStroke {
    PenStroke stroke;
    bool hidden;
};

struct SortedStrokes {
    explicit SortedStrokes(std::span<const TracedStroke> strokes) {
        for (const TracedStroke& traced : strokes) (traced.hidden ? hidden : visible).push_back(traced.stroke);
    }

    std::vector<PenStroke> visible;
    std::vector<PenStroke> hidden;
};

// Leaves each stretch of the picture to one stroke: to the one in the earliest set, and within a set to the longest.
void remove_overlaps(std::span<std::vector<PenStroke>* const> sets, Progress& progress);

// Sorts the strokes by pen, and chains those whose ends meet into as few polylines as it can. Where several meet, the
// straightest pair is joined first.
std::vector<VectorStrokes> chain_strokes(std::vector<PenStroke> strokes);

// Removes the points that lie too close to the rest of the line to matter. The ends stay.
Polyline simplified(const Polyline& line);

}  // namespace cleave::vectors
