#pragma once

#include "trees/tree.hpp"

namespace cleave {

// Adapts the library's BSP tree to the Tree interface. Child slot 0 is the front and slot 1 is the back. A node's box
// bounds its whole subtree.
class BspTree final : public Tree {
public:
    static Shared<Tree> build(const Shared<Model>& model, const TreeSettings& settings, Progress& progress);
    BspTree(Shared<Model> model, Shared<Bsp> bsp, const BspStats& stats, double build_ms);

    const Bsp& bsp() const { return *bsp_; }
    const BspStats& stats() const { return stats_; }

    const ConvexPolygons* polygons() const override {
        return bsp_->kept_polygons.empty() ? nullptr : &bsp_->kept_polygons;
    }
    Culled cull(const Frustum& frustum, const CullObserver& observer) const override;
    std::vector<TriangleId> back_to_front(const Viewpoint& viewpoint) const override;

    void write_json_node(TextBuffer& text, NodeId id) const override;
    void write_header(const HeaderWriter& header) const override;
    CompactNodes compact_nodes(const CompactMesh& compact) const override;

    PlaybackLength playback_length() const override { return {summary().nodes, summary().nodes}; }
    std::unique_ptr<const Playback> make_playback() const override;

    std::string_view counted_name() const override { return polygons() != nullptr ? "triangles" : "pieces"; }
    std::string node_name(NodeId node, UpAxis /*up*/) const override {
        return nodes()[node].slot == 0 ? "front" : "back";
    }
    std::string path_text(const NodePath& path) const override;
    std::string finished_text() const override;
    std::string_view order_caveat() const override {
        return stats_.exact ? "" : "Approximate: a limit stopped the tree";
    }

private:
    NodeTable make_nodes() const override;
    Record own_statistics() const override;
    std::string own_stop_text(NodeId id) const override;
    std::string_view budget_advice() const override {
        return "its order is approximate until you raise --budget-mb or cut less";
    }
    std::size_t budget_bytes() const override { return bsp_->settings.budget_bytes; }

    Shared<Bsp> bsp_;
    BspStats stats_;
};

// For code that belongs to the BSP alone. Throws std::bad_cast for another kind of tree.
inline const BspTree& as_bsp(const Tree& tree) { return dynamic_cast<const BspTree&>(tree); }

}  // namespace cleave
