// Searches for the best edits of one patch or one corner. A price is the gain that a triangle must bring to be worth
// it.
#pragma once

#include <algorithm>

#include "mend/evidence.hpp"

namespace cleave {

struct Proposal {
    Edit edit;        // empty if nothing was found
    double gain = 0;  // in sampled pixels

    double gain_per_triangle() const { return gain / std::max(edit.cost(), 1); }
    double profit(double price) const { return gain - price * edit.cost(); }
};

struct PatchProposals {
    Proposal cut;   // the most profitable of those that gain anything, even if it makes a loss
    Proposal flip;  // which costs nothing
};

PatchProposals propose_for_patch(const Evidence& evidence, PatchId patch, bool t_junctions, double price);

// Slides a corner that a cut made, or removes it if the triangles that it frees are worth more than is lost.
Proposal propose_for_corner(const Evidence& evidence, glm::vec3 corner, double price);

// Appraises an edit from more fragments than a search reads, so that a cut that was lucky in the search is found out.
double checked_gain(const Evidence& evidence, const Edit& edit);

}  // namespace cleave
