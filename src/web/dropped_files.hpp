#pragma once

#include <string>
#include <vector>

namespace cleave {

// Files that arrive together, by kind. Materials, textures and buffers are not listed, since a model reads those.
struct DroppedFiles {
    std::vector<std::string> views;
    std::vector<std::string> models;
    std::vector<std::string> sets;
    std::vector<std::string> others;
};

bool is_companion_file(const std::string& name);

// If there is no known model among them, a file of no known kind counts as one, so that reading it says what is wrong.
DroppedFiles sort_dropped_files(const std::vector<std::string>& names);

}  // namespace cleave
