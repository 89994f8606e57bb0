#pragma once

#include <filesystem>

#include "cleave/import/from_memory.hpp"

namespace cleave {

// Finds the files that a model in `folder` names, though the names were written on another machine: with backslashes,
// drive letters, folders that are gone, URL escapes, another encoding or another letter case.
CompanionFinder companions_in(const std::filesystem::path& folder);

}  // namespace cleave
