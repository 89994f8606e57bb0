#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cleave {

struct ImageHeader {
    std::string_view extension;  // the usual extension of the detected format
    std::uint32_t width;
    std::uint32_t height;
};

// Parses the header of a PNG, JPEG, BMP or TGA file without decoding its pixels. Returns nothing for other data.
std::optional<ImageHeader> read_image_header(std::string_view bytes);

}  // namespace cleave
