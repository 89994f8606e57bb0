// Pictures in memory, and their file formats. stb does the work, or libgd where stb is not packaged.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/file/limit.hpp"

namespace cleave {

// An sRGB colour with alpha.
using Colour = glm::u8vec4;

// A texture is drawn with at most this many texels along a side.
inline constexpr int kLargestShownSide = 2048;

struct Image {
    glm::ivec2 size{0};
    std::vector<Colour> pixels;  // row by row from the top

    static Image filled(glm::ivec2 size, Colour colour) {
        return {size, std::vector<Colour>(static_cast<std::size_t>(size.x) * size.y, colour)};
    }

    Colour& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
    Colour at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * size.x + x]; }
};

// Decodes a PNG, JPEG, BMP or TGA file, and downsamples any side longer than `largest_side`. Returns nothing if the
// file is damaged or a side exceeds kLargestTextureSide.
std::optional<Image> decode_image(std::string_view bytes, int largest_side = kLargestTextureSide);

enum class Alpha : bool { dropped, kept };

std::string encode_png(const Image& image, Alpha alpha = Alpha::dropped);

}  // namespace cleave
