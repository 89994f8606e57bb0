// Meshes and textures in the form that shaders/model.vert reads.
#pragma once

#include <span>
#include <vector>

#include "cleave/mesh/surface.hpp"
#include "image/image.hpp"
#include "render/gl.hpp"

namespace cleave {

// An array that a shader fetches from.
class TextureBuffer {
public:
    // Throws Error if the driver cannot hold so much.
    template <class T>
    TextureBuffer(const std::vector<T>& values, GLenum format)
        : TextureBuffer(std::as_bytes(std::span(values)), format) {}

    void bind() const { glBindTexture(GL_TEXTURE_BUFFER, texture_.id()); }

private:
    TextureBuffer(std::span<const std::byte> bytes, GLenum format);

    GlObject buffer_{GlKind::buffer};
    GlObject texture_{GlKind::texture};
};

// The vertices that the surface adds: the mesh's own or, if it has pieces, those that cutting made.
TextureBuffer upload_vertices(const Surface& surface);
TextureBuffer upload_triangles(const Surface& surface);
TextureBuffer upload_materials(const Mesh& mesh);

// As layers of one array, scaled to one size, so that one draw call can paint in any order.
GlObject upload_textures(const std::vector<Image>& images);

// A 2D texture, unfiltered.
GlObject upload_image(const Image& image);

}  // namespace cleave
