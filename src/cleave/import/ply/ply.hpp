// Reads PLY, as text or as binary of either byte order.
#pragma once

#include "cleave/import/common/model_source.hpp"

namespace cleave {

RawModel read_ply(const ModelSource& source);

// `prefix` is the first bytes of the file. Throws Error if the header cannot be parsed.
HeaderCounts ply_header_counts(std::string_view prefix);

}  // namespace cleave
