#pragma once

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "image/image.hpp"

namespace cleave {

// Copies a decoder's pixels into an Image, averaging blocks of them so that no side is over `largest_side`. This way
// a large texture is never held twice. `pixel_at(x, y)` gives a Colour.
template <class PixelAt>
Image copy_shrunk(glm::ivec2 size, int largest_side, const PixelAt& pixel_at) {
    Image image = Image::filled(glm::min(size, largest_side), Colour(0));
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 first = glm::ivec2(x, y) * size / image.size;
            const glm::ivec2 end = glm::ivec2(x + 1, y + 1) * size / image.size;
            glm::ivec4 sum(0);
            for (int row = first.y; row < end.y; ++row) {
                for (int column = first.x; column < end.x; ++column) sum += glm::ivec4(pixel_at(column, row));
            }
            const int count = (end.x - first.x) * (end.y - first.y);
            image.at(x, y) = (sum + count / 2) / count;
        }
    }
    return image;
}

}  // namespace cleave
