#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cleave {

struct PictureHeader {
    std::string_view extension;  // the usual one for what the bytes really are
    std::uint32_t width;
    std::uint32_t height;
};

// Nothing unless the bytes start as a PNG, JPEG, BMP or TGA file does. No pixel is decoded.
std::optional<PictureHeader> read_picture_header(std::string_view bytes);

}  // namespace cleave
