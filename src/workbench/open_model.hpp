#pragma once

#include "model/model.hpp"

namespace cleave {

// `source` is a file's path or the name of an example. Throws Error, naming it and the cause.
Model open_model(const std::string& source, Progress& progress);
// The same, and fills in Model::levels, which every vantage but the outside one needs.
Model open_surveyed_model(const std::string& source, Progress& progress);

}  // namespace cleave
