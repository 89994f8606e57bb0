#include "render/textures.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace cleave {
namespace {

constexpr std::size_t kMostArrayTexels = std::size_t{64} << 20;
// A vertex has twelve bits for its layer.
constexpr int kMostLayers = 4095;

GlObject nearest_texture() {
    GlObject texture(GlKind::texture);
    glBindTexture(GL_TEXTURE_2D, texture.id());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    return texture;
}

// Gives `colour` the alpha of another picture, as Material::alpha_texture describes.
Image with_alpha_from(const Image& colour, const Image& alpha) {
    const bool has_alpha = std::ranges::any_of(alpha.pixels, [](Colour pixel) { return pixel.a < 255; });
    Image joined = Image::filled(glm::max(colour.size, alpha.size), Colour(0));
    for (int y = 0; y < joined.size.y; ++y) {
        for (int x = 0; x < joined.size.x; ++x) {
            const auto sample = [&](const Image& image) {
                return image.at(x * image.size.x / joined.size.x, y * image.size.y / joined.size.y);
            };
            const Colour mask = sample(alpha);
            joined.at(x, y) = sample(colour);
            joined.at(x, y).a = has_alpha ? mask.a : static_cast<std::uint8_t>((mask.r + mask.g + mask.b) / 3);
        }
    }
    return joined;
}

// Stretches the image over the attachment of the framebuffer that is bound for drawing.
void blit_image(const Image& image, int side) {
    const GlObject original = upload_image(image);
    // A blit that shrinks by more than half would skip texels, so it starts from a suitable mipmap level.
    const auto shrink = static_cast<unsigned>(std::min(image.size.x, image.size.y) / side);
    const int level = std::max(static_cast<int>(std::bit_width(shrink)) - 1, 0);
    if (level > 0) glGenerateMipmap(GL_TEXTURE_2D);
    const glm::ivec2 size = image.size >> level;
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, original.id(), level);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

}  // namespace

TextureLayers texture_layers(const Mesh& mesh) {
    const auto most = static_cast<std::size_t>(std::min(gl_integer(GL_MAX_ARRAY_TEXTURE_LAYERS), kMostLayers));
    TextureLayers assigned;
    std::map<TextureLayers::Layer, std::uint32_t> numbers;
    for (const Material& material : mesh.materials) {
        const TextureLayers::Layer layer{material.texture, material.alpha_texture};
        if ((layer.colour || layer.alpha) && !numbers.contains(layer) && numbers.size() < most) {
            numbers.emplace(layer, static_cast<std::uint32_t>(assigned.layers.size()));
            assigned.layers.push_back(layer);
        }
        const auto found = numbers.find(layer);
        assigned.of_material.push_back(found != numbers.end() ? std::optional(found->second) : std::nullopt);
    }
    return assigned;
}

GlObject upload_textures(const Mesh& mesh, const std::vector<Image>& images) {
    const std::vector<TextureLayers::Layer> layers = texture_layers(mesh).layers;
    int side = 1;
    for (const Image& image : images) side = std::max({side, image.size.x, image.size.y});
    while (static_cast<std::size_t>(side) * side * layers.size() > kMostArrayTexels) side /= 2;

    GlObject array(GlKind::texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, static_cast<GLsizei>(layers.size()), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    throw_if_gl_failed();

    const auto target = static_cast<GLuint>(gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
    const GlObject from(GlKind::framebuffer);
    const GlObject to(GlKind::framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.id());
    const Image white = Image::filled({1, 1}, Colour(255));
    for (std::size_t i = 0; i < layers.size(); ++i) {
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array.id(), 0, static_cast<GLint>(i));
        const Image& colour = layers[i].colour ? images[*layers[i].colour] : white;
        if (layers[i].alpha) {
            blit_image(with_alpha_from(colour, images[*layers[i].alpha]), side);
        } else {
            blit_image(colour, side);
        }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return array;
}

GlObject upload_image(const Image& image) {
    GlObject texture = nearest_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    return texture;
}

GlObject upload_regions(const CellColours& cells) {
    const auto full_rows = static_cast<GLsizei>(cells.regions.size() / kRegionsPerRow);
    const auto rest = static_cast<GLsizei>(cells.regions.size() % kRegionsPerRow);
    GlObject texture = nearest_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, kRegionsPerRow, full_rows + 1, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                 nullptr);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kRegionsPerRow, full_rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    cells.regions.data());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, full_rows, rest, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    cells.regions.data() + (cells.regions.size() - rest));
    return texture;
}

}  // namespace cleave
