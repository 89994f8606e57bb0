#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/import/load.hpp"

namespace cleave {

// Gives the bytes of a file that a model names (a material library, a texture), or nothing if there is none.
using CompanionFinder = std::function<std::optional<std::string>(std::string_view name)>;

// load_model for bytes in memory. `name` gives the format by its extension, and stands in messages.
LoadedModel read_model(std::string_view name, std::string_view bytes, const CompanionFinder& companions = {},
                       Progress* progress = nullptr);

// The extensions that load_model reads: in lower case, with the dot, sorted.
std::vector<std::string> model_extensions();

}  // namespace cleave
