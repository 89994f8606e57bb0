#pragma once

#include <optional>
#include <string_view>

namespace cleave {

// What a file is by its first bytes, whatever its name says.
struct Recognition {
    std::string_view description;  // follows "is"
    std::string_view extension;    // if it is a model that we read
};

std::optional<Recognition> recognise(std::string_view bytes);

}  // namespace cleave
