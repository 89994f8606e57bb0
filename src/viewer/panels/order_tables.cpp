#include "viewer/panels/order_tables.hpp"

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/ui/charts.hpp"

namespace cleave {
namespace {

constexpr std::size_t kMostTrianglesUnasked = 10000;

SplitterTable::Row try_splitter(const Shared<Model>& model, const BspSettings& settings, Progress& progress) {
    const Tree tree(model, settings, progress);
    return {tree.bsp_stats(), tree.build_ms()};
}

}  // namespace

void orders_table(App& app) {
    Settings& settings = app.settings;
    OrderPicture& picture = app.scene.order;
    // The two on show come first, so that their marks keep up with the camera.
    const bool idle = picture.sides_judged(settings);
    ui::Table table("orders", {{"Order", "Click a row to paint the left picture in that order."},
                               {"Wrong", "The share of the model's pixels that show the wrong surface."},
                               {"Triangles", "How many it paints."},
                               {"Time", "From the eye to a finished index buffer."}});
    for (const Order order : kPaintingOrders) {
        std::array<std::string, 4> cells{std::string(order_title(order)), "…", "", ""};
        const bool shown = order == settings.left_order || order == settings.right_order;
        if (const auto score = idle || shown ? picture.score(settings, order) : picture.last_score(order)) {
            cells = {cells[0], percent_text(wrong_share(*score, settings)), count_text(score->triangles),
                     time_text(score->order_ms)};
        }
        if (table.row(cells, shown, "Click to paint the left picture in this order.")) settings.left_order = order;
    }
    if (ui::room().y > ui::em() * 2) {
        ui::note(settings.opacity < 1
                     ? "Under transparency, a pixel is wrong if any surface was painted over a nearer one."
                     : "The octree's order is exact between cells only: deeper trees and Split improve it.");
    }
}

SplitterTable::SplitterTable(App& app)
    : app_(app), trials_([&]<std::size_t... index>(std::index_sequence<index...>) {
          return std::array{
              (static_cast<void>(index), Trial(app.jobs, "Comparing splitters", Pace::optional, try_splitter))...};
      }(std::make_index_sequence<5>())) {}

void SplitterTable::draw() {
    const Shared<Model>& model = app_.bench.model();
    const std::size_t triangles = model->mesh.triangles.size();
    bool building = triangles <= kMostTrianglesUnasked || asked_for_.lock() == model;
    const bool offer = !building;
    {
        ui::Table table("splitters", {{"Splitter", "Click a row to build the BSP with that splitter."},
                                      {"Cuts", "How often a plane cut a triangle or a piece of one in two."},
                                      {"Depth", "Of the deepest node."},
                                      {"Build", "The time to build the tree."}});
        for (std::size_t i = 0; i < trials_.size(); ++i) {
            BspSettings settings = bsp_settings(app_.settings);
            settings.splitter = static_cast<Splitter>(i);
            std::array<std::string, 4> cells{std::string(name_of(settings.splitter)), offer ? "" : "…", "", ""};
            const Shared<Row> row = building ? trials_[i].current(model, settings) : nullptr;
            // One at a time, or they would slow each other and the times would be wrong.
            building = row != nullptr;
            std::string help = "Click to build the BSP with this splitter.";
            if (row) {
                help.insert(
                    0, count_text(row->stats.triangles, "triangle") + " in " + bytes_text(row->stats.bytes) + ".\n");
                cells = {cells[0], count_text(row->stats.polygons - triangles) + (row->stats.limited ? "+" : ""),
                         count_text(row->stats.depth), time_text(row->build_ms)};
            }
            if (table.row(cells, settings.splitter == app_.settings.bsp.splitter, help)) {
                app_.settings.bsp.splitter = settings.splitter;
            }
        }
    }
    if (offer && ui::button("Compare the splitters", "Builds a BSP with each, in the background.")) asked_for_ = model;
}

}  // namespace cleave
