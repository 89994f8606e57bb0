#pragma once

#include "trees/baked_sets.hpp"
#include "writers/tree_header.hpp"

namespace cleave {

void write_sets_header(const HeaderWriter& header, const Mesh& mesh, const BakedSets& baked);

}  // namespace cleave
