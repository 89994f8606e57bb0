#pragma once

#include <optional>

#include "render/pane_view.hpp"
#include "render/slice.hpp"
#include "render/upload_cache.hpp"

namespace cleave {

// Draws a SketchLayer over the models: its fills, then its lines where they are hidden, then where they are seen.
class SketchRenderer {
public:
    SketchRenderer();

    void draw(const SketchLayer& layer, const PaneView& view, Slice& slice);
    void release_unused();

private:
    static std::string stroke_constants();

    // The lines of one batch of a sketch's strokes. Most sketches are one batch. A larger one is uploaded batch by
    // batch as it is drawn, so that it takes no more memory.
    struct Batch {
        std::size_t first_stroke;
        GlObject ends;
        // The lines are in three groups, which end here: the thin lines of small boxes, the other thin lines, and the
        // wide ones.
        std::uint32_t small_end;
        std::uint32_t thin_end;
        std::uint32_t count;
    };

    const Batch& batch_of(const Shared<Sketch>& sketch, std::size_t first_stroke);
    void draw_fills(const SketchLayer& layer, const PaneView& view, Slice& slice);
    void draw_lines(const Batch& batch, Range lines, bool quads, const SketchLayer& layer, const PaneView& view,
                    float opacity);

    ProgramVariants stroke_programs_{"stroke", stroke_constants()};
    ProgramVariants fill_programs_{"fill"};
    GlObject quad_array_{GlKind::vertex_array};
    GlObject line_array_{GlKind::vertex_array};
    GlObject fill_array_{GlKind::vertex_array};
    UploadCache<GlObject> fills_;
    UploadCache<std::optional<Batch>> batches_;
};

}  // namespace cleave
