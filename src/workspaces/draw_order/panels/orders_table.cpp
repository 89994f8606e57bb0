#include "workspaces/draw_order/panels/orders_table.hpp"

#include "report/number_text.hpp"
#include "ui/charts.hpp"

namespace cleave {

void orders_table(Settings& settings, OrderPicture& picture) {
    // The two displayed orders are scored first, so that their hatching keeps up with the camera.
    const bool idle = picture.sides_judged(settings);
    ui::Table table(
        "orders",
        {{"Order", "Click a row to paint the left picture in that order."},
         {"Wrong",
          "The share of the model's pixels that show the wrong surface, as cleave compare gives it for this view. It is measured on a picture as wide as both panes, of which each shows the middle."},
         {"Drawn", "The number of triangles that this order draws, or of polygons if Max corners keeps them."},
         {"Time", "The time to produce the ordered index buffer for a new camera position."}});
    for (const Order order : painting_orders()) {
        std::array<std::string, 4> cells{std::string(order->title), "…", "", ""};
        const bool shown = order == settings.left_order || order == settings.right_order;
        const auto unmended = [&] {
            return idle || shown ? picture.score(settings, order) : picture.last_score(order);
        };
        if (const auto score = order == settings.left_order ? picture.side_score(settings, 0) : unmended()) {
            cells = {cells[0], percent_text(wrong_share(*score, settings)),
                     count_text(score->polygons.value_or(score->triangles)), time_text(score->order_ms)};
        }
        if (table.row(cells, shown, "Click to paint the left picture in this order.")) settings.left_order = order;
    }
    if (ui::room().y <= ui::em() * 2) return;
    if (settings.opacity < 1)
        return ui::note("Under transparency, a pixel is wrong if any surface was painted over a nearer one.");
    for (const TreeType* type : tree_types()) {
        if (type->order && !type->order->advice.empty()) ui::note(type->order->advice);
    }
}

}  // namespace cleave
