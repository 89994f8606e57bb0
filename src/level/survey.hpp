// The steps by which a model is measured as a level.
#pragma once

#include "level/probe.hpp"

namespace cleave {

// Judges by areas alone, so that no tree is built for a model that plainly has nowhere to stand.
bool may_be_level(const Floors& floors);

// Describes the model as an object, from its bounds.
Level object_level(const Model& model, UpAxis up);

// Call it only if may_be_level().
Level survey_level(const PreparedTree& prepared, const Floors& floors, UpAxis up);

}  // namespace cleave
