// Reads binary and ASCII STL, and welds identical vertices. Facet normals are often wrong, so they are ignored.
#pragma once

#include "cleave/import/common/model_source.hpp"

namespace cleave {

RawModel read_stl(const ModelSource& source);

// `prefix` is the first bytes of the file. The counts are zero for a text STL.
HeaderCounts stl_header_counts(std::string_view prefix);

}  // namespace cleave
