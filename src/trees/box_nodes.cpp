#include "trees/box_nodes.hpp"

#include "writers/compact_header.hpp"
#include "writers/tree_json.hpp"

namespace cleave {
namespace {

constexpr std::string_view kBoxNodeType = R"(
typedef struct {
    float min[3], max[3];              /* its box */
    uint32_t first_child, child_count; /* the children follow each other in @_nodes, by slot */
    uint32_t first, count;             /* its own triangles' ids are @_references[first] and on */
    uint8_t child_mask;                /* bit i: it has a child in slot i */
} @_node;
)";

// Adds the fields that follow the box, and ends the node.
void add_box_node_links(TextBuffer& text, const NodeTable& nodes, NodeId id) {
    const Node& node = nodes[id];
    std::uint32_t child_mask = 0;
    for (const NodeId child : nodes.children(id)) child_mask |= 1U << nodes[child].slot;
    text << ',' << (node.is_leaf() ? 0U : nodes.children(id).front()) << ',' << std::uint32_t{node.child_count} << ','
         << node.entries.first << ',' << node.own << ',' << child_mask << '}';
}

}  // namespace

void write_box_node_json(TextBuffer& text, const Tree& tree, NodeId id) {
    const Node& node = tree.nodes()[id];
    (text << R"({"min":[)").point(tree.mesh().origin, node.box.min, ",");
    (text << R"(],"max":[)").point(tree.mesh().origin, node.box.max, ",");
    const std::span<const NodeId> children = tree.nodes().children(id);
    add_json_ids(text << R"(],"children":)", {0, node.child_count}, [&](std::uint32_t i) { return children[i]; });
    add_json_ids(text << R"(,"triangles":)", node.own_entries(),
                 [&](std::uint32_t entry) { return tree.triangle_at(entry); });
    text << '}';
}

void write_box_nodes_header(const HeaderWriter& header, const Tree& tree, std::string_view slots) {
    const NodeTable& nodes = tree.nodes();
    header.geometry(kTreeHeaderVersion, tree.surface(),
                    "\n/* " + std::string(slots) + " */" + std::string(kBoxNodeType), nodes.size());
    header.write("\n");
    header.define("REFERENCE_COUNT", tree.entries().count);
    header.array("uint32_t", "references", "", tree.entries().count,
                 [&](TextBuffer& text, std::uint32_t entry) { text << tree.triangle_at(entry); });
    header.nodes(nodes.size(), [&](TextBuffer& text, NodeId id) {
        add_c_floats(text << '{', nodes[id].box.min);
        add_c_floats(text << ',', nodes[id].box.max);
        add_box_node_links(text, nodes, id);
    });
}

CompactNodes compact_box_nodes(const Tree& tree, const CompactMesh& compact) {
    const NodeTable& nodes = tree.nodes();
    const std::uint32_t entries = tree.entries().count;
    CompactNodes table{
        .comment = "\n",
        .type = {{kInt16, "min[3], max[3]", 6, "its box"},
                 {index_type(nodes.size() - 1), "first_child, child_count", 2,
                  "the children follow each other, by slot"},
                 {index_type(entries), "first, count", 2, "its own triangles' ids are @_references[first] and on"},
                 {unsigned_type(1U << (kSlots - 1)), "child_mask", 1, "bit i: it has a child in slot i"}},
        .count = nodes.size(),
        .defines = {{"DEPTH", tree.summary().depth}}};
    table.row = [&nodes, &compact](TextBuffer& text, NodeId id) {
        add_compact_box(text << '{', compact.grid, nodes[id].box);
        add_box_node_links(text, nodes, id);
    };
    for (std::uint32_t entry = 0; entry < entries; ++entry) table.references.push_back(tree.triangle_at(entry));
    return table;
}

}  // namespace cleave
