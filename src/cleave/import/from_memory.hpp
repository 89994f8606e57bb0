#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/load.hpp"

namespace cleave {

// Returns the bytes of a companion file, or nothing if it cannot be found. A companion is a file that the model refers
// to: a material library, a texture or a glTF buffer.
using CompanionFinder = std::function<std::optional<std::string>(std::string_view name)>;

// Like load_model, for a file that is already in memory. The extension of `name` selects the format, and messages use
// `name` as the file name.
LoadedModel read_model(std::string_view name, std::string_view bytes, const CompanionFinder& companions = {},
                       Progress* progress = nullptr);

// The extensions that load_model reads: in lower case, with the dot, sorted.
std::vector<std::string> model_extensions();

}  // namespace cleave
