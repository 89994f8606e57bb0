#pragma once

#include <string_view>
#include <vector>

#include "model/model.hpp"

namespace cleave {

enum class ObjectOrder : std::uint8_t {
    file,
    name,       // ignoring case, with "wall2" before "wall10"
    triangles,  // the most first
    size,       // the longest diagonal first
};

// Returns the objects whose names contain every word of `search`, in any letter case.
std::vector<std::uint32_t> find_objects(const Model& model, std::string_view search, ObjectOrder order);

std::vector<Box> object_bounds(const Mesh& mesh);
// Returns the diagonal of each object's bounds.
std::vector<double> object_sizes(const Mesh& mesh);

}  // namespace cleave
