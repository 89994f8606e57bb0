#include "workspaces/common/cell_layers.hpp"

#include <algorithm>

namespace cleave {
namespace {

CellDrawing thin_sketch(const Shared<Sketch>& whole, const ScreenScale& scale, Progress& /*progress*/) {
    CellDrawing drawing{*whole};
    if (thin_boxes(drawing.sketch.boxes, scale)) drawing.legends.push_back(small_cells_legend());
    return drawing;
}

}  // namespace

CellLayers::CellLayers(Jobs& jobs)
    : readable_(jobs, "Drawing the cells", Pace::live, draw_cells),
      all_(jobs, "Drawing the cells", Pace::awaited, draw_cells) {}

std::vector<Legend> CellLayers::add(Pane& pane, SketchLayer layer, const Shared<Tree>& tree, CellChoice choice,
                                    const Settings& settings) {
    const bool many = tree->summary().nodes > kFewBoxes;
    if (!settings.all_cells) all_.forget();
    const Shared<CellDrawing> all = many && settings.all_cells ? all_.latest(tree, choice) : nullptr;
    if (many) choice.scale = ScreenScale(pane, tree->model()->bounds, layer.transform);
    const Shared<CellDrawing> readable = readable_.latest(tree, choice);
    if (!readable) return {};

    const Shared<CellDrawing>& shown = all ? all : readable;
    layer.sketch = share_part(shown, shown->sketch);
    if (all && all->sketch.boxes.size() + all->sketch.lines.size() > kMostBoxes)
        layer.draft = share_part(readable, readable->sketch);
    pane.sketches.push_back(std::move(layer));
    return shown->legends;
}

BoxLayers::BoxLayers(Jobs& jobs) : thinned_(jobs, "Drawing the cells", Pace::live, thin_sketch) {}

void BoxLayers::add(Pane& pane, SketchLayer layer, const Model& model, const Settings& settings) {
    if (layer.sketch->boxes.size() > (settings.all_cells ? kMostBoxes : kFewBoxes)) {
        const Shared<CellDrawing> thinned =
            thinned_.latest(layer.sketch, ScreenScale(pane, model.bounds, layer.transform));
        if (!thinned) return;
        (settings.all_cells ? layer.draft : layer.sketch) = share_part(thinned, thinned->sketch);
        if (!settings.all_cells && std::ranges::count(pane.legends, small_cells_legend()) == 0)
            pane.legends.insert(pane.legends.end(), thinned->legends.begin(), thinned->legends.end());
    } else {
        thinned_.forget();
    }
    pane.sketches.push_back(std::move(layer));
}

}  // namespace cleave
