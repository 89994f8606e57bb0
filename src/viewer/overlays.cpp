#include "viewer/overlays.hpp"
#include "frame/annotations.hpp"
#include "frame/diagram.hpp"
#include "ui/drawing.hpp"
#include "viewer/app.hpp"

namespace cleave {

void draw_overlays(App& app, ui::Rect rect) {
    const Frame& frame = app.shown_frame();
    for (const Pane& pane : frame.panes) {
        if (!pane.holds_diagram) continue;
        const ui::Rect area = pane_area(rect, frame, pane);
        const Palette& palette = palette_of(frame.theme);
        ui::draw(lay_out_diagram(*frame.diagram, area.corner, area.size, ui::text_metrics(), palette).drawing, {0, 0});
    }
    for (const Drawing& drawing : annotations(rect, frame, ui::text_metrics())) ui::draw(drawing, {0, 0});
}

}  // namespace cleave
