#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <cstring>
#include <glm/ext/vector_uint3_sized.hpp>
#include <memory>
#include <new>

#include "image/image.hpp"

namespace cleave {

std::optional<Image> decode_image(std::string_view bytes) {
    if (bytes.size() > INT_MAX) return std::nullopt;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(bytes.size());
    glm::ivec2 size{0};
    int channels = 0;
    if (stbi_info_from_memory(data, length, &size.x, &size.y, &channels) == 0) return std::nullopt;
    if (size.x > kLargestTextureSide || size.y > kLargestTextureSide) return std::nullopt;

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data, length, &size.x, &size.y, &channels, 4), stbi_image_free);
    if (!decoded || size.x < 1 || size.y < 1) return std::nullopt;
    Image image = Image::filled(size, Colour(0));
    std::memcpy(&image.pixels[0].x, decoded.get(), image.pixels.size() * sizeof(Colour));
    return image;
}

std::string encode_png(const Image& image) {
    const std::vector<glm::u8vec3> opaque(image.pixels.begin(), image.pixels.end());
    std::string encoded;
    const auto append = [](void* to, void* bytes, int count) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &encoded, image.size.x, image.size.y, 3, opaque.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return encoded;
}

}  // namespace cleave
