#include "workspaces/common/colouring.hpp"

#include <algorithm>

#include "frame/legends.hpp"

namespace cleave {
namespace {

Legend distinct_colours_legend(std::string meaning) {
    return {.swatches = {{distinct_colour(1), ""}, {distinct_colour(2), ""}, {distinct_colour(3), std::move(meaning)}}};
}

std::vector<Colour> colour_objects(const Shared<Model>& model, const Shared<Pieces>& pieces, Progress& /*progress*/) {
    const Mesh& mesh = model->mesh;
    std::vector<Colour> by_object(mesh.objects.size());
    for (std::uint32_t object = 0; object < by_object.size(); ++object) by_object[object] = object_colour(object);
    const Surface drawn = pieces ? Surface(mesh, *pieces) : Surface(mesh);
    std::vector<Colour> colours(drawn.size());
    for (TriangleId id = 0; id < drawn.size(); ++id) colours[id] = by_object[mesh.triangle_objects[drawn.source(id)]];
    return colours;
}

// Maps each node to its colour.
class NodeShader {
public:
    // The legend spans the nodes that `is_shown` accepts.
    NodeShader(const Tree& tree, Colouring colouring, const std::function<bool(const Node&)>& is_shown)
        : tree_(tree), nodes_(tree.nodes()), colouring_(colouring) {
        for (NodeId node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].own == 0) continue;
            largest_ = std::max(largest_, amount(node));
            if (is_shown(nodes_[node])) shown_.include(amount(node));
        }
    }

    NodeShader(const Tree& tree, Colouring colouring, NodeId subtree)
        : NodeShader(tree, colouring, [shown = tree.nodes()[subtree].entries](const Node& node) {
              return node.entries.first >= shown.first && node.entries.first < shown.end();
          }) {}

    bool shows_nothing() const { return shown_.empty(); }

    Colour operator()(NodeId node) const {
        if (colouring_ == Colouring::leaf) return distinct_colour(node);
        return scale().colour(amount(node));
    }

    Legend legend() const {
        if (colouring_ == Colouring::depth) return scale().legend("node depth", shown_);
        if (colouring_ == Colouring::count)
            return scale().legend(std::string(tree_.counted_name()) + " in node", shown_);
        return distinct_colours_legend("one colour per node");
    }

private:
    ColourScale scale() const { return {largest_}; }

    std::uint32_t amount(NodeId node) const {
        return colouring_ == Colouring::depth ? nodes_[node].depth : nodes_[node].own_triangles();
    }

    const Tree& tree_;
    const NodeTable& nodes_;
    Colouring colouring_;
    // The scale is the whole tree's, so that isolating a node changes no colour.
    std::uint32_t largest_ = 0;
    ValueRange shown_;  // of the shown nodes that hold some of the surface
};

Colourer::NodeColours colour_cells(const Shared<Tree>& tree, const Colouring& colouring, const NodeId& subtree,
                                   Progress& /*progress*/) {
    const NodeShader shader(*tree, colouring, subtree);
    return {shader.legend(), tree->cell_colours(std::cref(shader))};
}

Colourer::NodeColours colour_triangles(const Shared<Tree>& tree, const Colouring& colouring, const NodeId& subtree,
                                       const Shared<Pieces>& pieces, Progress& /*progress*/) {
    const NodeShader shader(*tree, colouring, subtree);
    const Surface own = tree->surface();
    const Surface drawn = pieces ? Surface(tree->mesh(), *pieces) : Surface(tree->mesh());
    std::vector<Colour> by_own(own.size());
    for (NodeId node = 0; node < tree->nodes().size(); ++node) {
        const Range range = tree->nodes()[node].own_entries();
        const Colour colour = shader(node);
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) by_own[tree->triangle_at(entry)] = colour;
    }
    if (own == drawn) return {shader.legend(), {}, std::move(by_own)};

    // What is drawn was cut by another tree, or not at all, so each triangle takes the colour of one of its pieces.
    std::vector<Colour> by_source(tree->mesh().triangles.size());
    for (TriangleId id = 0; id < own.size(); ++id) by_source[own.source(id)] = by_own[id];
    std::vector<Colour> by_drawn(drawn.size());
    for (TriangleId id = 0; id < drawn.size(); ++id) by_drawn[id] = by_source[drawn.source(id)];
    return {shader.legend(), {}, std::move(by_drawn)};
}

}  // namespace

std::optional<Legend> legend_of_nodes(const Tree& tree, Colouring colouring,
                                      const std::function<bool(const Node&)>& is_shown) {
    const NodeShader shader(tree, colouring, is_shown);
    return shader.shows_nothing() ? std::nullopt : std::optional(shader.legend());
}

Colourer::Colourer(Jobs& jobs)
    : by_cell_(jobs, "Colouring", Pace::awaited, colour_cells),
      by_triangle_(jobs, "Colouring", Pace::awaited, colour_triangles),
      by_object_(jobs, "Colouring", Pace::awaited, colour_objects) {}

std::optional<Legend> Colourer::apply(ModelLayer& layer, Workbench& bench, const Settings& settings, NodeId subtree) {
    const Colouring colouring = settings.colour;
    if (colouring == Colouring::order) {
        layer.paint = Paint::by_order;
        return Legend{"painted", "first", "last"};
    }
    if (colouring == Colouring::object) {
        layer.triangle_colours = by_object_.current(bench.model(), layer.pieces);
        if (layer.triangle_colours) layer.paint = Paint::by_triangle;
        return distinct_colours_legend("one colour per object");
    }
    const bool by_node = colouring == Colouring::leaf || colouring == Colouring::depth || colouring == Colouring::count;
    const Shared<Tree> tree = by_node ? bench.tree(settings) : nullptr;
    if (!tree) return std::nullopt;

    // If a triangle can span several cells, it is coloured per pixel by the cell that contains that pixel's position.
    const bool shared = tree->colours_by_cell();
    const Shared<NodeColours> colours = shared ? by_cell_.latest(tree, colouring, subtree)
                                               : by_triangle_.current(tree, colouring, subtree, layer.pieces);
    if (!colours) return std::nullopt;
    layer.paint = shared ? Paint::by_cell : Paint::by_triangle;
    layer.cell_colours = share_part(colours, colours->cells);
    layer.triangle_colours = share_part(colours, colours->triangles);
    return colours->legend;
}

}  // namespace cleave
