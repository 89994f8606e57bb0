// Reads every other format through Assimp, which runs in the reader program if there is one: see
// cleave/import/reader_program.hpp.
#pragma once

#include <string>
#include <vector>

#include "cleave/import/common/model_source.hpp"

namespace cleave {

RawModel read_with_assimp(const ModelSource& source);

// The extensions that the installed Assimp supports, in lower case and with the dot.
std::vector<std::string> assimp_extensions();

}  // namespace cleave
