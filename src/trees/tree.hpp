// The interface of a built tree of any kind. Each kind has an adapter, in a subfolder, that wraps the library's tree.
//
// A tree stores a list of triangles from its surface(). These are the mesh's own triangles or, if the tree cuts them,
// their pieces. A position in that list is called an entry, and the entries of a subtree are contiguous.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "cleave/mesh/surface.hpp"
#include "frame/frame.hpp"
#include "report/record.hpp"
#include "trees/node_table.hpp"
#include "trees/playback.hpp"
#include "trees/queries.hpp"
#include "trees/tree_type.hpp"

namespace cleave {

class HeaderWriter;
class TextBuffer;
struct CompactMesh;
struct CompactNodes;

// The statistics that every tree has, available without building its node table.
struct TreeSummary {
    std::uint32_t nodes = 0;
    std::uint32_t depth = 0;
    std::size_t bytes = 0;  // including the data that its queries need
    bool limited = false;   // the memory budget stopped it early
    double build_ms = 0;
};

// The parts of triangles that lie in cells that do not list them.
struct MissedDrawing {
    Sketch patches;
    Legend legend;
};

// A tree is immutable, so threads can share it.
class Tree {
public:
    virtual ~Tree() = default;

    const TreeType& type() const { return type_; }
    const Shared<Model>& model() const { return model_; }
    const Mesh& mesh() const { return model_->mesh; }
    const TreeSummary& summary() const { return summary_; }
    // `prepare_ms` is the time that make_queries() took, which counts as part of the build.
    Record statistics(double prepare_ms = 0) const;

    // Entries

    Surface surface() const { return {mesh(), pieces_}; }
    // The convex polygons that the surface's triangles make up, or null if the tree keeps only triangles.
    virtual const ConvexPolygons* polygons() const { return nullptr; }
    Range entries() const;
    // Maps each entry to a triangle of the surface. Returns null if entry i is simply triangle i.
    const std::vector<TriangleId>* references() const { return references_; }
    TriangleId triangle_at(std::uint32_t entry) const { return references_ != nullptr ? (*references_)[entry] : entry; }
    // Returns the mesh triangles that the entries in `ranges` came from, sorted and unique.
    std::vector<TriangleId> sources(std::span<const Range> ranges) const;

    // Nodes

    // The first call builds the table, which takes time and memory in proportion to the number of nodes.
    const NodeTable& nodes() const;
    // Like NodeTable::follow(), but does not build the table for an empty path.
    NodeId follow(const NodePath& path) const { return path.empty() ? kNoNode : nodes().follow(path); }
    // Returns the node that holds `point`, which lies on the mesh's `triangle`. The default searches all the entries.
    virtual NodeId node_holding(TriangleId triangle, glm::vec3 point) const;

    // Culling, ordering and queries

    virtual Culled cull(const Frustum& frustum, const CullObserver& observer) const = 0;
    // With culling off, no node is tested and every entry is kept.
    Culled kept(const Frustum& frustum, bool culling) const {
        return culling ? cull(frustum, {}) : Culled{{entries()}, 0, summary_.nodes};
    }
    // Lists every triangle of the surface once, farthest first. Only a tree whose type has an order overrides this.
    virtual std::vector<TriangleId> back_to_front(const Viewpoint& viewpoint) const;
    // The tree must outlive the result. By default, queries walk the node table.
    virtual std::unique_ptr<const Queries> make_queries(Progress& progress) const;

    // Export. By default a node is written as a box, with its children and its triangles.

    virtual void write_json_node(TextBuffer& text, NodeId node) const;
    virtual void write_header(const HeaderWriter& header) const;
    // The tree and `compact` must outlive the result.
    virtual CompactNodes compact_nodes(const CompactMesh& compact) const;

    // Drawing. The cells themselves are drawn by the type's CellStyle.

    virtual PlaybackLength playback_length() const = 0;
    // The tree must outlive the result.
    virtual std::unique_ptr<const Playback> make_playback() const = 0;
    // If nodes share triangles, a triangle has no single node colour. The model is then coloured per pixel, by the cell
    // that each point lies in.
    virtual bool colours_by_cell() const { return false; }
    virtual CellColours cell_colours(const std::function<Colour(NodeId)>& colour_of) const;
    // If siblings' boxes may overlap, the children of the selected node are drawn with it, to show by how much.
    virtual bool children_overlap() const { return false; }
    // If some cells lack triangles that pass through them, the picture marks what is missed.
    virtual bool misses_surface() const { return false; }
    virtual MissedDrawing draw_missed_surface(Theme /*theme*/, Progress& /*progress*/) const { return {}; }

    // Text for the user

    // The plural noun for what Node::triangles counts.
    virtual std::string_view counted_name() const { return "triangles"; }
    // Names a node other than the root by its place in its parent, such as "top left front".
    virtual std::string node_name(NodeId node, UpAxis up) const = 0;
    // Formats a node's path briefly. The default lists the slot numbers.
    virtual std::string path_text(const NodePath& path) const;
    // Explains why the node was, or was not, subdivided.
    std::string stop_text(NodeId node) const;
    // What the inspector shows about a node beyond the node table. Every node has the same fields.
    virtual Record node_figures(NodeId /*node*/) const { return {}; }
    // Explains why the tree is no larger, when neither its depth limit nor the budget stopped it.
    virtual std::string finished_text() const = 0;
    // A short note, shown beside a setting's control, about its effect on this tree. It is usually empty.
    virtual std::string setting_note(std::string_view /*setting*/) const { return {}; }
    // These warn that the order is approximate, or that queries can miss hits. They are empty otherwise.
    virtual std::string_view order_caveat() const { return {}; }
    virtual std::string_view query_caveat() const { return {}; }
    // Each warning names the model and says which setting to change.
    std::vector<std::string> warnings() const;

protected:
    // The adapter keeps `pieces` and `references` alive.
    Tree(const TreeType& type, Shared<Model> model, const TreeSummary& summary, const Pieces& pieces,
         const std::vector<TriangleId>* references)
        : type_(type), model_(std::move(model)), summary_(summary), pieces_(pieces), references_(references) {}

    virtual NodeTable make_nodes() const = 0;
    // Returns the statistics of this kind of tree. statistics() appends the memory, the build time and `limited`.
    virtual Record own_statistics() const = 0;
    // Supplies stop_text() for every reason except the depth limit and the budget.
    virtual std::string own_stop_text(NodeId node) const = 0;
    // Returns the advice that follows "the tree stopped at its budget; ".
    virtual std::string_view budget_advice() const = 0;
    virtual std::size_t budget_bytes() const = 0;
    virtual std::optional<std::string> own_warning() const { return std::nullopt; }

private:
    const TreeType& type_;
    Shared<Model> model_;
    TreeSummary summary_;
    const Pieces& pieces_;
    const std::vector<TriangleId>* references_;
    mutable std::once_flag nodes_made_;
    mutable NodeTable nodes_;
};

// A tree that is ready for queries.
struct PreparedTree {
    Shared<Tree> tree;
    Shared<Queries> queries;  // keeps the tree alive
    double prepare_ms = 0;
};

PreparedTree prepare_queries(const Shared<Tree>& tree, Progress& progress);

}  // namespace cleave
