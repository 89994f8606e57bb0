// Turns a ModelLayer into the vertex and index buffers that shaders/model.vert reads.
#pragma once

#include <vector>

#include "frame/frame.hpp"
#include "render/gl.hpp"

namespace cleave {

// Points attributes 0 to 4 at a buffer that one of the functions below filled.
void use_vertices(const GlObject& buffer);

// The features of a mesh's materials that cost time to draw.
struct MaterialFeatures {
    bool textured = false;
    bool wraps = false;  // other than by repeating
    bool cut_outs = false;
};

MaterialFeatures material_features(const Mesh& mesh);

// A surface's vertices, for indexed drawing. WebGL 2 has no values per triangle, so a vertex carries its triangle's
// material or colour, and is repeated where the triangles around it differ in that.
struct SharedVertices {
    GlObject buffer;
    std::vector<glm::uvec3> triangles;  // the surface's, renumbered; empty if no vertex was repeated
};

// It depends on the layer's mesh and pieces and, if they are used, its triangle colours.
SharedVertices upload_shared_vertices(const ModelLayer& layer);

// A layer's whole list of triangles, in order. Those that light may pass through are listed again after it, so that
// the pass for glass need not go over the others.
struct ListedTriangles {
    std::optional<GlObject> own_vertices;
    GlObject indices;
    std::uint32_t count = 0;
    std::vector<std::uint32_t> glass;  // their positions in the list, ascending
};

ListedTriangles upload_indices(const ModelLayer& layer, const SharedVertices& vertices);

// Gives each triangle three vertices of its own, so that a shader can tell from gl_VertexID which corner it has, and of
// which entry.
ListedTriangles upload_separate_triangles(const ModelLayer& layer);

}  // namespace cleave
