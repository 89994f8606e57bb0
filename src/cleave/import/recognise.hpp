#pragma once

#include <optional>
#include <string_view>

#include "cleave/import/byte_source.hpp"

namespace cleave {

// What a file is by its first bytes, whatever its name says.
struct Recognition {
    std::string_view description;  // follows "is"
    std::string_view extension;    // if it is a model that we read
    bool is_archive = false;
};

std::optional<Recognition> recognise(const ByteSource& input);

}  // namespace cleave
