#include "export/exports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "camera/cameras.hpp"
#include "camera/vantage.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/stopwatch.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "settings/view_file.hpp"
#include "vector/vectorise.hpp"
#include "workspaces/common/colouring.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/tree/tree_picture.hpp"
#include "writers/obj_files.hpp"
#include "writers/svg.hpp"
#include "writers/tree_header.hpp"
#include "writers/tree_json.hpp"

namespace cleave {
namespace {

std::vector<Segment> cell_segments(const Shared<Tree>& tree, const Settings& settings) {
    CellChoice choice = cell_choice(*tree, settings);
    if (choice.cells == Cells::none) choice.cells = Cells::leaves;
    // A picture may show only the top of a large tree by default, but a file holds all of it.
    if (!settings.depth_range) choice.depths = {0, tree->summary().depth};
    Progress unwatched;
    const Sketch sketch = draw_cells(tree, choice, unwatched).sketch;
    std::vector<Segment> segments;
    segments.reserve(sketch.lines.size() + sketch.boxes.size() * 12);
    for (const Stroke& line : sketch.lines) segments.push_back({line.from, line.to});
    for (const Stroke& box : sketch.boxes) {
        for (const Segment& edge : box_edges({box.from, box.to})) segments.push_back(edge);
    }
    return segments;
}

}  // namespace

std::optional<std::string> unknown_extension(const std::filesystem::path& path,
                                             std::span<const std::string_view> known) {
    if (std::ranges::find(known, extension_of(path)) != known.end()) return std::nullopt;
    return fmt::format("{}: unknown extension; use {}", printable(path.string()), fmt::join(known, " or "));
}

void check_output(const std::filesystem::path& path, std::span<const std::string_view> known, const Model& model) {
    if (const auto cause = unknown_extension(path, known)) throw Error(*cause);
    refuse_to_overwrite(path, model.files);
}

Order exported_order(const Settings& settings) {
    const bool side_by_side = settings.workspace == Workspace::draw_order && settings.order == depth_buffer_order();
    const Order order = side_by_side ? settings.right_order : settings.order;
    return order == depth_buffer_order() ? exact_order() : order;
}

void export_tree(const std::filesystem::path& path, Workbench& bench, const Settings& settings) {
    check_output(path, kTreeExtensions, *bench.model());
    if (extension_of(path) == ".h") {
        return write_header_with_textures(
            path, bench.model()->mesh, [&](const HeaderWriter& header) { bench.tree(settings)->write_header(header); });
    }
    OutputFile file(path);
    const Shared<Tree> tree = bench.tree(settings);
    if (extension_of(path) == ".obj") {
        write_lines_obj(file, tree->mesh().origin, cell_segments(tree, settings));
    } else {
        write_tree_json(
            file, tree->surface(), tree->type().name, tree_settings_json(settings), tree->summary().nodes,
            [&](TextBuffer& text, NodeId node) { tree->write_json_node(text, node); }, tree->polygons());
    }
    file.commit();
}

OrderSummary export_order(const std::filesystem::path& path, Workbench& bench, const Settings& settings) {
    const Model& model = *bench.model();
    check_output(path, kOrderExtensions, model);
    const OrderSource source = bench.order_source(settings, exported_order(settings)).value();
    const Camera camera = command_camera(model, settings);

    const Stopwatch watch;
    // A renderer needs the index buffer, so building it is part of the time measured.
    const DrawList list = source(camera);
    const OrderSummary summary{index_buffer(list).size(), watch.milliseconds(),
                               list.polygons != nullptr ? list.polygons->size() : 0};

    if (extension_of(path) == ".obj") {
        write_ordered_obj(path, list, model.files);
        return summary;
    }
    ModelLayer layer = ordered_layer(bench, settings, source, share(list));
    Colourer(bench.jobs()).apply(layer, bench, settings);
    layer.wireframe = false;
    layer.cut_edges = false;
    const Pane pane{
        .size = settings.size, .camera = camera, .section = section_plane(model, settings), .models = {layer}};
    OutputFile file(path);
    write_svg(file, vectorise({settings.size, settings.theme, {pane}}), {settings.size});
    file.commit();
    return summary;
}

}  // namespace cleave
