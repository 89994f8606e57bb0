#pragma once

#include <optional>
#include <string_view>

#include "cleave/file/byte_source.hpp"

namespace cleave {

// A file's type according to its signature (magic number), regardless of its name.
struct FileType {
    std::string_view description;  // completes the sentence "The file is ..."
    std::string_view extension;    // empty unless it is a model format that cleave reads
    bool is_archive = false;
    bool is_step = false;  // as IFC files are too
};

// Returns nothing if the signature is unknown. Some model formats, such as OBJ, have none.
std::optional<FileType> detect_file_type(const ByteSource& input);

}  // namespace cleave
