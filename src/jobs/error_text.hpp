#pragma once

#include <exception>
#include <string>

namespace cleave {

// Returns the error message for an exception, without the "cleave: " prefix.
std::string describe(const std::exception& error);

}  // namespace cleave
