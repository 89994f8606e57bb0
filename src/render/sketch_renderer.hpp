#pragma once

#include "render/pane_view.hpp"
#include "render/upload_cache.hpp"

namespace cleave {

// Draws a SketchLayer over the models, with one call for each kind of mark and pass.
class SketchRenderer {
public:
    SketchRenderer();

    void draw(const SketchLayer& layer, const PaneView& view);
    void drop_dead() { buffers_.drop_dead(); }

private:
    struct Buffers {
        GlObject boxes;
        GlObject lines;
        GlObject fills;
    };

    void draw_strokes(const GlObject& buffer, std::size_t count, bool boxes, const SketchLayer& layer);

    Program stroke_program_{"stroke"};
    Program fill_program_{"fill"};
    GlObject stroke_array_{GlKind::vertex_array};
    GlObject fill_array_{GlKind::vertex_array};
    GlObject quad_indices_{GlKind::buffer};
    UploadCache<Buffers> buffers_;
};

}  // namespace cleave
