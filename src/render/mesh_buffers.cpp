#include "render/mesh_buffers.hpp"

#include <algorithm>
#include <bit>

#include "cleave/support/error.hpp"

namespace cleave {
namespace {

constexpr int kCutEdgesShift = 29;
constexpr int kLargestLayerSide = 2048;
constexpr std::size_t kMostArrayTexels = std::size_t{64} << 20;

struct PackedVertex {
    glm::vec3 position;
    Colour colour;
    glm::vec2 uv;
    std::array<std::uint16_t, 4> normal;  // from -1 at 0 to 1 at 65534
};
static_assert(sizeof(PackedVertex) == 32);

template <class Attributes>
std::vector<PackedVertex> pack_vertices(const std::vector<glm::vec3>& positions, const Attributes& from) {
    std::vector<PackedVertex> packed(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const glm::vec3 colour = from.colours.empty() ? glm::vec3(1) : glm::clamp(from.colours[i], 0.0F, 1.0F);
        const glm::vec<3, std::uint16_t> normal((from.normals.empty() ? glm::vec3(0) : from.normals[i]) * 32767.0F +
                                                32767.5F);
        packed[i] = {positions[i],
                     glm::vec4(colour * 255.0F + 0.5F, 255),
                     from.uvs.empty() ? glm::vec2(0) : from.uvs[i],
                     {normal.x, normal.y, normal.z, 0}};
    }
    return packed;
}

int layer_count(std::size_t textures) {
    return static_cast<int>(std::min<std::size_t>(textures, gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS)));
}

}  // namespace

TextureBuffer::TextureBuffer(std::span<const std::byte> bytes, GLenum format) {
    const std::size_t texel = format == GL_R32UI || format == GL_RGBA8 ? 4 : 16;
    if (bytes.size() / texel > static_cast<std::size_t>(gl_limit(GL_MAX_TEXTURE_BUFFER_SIZE))) {
        throw Error("the model or its tree is too large for this OpenGL driver to draw");
    }
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.id());
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(std::max(bytes.size(), texel)),
                 bytes.empty() ? nullptr : bytes.data(), GL_STATIC_DRAW);
    bind();
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer_.id());
}

TextureBuffer upload_vertices(const Surface& surface) {
    return {surface.pieces() != nullptr ? pack_vertices(surface.pieces()->positions, cut_attributes(surface))
                                        : pack_vertices(surface.mesh().positions, surface.mesh()),
            GL_RGBA32UI};
}

TextureBuffer upload_triangles(const Surface& surface) {
    std::vector<glm::uvec4> packed(surface.size());
    for (TriangleId id = 0; id < packed.size(); ++id) {
        const std::uint32_t cuts = surface.pieces() != nullptr ? surface.pieces()->cut_edges[id] : 0;
        const std::uint32_t material = surface.mesh().triangle_materials[surface.source(id)];
        packed[id] = {surface.triangles()[id], material | cuts << kCutEdgesShift};
    }
    return {packed, GL_RGBA32UI};
}

TextureBuffer upload_materials(const Mesh& mesh) {
    const auto layers = static_cast<std::uint32_t>(layer_count(mesh.textures.size()));
    std::vector<glm::vec4> packed;
    for (const Material& material : mesh.materials) {
        packed.emplace_back(material.colour, material.opacity);
        packed.emplace_back(material.texture.value_or(layers) < layers ? static_cast<float>(*material.texture) : -1.0F);
    }
    return {packed, GL_RGBA32F};
}

GlObject upload_image(const Image& image) {
    GlObject texture(GlKind::texture);
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    return texture;
}

GlObject upload_textures(const std::vector<Image>& images) {
    const int layers = layer_count(images.size());
    int side = 1;
    for (const Image& image : images) side = std::min(std::max({side, image.size.x, image.size.y}), kLargestLayerSide);
    while (static_cast<std::size_t>(side) * side * layers > kMostArrayTexels) side /= 2;

    GlObject array(GlKind::texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array.id());
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, side, side, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

    const auto target = static_cast<GLuint>(gl_limit(GL_DRAW_FRAMEBUFFER_BINDING));
    const GlObject from(GlKind::framebuffer);
    const GlObject to(GlKind::framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.id());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.id());
    for (int layer = 0; layer < layers; ++layer) {
        const GlObject original = upload_image(images[layer]);
        // Shrinking by more than half would skip texels.
        const auto shrink = static_cast<unsigned>(std::min(images[layer].size.x, images[layer].size.y) / side);
        const int level = std::max(static_cast<int>(std::bit_width(shrink)) - 1, 0);
        if (level > 0) glGenerateMipmap(GL_TEXTURE_2D);
        const glm::ivec2 size = images[layer].size >> level;
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, original.id(), level);
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array.id(), 0, layer);
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return array;
}

}  // namespace cleave
