#include "trees/tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <stdexcept>

#include "cleave/support/stopwatch.hpp"
#include "cleave/text/printable.hpp"
#include "trees/box_nodes.hpp"
#include "trees/table_queries.hpp"
#include "writers/compact_header.hpp"

namespace cleave {

Record Tree::statistics(double prepare_ms) const {
    Record record = own_statistics();
    record.push_back({"bytes", Figure::bytes(summary_.bytes), "Memory",
                      "The tree with all that its queries need, apart from the model."});
    record.push_back({"build_ms", Figure::time(summary_.build_ms + prepare_ms)});
    record.push_back({"limited", Figure::flag(summary_.limited)});
    return record;
}

Range Tree::entries() const {
    return {0, references_ != nullptr ? static_cast<std::uint32_t>(references_->size()) : surface().size()};
}

std::vector<TriangleId> Tree::sources(std::span<const Range> ranges) const {
    std::vector<TriangleId> ids;
    for (const Range range : ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) ids.push_back(triangle_at(entry));
    }
    return distinct_sources(surface(), ids);
}

const NodeTable& Tree::nodes() const {
    std::call_once(nodes_made_, [&] {
        nodes_ = make_nodes();
        assert(nodes_.size() == summary_.nodes);
    });
    return nodes_;
}

NodeId Tree::node_holding(TriangleId triangle, glm::vec3 point) const {
    // Find the piece of the triangle that contains the point: the one whose smallest barycentric coordinate is largest.
    const Surface listed = surface();
    std::uint32_t found = 0;
    float deepest_inside = -kInfinity;
    for (std::uint32_t entry = 0; entry < entries().count; ++entry) {
        if (listed.source(triangle_at(entry)) != triangle) continue;
        const Triangle corners = listed.corners(triangle_at(entry));
        const glm::vec3 weights = barycentric(corners, point);
        const float inside = area(corners) > 0 ? std::min({weights.x, weights.y, weights.z}) : -1;
        if (inside > deepest_inside) found = entry;
        deepest_inside = std::max(deepest_inside, inside);
    }
    // Descend to the node that owns that entry.
    const auto has_entry = [found](Range range) { return found >= range.first && found < range.end(); };
    const NodeTable& table = nodes();
    NodeId node = 0;
    while (!has_entry(table[node].own_entries())) {
        const std::span<const NodeId> children = table.children(node);
        const auto child = std::ranges::find_if(children, [&](NodeId id) { return has_entry(table[id].entries); });
        assert(child != children.end());
        node = *child;
    }
    return node;
}

std::vector<TriangleId> Tree::back_to_front(const Viewpoint& /*viewpoint*/) const {
    throw std::logic_error(fmt::format("the {} gives no order", type_.noun));
}

std::unique_ptr<const Queries> Tree::make_queries(Progress& /*progress*/) const {
    return std::make_unique<TableQueries>(*this);
}

void Tree::write_json_node(TextBuffer& text, NodeId node) const { write_box_node_json(text, *this, node); }
void Tree::write_header(const HeaderWriter& header) const { write_box_nodes_header(header, *this, type_.slots); }
CompactNodes Tree::compact_nodes(const CompactMesh& compact) const { return compact_box_nodes(*this, compact); }

CellColours Tree::cell_colours(const std::function<Colour(NodeId)>& /*colour_of*/) const {
    throw std::logic_error(fmt::format("the {} colours by triangle", type_.noun));
}

std::string Tree::path_text(const NodePath& path) const {
    std::string text = "root";
    for (std::size_t i = 1; i < path.size(); ++i) text += fmt::format(" › {}", path[i]);
    return text;
}

std::string Tree::stop_text(NodeId node) const {
    const Stop stop = nodes()[node].stop;
    if (stop == Stop::depth) return "Over the limit, but max depth keeps it from being subdivided.";
    if (stop == Stop::budget) return "Over the limit, but its children would not have fitted the memory budget.";
    return own_stop_text(node);
}

std::vector<std::string> Tree::warnings() const {
    std::vector<std::string> found;
    if (summary_.limited) {
        found.push_back(fmt::format("the {} stopped at its budget of {} MB; {}", type_.noun, budget_bytes() >> 20,
                                    budget_advice()));
    }
    if (std::optional<std::string> own = own_warning()) found.push_back(std::move(*own));
    for (std::string& warning : found) warning.insert(0, printable(model_->source) + ": ");
    return found;
}

PreparedTree prepare_queries(const Shared<Tree>& tree, Progress& progress) {
    const Stopwatch watch;
    const Shared<Queries> queries(tree->make_queries(progress).release(), [tree](const Queries* made) { delete made; });
    return {tree, queries, watch.milliseconds()};
}

}  // namespace cleave
