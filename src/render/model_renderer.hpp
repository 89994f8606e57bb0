#pragma once

#include <map>

#include "render/mesh_buffers.hpp"
#include "render/pane_view.hpp"
#include "render/upload_cache.hpp"

namespace cleave {

// Draws a ModelLayer, with one multi-draw call a pass.
class ModelRenderer {
public:
    void draw(const ModelLayer& layer, const PaneView& view, const Palette& palette);
    void drop_dead();

private:
    struct SurfaceBuffers {
        TextureBuffer vertices;
        TextureBuffer triangles;
    };

    const Program& program_for(const ModelLayer& layer, bool glass);
    void bind_buffers(const Program& program, const ModelLayer& layer);

    std::map<std::string, Program> programs_;  // by their defines
    GlObject no_attributes_{GlKind::vertex_array};
    UploadCache<SurfaceBuffers> surfaces_;
    UploadCache<TextureBuffer> materials_;
    UploadCache<TextureBuffer> arrays_;
    UploadCache<GlObject> textures_;
};

}  // namespace cleave
