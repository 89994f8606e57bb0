// Writes a BSP tree's nodes to a JSON file or a C header.
#include <cmath>

#include "trees/bsp/bsp_tree.hpp"
#include "writers/compact_header.hpp"
#include "writers/tree_json.hpp"

namespace cleave {
namespace {

constexpr std::string_view kBspNodeComment = R"(
/* To paint far to near: the child on the other side from the eye, the node's own triangles, the other child.
 * Where a limit stopped the splitting, a leaf has no plane. Sort its triangles for each eye, farthest centroid first.
 */
)";

constexpr std::string_view kBspNodeFields = R"(typedef struct {
    float plane[4];        /* the front is where ax + by + cz + d > 0; all 0 in a leaf with no plane */
    int32_t front, back;   /* into @_nodes, or -1 */
    uint32_t first, count; /* its own triangles are @_triangles[first] and on */
    float min[3], max[3];  /* the box around all that is in it and under it */
)";
constexpr std::string_view kBspPolygonFields =
    "    uint32_t first_polygon, polygon_count; /* its own polygons, in @_polygons */\n";

TextBuffer& add_child(TextBuffer& text, NodeId child, std::string_view none) {
    return child == kNoNode ? text << none : text << child;
}

// A plane in steps, whose normal has the length kFixedUnit.
struct FixedPlane {
    glm::dvec3 normal{0};
    double offset = 0;
};

// Rounding the normal tilts the plane. It is tilted about the middle of its node, so that it moves least there.
FixedPlane fixed_plane(const Bsp& tree, NodeId id, const FixedGrid& grid) {
    if (!tree.nodes[id].has_plane()) return {};
    const Plane& plane = tree.nodes[id].plane;
    const glm::dvec3 normal(plane.normal);
    const glm::dvec3 middle(tree.bounds[id].center());
    const glm::dvec3 pivot = middle - normal * (glm::dot(normal, middle) + plane.offset);
    const glm::dvec3 rounded = glm::round(normal * double{kFixedUnit});
    return {rounded, std::round(-glm::dot(rounded, grid.to_steps(pivot)))};
}

Range own_compact_triangles(const Bsp& tree, NodeId id, const CompactMesh& compact) {
    const BspNode& node = tree.nodes[id];
    return compact.polygons.empty() ? Range{node.pieces.first, node.own} : compact.fans_of(own_polygons(tree, id));
}

// The tree as a reader of the compact header has it, in enough detail to order its triangles.
Bsp rounded_tree(const Bsp& tree, const CompactMesh& compact) {
    const FixedGrid& grid = compact.grid;
    Bsp rounded{
        .nodes = tree.nodes, .pieces = {.triangles = compact.rounded.triangles}, .kept_polygons = compact.polygons};
    auto end = static_cast<std::uint32_t>(compact.sources.size());
    for (auto id = static_cast<NodeId>(tree.nodes.size()); id-- > 0;) {
        BspNode& node = rounded.nodes[id];
        const auto [normal, offset] = fixed_plane(tree, id, grid);
        node.plane = {normal / double{kFixedUnit},
                      static_cast<float>((offset * grid.step - glm::dot(normal, grid.origin)) / kFixedUnit)};
        node.own = own_compact_triangles(tree, id, compact).count;
        end -= node.own;
        node.pieces = {end, node.own};
        for (const NodeId child : {node.front, node.back}) {
            if (child != kNoNode) node.pieces.count += rounded.nodes[child].pieces.count;
        }
    }
    return rounded;
}

}  // namespace

void BspTree::write_json_node(TextBuffer& text, NodeId id) const {
    const BspNode& node = bsp_->nodes[id];
    if (node.has_plane()) {
        (text << R"({"plane":[)").plane(mesh().origin, node.plane, ",") << ']';
    } else {
        text << R"({"plane":null)";
    }
    add_child(text << R"(,"front":)", node.front, "null");
    add_child(text << R"(,"back":)", node.back, "null");
    add_json_ids(text << R"(,"triangles":)", {node.pieces.first, node.own}, std::identity());
    if (polygons() != nullptr) add_json_ids(text << R"(,"polygons":)", own_polygons(*bsp_, id), std::identity());
    text << '}';
}

void BspTree::write_header(const HeaderWriter& header) const {
    const std::string node_type = fmt::format("{}{}{}}} @_node;\n", kBspNodeComment, kBspNodeFields,
                                              polygons() != nullptr ? kBspPolygonFields : "");
    header.geometry(kTreeHeaderVersion, surface(), node_type, bsp_->nodes.size());
    header.polygons(bsp_->kept_polygons);
    header.nodes(bsp_->nodes.size(), [&](TextBuffer& text, NodeId id) {
        const BspNode& node = bsp_->nodes[id];
        add_c_floats(text << '{', glm::vec4(node.plane.normal, node.plane.offset));
        add_child(text << ',', node.front, "-1");
        add_child(text << ',', node.back, "-1");
        text << ',' << node.pieces.first << ',' << node.own;
        const Box box = bsp_->bounds[id].empty() ? Box{glm::vec3(0), glm::vec3(0)} : bsp_->bounds[id];
        add_c_floats(text << ',', box.min);
        add_c_floats(text << ',', box.max);
        const Range own = own_polygons(*bsp_, id);
        if (polygons() != nullptr) text << ',' << own.first << ',' << own.count;
        text << '}';
    });
}

CompactNodes BspTree::compact_nodes(const CompactMesh& compact) const {
    CompactNodes table{
        .comment = kBspNodeComment,
        .type = {{kInt32, "offset", 1, "the front is where dot(normal, point) + offset > 0"},
                 {kInt16, "normal[3]", 3, "of length $_UNIT; 0 in a leaf with no plane"},
                 {kInt16, "min[3], max[3]", 6, "the box around all that is in it and under it"},
                 {index_type(stats_.nodes - 1), "front, back", 2, "into @_nodes, or 0 for none"},
                 {index_type(compact.sources.size()), "first, count", 2, "its own triangles, in @_triangles"}},
        .count = stats_.nodes,
        .defines = {{"DEPTH", stats_.depth}, {"IS_EXACT", stats_.exact ? 1 : 0}}};
    if (polygons() != nullptr) {
        table.type.push_back({index_type(compact.polygons.size()), "first_polygon, polygon_count", 2,
                              "its own polygons, in @_polygons"});
    }
    table.row = [this, &compact](TextBuffer& text, NodeId id) {
        const auto [normal, offset] = fixed_plane(*bsp_, id, compact.grid);
        text << '{' << fmt::format_int(std::llround(offset)).c_str() << ',';
        add_c_integers(text, {std::llround(normal.x), std::llround(normal.y), std::llround(normal.z)});
        add_compact_box(text << ',', compact.grid, bsp_->bounds[id]);
        add_child(text << ',', bsp_->nodes[id].front, "0");
        add_child(text << ',', bsp_->nodes[id].back, "0");
        const Range triangles = own_compact_triangles(*bsp_, id, compact);
        text << ',' << triangles.first << ',' << triangles.count;
        const Range own = own_polygons(*bsp_, id);
        if (polygons() != nullptr) text << ',' << own.first << ',' << own.count;
        text << '}';
    };
    table.order = [&compact, rounded = share(rounded_tree(*bsp_, compact))](const Viewpoint& viewpoint) {
        DrawList list{Surface(compact.rounded)};
        cleave::back_to_front(compact.rounded, *rounded, viewpoint, list.triangles);
        return list;
    };
    return table;
}

}  // namespace cleave
