#pragma once

#include "render/pane_view.hpp"
#include "render/slice.hpp"
#include "render/upload_cache.hpp"
#include "render/vertices.hpp"

namespace cleave {

// Draws a ModelLayer as indexed triangles.
class ModelRenderer {
public:
    ModelRenderer();

    void draw(const ModelLayer& layer, const PaneView& view, const Palette& palette, Slice& slice);
    void release_unused();

private:
    enum class Pass : std::uint8_t {
        whole,
        solid,   // what light cannot pass through
        glass,   // the rest, blended over that
        hidden,  // what an x-ray shows behind the model
    };

    // Uploads what is new, and binds the vertex and index buffers.
    const ListedTriangles& bind_triangles(const ModelLayer& layer);
    // Sets up the program, its textures and the OpenGL state.
    void begin_pass(Pass pass, const ModelLayer& layer, const PaneView& view, const Palette& palette);
    // WebGL 2 has multi-draw only as an extension, so this makes one call for each range.
    void draw_ranges(const ModelLayer& layer, const std::vector<Range>& ranges, Slice& slice);

    ProgramVariants programs_;
    GlObject array_{GlKind::vertex_array};
    UploadCache<SharedVertices> vertices_;
    UploadCache<ListedTriangles> indexed_;
    UploadCache<ListedTriangles> separate_;
    UploadCache<GlObject> instances_;
    UploadCache<GlObject> textures_;
    UploadCache<GlObject> regions_;
};

}  // namespace cleave
