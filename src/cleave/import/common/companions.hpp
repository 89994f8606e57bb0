#pragma once

#include <filesystem>
#include <vector>

#include "cleave/import/from_memory.hpp"

namespace cleave {

// Finds the files that a model in `folder` refers to. The paths may have been written on another machine, so it copes
// with backslashes, drive letters, missing folders, URL escapes, and a different encoding or letter case. Each file
// that it reads is added to `files_read`. Both `files_read` and `progress`, which may be null, must outlive the finder.
CompanionFinder companions_in(const std::filesystem::path& folder, std::vector<std::filesystem::path>& files_read,
                              const Progress* progress);

}  // namespace cleave
