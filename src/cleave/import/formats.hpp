// Chooses the reader for a file. formats.cpp holds the table of cleave's own readers; Assimp gets the other formats.
#pragma once

#include <string_view>

#include "cleave/import/common/model_source.hpp"

namespace cleave {

// Reads the file as the format that its extension names. If that yields no triangles and the file's signature says that
// it is something else, it is read as that format with a warning, or refused if it is not a model.
RawModel read_raw_model(const ModelSource& source);

// Throws Error if the header declares more vertices or faces than the limits allow, so that an oversized model is
// refused before gigabytes are read. Other faults, and small files, are left to the reader, whose errors are more
// exact.
void check_header_counts(std::string_view file_name, const ByteSource& input);

}  // namespace cleave
