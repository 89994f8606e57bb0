#include "scene/exports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/stopwatch.hpp"
#include "export/obj_files.hpp"
#include "export/svg.hpp"
#include "export/tree_files.hpp"
#include "scene/cameras.hpp"
#include "scene/pictures/cell_sketch.hpp"
#include "scene/pictures/colouring.hpp"
#include "scene/pictures/model_layer.hpp"
#include "scene/pictures/panes.hpp"
#include "scene/view_file.hpp"

namespace cleave {
namespace {

void check_output(const std::filesystem::path& path, std::span<const std::string_view> known, const Model& model) {
    if (const auto cause = unknown_extension(path, known)) throw Error(*cause);
    refuse_to_overwrite(path, model.source);
}

std::vector<Segment> cell_segments(const Shared<Tree>& tree, const Settings& settings) {
    CellChoice choice = cell_choice(*tree, settings);
    if (choice.cells == Cells::none) choice.cells = Cells::leaves;
    Progress unwatched;
    const Sketch sketch = sketch_cells(tree, choice, unwatched);
    std::vector<Segment> segments;
    segments.reserve(sketch.lines.size() + sketch.boxes.size() * 12);
    for (const Stroke& line : sketch.lines) segments.push_back({line.from, line.to});
    for (const Stroke& box : sketch.boxes) {
        for (const Segment& edge : box_edges({box.from, box.to})) segments.push_back(edge);
    }
    return segments;
}

template <class AnyTree>
void write_whole_tree(OutputFile& file, const std::filesystem::path& path, const Mesh& mesh, const AnyTree& tree,
                      const Settings& settings) {
    if (extension_of(path) == ".h") return write_tree_header(file, mesh, tree, path.stem().string());
    const std::array topics{Topic::general, settings.tree == TreeKind::octree ? Topic::octree : Topic::bsp};
    write_tree_json(file, mesh, tree, settings_json(settings, topics));
}

}  // namespace

std::optional<std::string> unknown_extension(const std::filesystem::path& path,
                                             std::span<const std::string_view> known) {
    if (std::ranges::find(known, extension_of(path)) != known.end()) return std::nullopt;
    return fmt::format("{}: unknown extension; use {}", printable(path.string()), fmt::join(known, " or "));
}

Order exported_order(const Settings& settings) {
    const bool side_by_side = settings.workspace == Workspace::draw_order && settings.order == Order::depth_buffer;
    const Order order = side_by_side ? settings.right_order : settings.order;
    return order == Order::depth_buffer ? Order::bsp : order;
}

void export_tree(const std::filesystem::path& path, Workbench& bench, const Settings& settings) {
    check_output(path, kTreeExtensions, *bench.model());
    OutputFile file(path);
    const Shared<Tree> tree = bench.tree(settings);
    if (extension_of(path) == ".obj") {
        write_lines_obj(file, tree->mesh().origin, cell_segments(tree, settings));
    } else if (tree->octree() != nullptr) {
        write_whole_tree(file, path, tree->mesh(), *tree->octree(), settings);
    } else {
        write_whole_tree(file, path, tree->mesh(), *tree->bsp(), settings);
    }
    file.commit();
}

OrderSummary export_order(const std::filesystem::path& path, Workbench& bench, const Settings& settings) {
    const Model& model = *bench.model();
    check_output(path, kOrderExtensions, model);
    const OrderSource source = bench.order_source(settings, exported_order(settings)).value();
    const Pane pane = main_pane(model, settings);
    const Camera camera =
        settings.workspace == Workspace::culling ? culling_camera(model, settings, pane.camera.aspect) : pane.camera;

    const Stopwatch watch;
    const DrawList list = draw_list(source.subject(), source.order, camera.viewpoint());
    const OrderSummary summary{index_buffer(list).size(), watch.milliseconds()};

    if (extension_of(path) == ".obj") {
        write_ordered_obj(path, list, model.source);
        return summary;
    }
    ModelLayer layer = ordered_layer(bench, settings, source, share(list));
    Colourer(bench.jobs()).apply(layer, bench, settings);
    const std::vector<glm::vec4> colours = flat_colours(layer);
    const Palette& palette = palette_of(settings.theme);
    OutputFile file(path);
    write_svg(file, list, camera, judging_of(model, settings, pane.size),
              {unit_colour(palette.background_top), unit_colour(palette.background_bottom),
               [&](TriangleId id) { return colours[id]; }});
    file.commit();
    return summary;
}

}  // namespace cleave
