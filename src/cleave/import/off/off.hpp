// Reads Geomview's OFF in text form, with the keyword prefixes ST, C, N and 4.
#pragma once

#include "cleave/import/common/model_source.hpp"

namespace cleave {

RawModel read_off(const ModelSource& source);

// `prefix` is the first bytes of the file. Throws Error if the header cannot be parsed.
HeaderCounts off_header_counts(std::string_view prefix);

}  // namespace cleave
