// Uploads the textures that shaders/model.frag and shaders/screen.frag read.
#pragma once

#include <optional>
#include <vector>

#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace cleave {

// Assigns a mesh's materials to the layers of an array texture. Materials with the same pictures share a layer.
struct TextureLayers {
    // Indices into Mesh::textures.
    struct Layer {
        std::optional<std::uint32_t> colour;
        std::optional<std::uint32_t> alpha;

        auto operator<=>(const Layer&) const = default;
    };
    std::vector<Layer> layers;
    std::vector<std::optional<std::uint32_t>> of_material;  // empty beyond the driver's number of layers
};

TextureLayers texture_layers(const Mesh& mesh);

// Scales the pictures to one size and uploads them as an array texture, so that one draw call can draw the triangles in
// any order. `images` has one for each of the mesh's textures.
GlObject upload_textures(const Mesh& mesh, const std::vector<Image>& images);

// Uploads a 2D texture with nearest-neighbour filtering.
GlObject upload_image(const Image& image);

// The widest texture that WebGL 2 promises.
inline constexpr int kRegionsPerRow = 2048;

// Uploads a 2D texture with one texel for each region, row by row.
GlObject upload_regions(const CellColours& cells);

}  // namespace cleave
