#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <glm/ext/vector_uint3_sized.hpp>
#include <memory>
#include <new>

#include "image/image.hpp"
#include "image/shrink.hpp"

namespace cleave {

std::optional<Image> decode_image(std::string_view bytes, int largest_side) {
    if (bytes.size() > INT_MAX) return std::nullopt;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(bytes.size());
    glm::ivec2 size{0};
    int channels = 0;
    if (stbi_info_from_memory(data, length, &size.x, &size.y, &channels) == 0) return std::nullopt;
    if (size.x > kLargestTextureSide || size.y > kLargestTextureSide) return std::nullopt;

    // Decode with the file's own channel count, because stb would make a second copy to convert it.
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data, length, &size.x, &size.y, &channels, 0), stbi_image_free);
    if (!decoded || size.x < 1 || size.y < 1) return std::nullopt;
    const bool grey = channels < 3;
    const bool has_alpha = channels % 2 == 0;
    return copy_shrunk(size, largest_side, [&](int x, int y) {
        const stbi_uc* pixel = decoded.get() + (static_cast<std::size_t>(y) * size.x + x) * channels;
        return Colour(pixel[0], pixel[grey ? 0 : 1], pixel[grey ? 0 : 2], has_alpha ? pixel[channels - 1] : 255);
    });
}

std::string encode_png(const Image& image, Alpha alpha) {
    const bool kept = alpha == Alpha::kept;
    const std::vector<glm::u8vec3> opaque(kept ? image.pixels.end() : image.pixels.begin(), image.pixels.end());
    const void* pixels = kept ? static_cast<const void*>(image.pixels.data()) : opaque.data();
    std::string encoded;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &encoded, image.size.x, image.size.y, kept ? 4 : 3, pixels, 0) == 0) {
        throw std::bad_alloc();
    }
    return encoded;
}

}  // namespace cleave
