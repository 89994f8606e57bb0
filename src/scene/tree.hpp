#pragma once

#include <mutex>
#include <span>
#include <variant>

#include "scene/model.hpp"
#include "scene/settings.hpp"

namespace cleave {

// What a tree's nodes do not store. Each list has an entry for every node.
struct Outline {
    std::vector<NodeId> parents;
    std::vector<std::uint32_t> depths;
    std::vector<Box> boxes;  // an octree's cells, or the bounds of a BSP's subtrees
};

// A model's octree or BSP, behind what the two have in common.
class Tree {
public:
    Tree(Shared<Model> model, const OctreeSettings& settings, Progress& progress);
    Tree(Shared<Model> model, const BspSettings& settings, Progress& progress);

    const Shared<Model>& model() const { return model_; }
    const Mesh& mesh() const { return model_->mesh; }
    double build_ms() const { return build_ms_; }

    // Null for the other kind.
    const Octree* octree() const { return std::get_if<Octree>(&tree_); }
    const Bsp* bsp() const { return std::get_if<Bsp>(&tree_); }
    const OctreeStats& octree_stats() const { return std::get<OctreeStats>(stats_); }
    const BspStats& bsp_stats() const { return std::get<BspStats>(stats_); }

    std::uint32_t node_count() const;
    std::uint32_t depth() const;
    std::size_t bytes() const;
    // What to tell the user if the budget stopped it.
    std::optional<std::string> budget_warning() const;

    // Children are numbered by octant, or 0 for the front and 1 for the back.
    unsigned fan_out() const { return octree() != nullptr ? 8 : 2; }
    NodeId child(NodeId node, unsigned number) const;
    bool is_leaf(NodeId node) const;
    Stop stop(NodeId node) const;
    // In and under the node; a BSP counts pieces.
    std::uint32_t triangles(NodeId node) const;

    // A subtree's entries are one range, the node's own first. An entry stands for a triangle of surface().
    Range entries(NodeId node) const;
    Range own_entries(NodeId node) const;
    TriangleId triangle_at(std::uint32_t entry) const {
        return octree() != nullptr ? octree()->references[entry] : entry;
    }
    Surface surface() const;
    // The mesh's triangles behind the entries, each once, ascending.
    std::vector<TriangleId> sources(std::span<const Range> ranges) const;

    Culled cull(const Frustum& frustum, const CullObserver& observer = {}) const;

    // Linear in the nodes on first use.
    const Outline& outline() const;

    // The node that holds a point on one of the mesh's triangles. In a BSP, linear in the pieces.
    NodeId node_holding(TriangleId triangle, glm::vec3 point) const;

    // As far down the path as the tree goes; kNoNode for an empty path.
    NodeId follow(const NodePath& path) const;
    NodePath path_to(NodeId node) const;

private:
    Shared<Model> model_;
    std::variant<Octree, Bsp> tree_;
    std::variant<OctreeStats, BspStats> stats_;
    double build_ms_ = 0;
    mutable std::once_flag outlined_;
    mutable Outline outline_;
};

}  // namespace cleave
