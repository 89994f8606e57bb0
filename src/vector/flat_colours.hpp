// A layer's paint without textures or shaders.
#pragma once

#include "frame/frame.hpp"

namespace cleave::vectors {

struct ColouredPolygon {
    Polygon polygon;  // in the mesh's space
    Colour colour;    // unlit, with the layer's opacity
};

class FlatColours {
public:
    // The layer must outlive this.
    explicit FlatColours(const ModelLayer& layer) : layer_(layer), tints_(material_colours(*layer.mesh)) {}

    // Divides the triangle at an entry of the layer's list into parts of one colour. Only Paint::by_cell gives several.
    std::vector<ColouredPolygon> coloured_parts(std::uint32_t entry) const;

private:
    glm::vec4 material_colour(TriangleId id) const;

    const ModelLayer& layer_;
    std::vector<glm::vec3> tints_;
};

}  // namespace cleave::vectors
