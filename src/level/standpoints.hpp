// Tells a level from an object, and finds places where a player stands in it. Everything here is found by casting
// seeded rays, so the same model always gives the same answers.
#pragma once

#include <vector>

#include "trees/tree.hpp"

namespace cleave {

// Builds a tree that suits the rays which are cast here.
PreparedTree survey_tree(const Shared<Model>& model, Progress& progress);

// Fills in Model::levels, for both up axes. Unless the model's shape rules a level out, it builds a tree of its own and
// casts some tens of thousands of rays.
Model surveyed(Model model, Progress& progress);

// Returns `count` places on the level's floors, evenly by area, with the eye at the level's eye height. Each has room
// to stand and something to look at, and none is on a roof. The list is empty for an object.
std::vector<Standpoint> standpoints(const PreparedTree& prepared, const Level& level, std::size_t count,
                                    std::uint64_t seed);

// The same for a model that need not have been surveyed. If it may be a level, its survey tree is left in `prepared`.
std::vector<Standpoint> standpoints(const Shared<Model>& model, UpAxis up, std::size_t count, std::uint64_t seed,
                                    PreparedTree& prepared, Progress& progress);

}  // namespace cleave
