#pragma once

#include "cleave/octree/inspect.hpp"
#include "trees/tree.hpp"

namespace cleave {

// Adapts the library's octree to the Tree interface. A child's slot is its octant.
class OctreeTree final : public Tree {
public:
    static Shared<Tree> build(const Shared<Model>& model, const TreeSettings& settings, Progress& progress);
    OctreeTree(Shared<Model> model, Shared<Octree> octree, const OctreeStats& stats, double build_ms);

    const Octree& octree() const { return *octree_; }

    NodeId node_holding(TriangleId triangle, glm::vec3 point) const override;
    Culled cull(const Frustum& frustum, const CullObserver& observer) const override;
    std::vector<TriangleId> back_to_front(const Viewpoint& viewpoint) const override;
    std::unique_ptr<const Queries> make_queries(Progress& progress) const override;

    PlaybackLength playback_length() const override;
    std::unique_ptr<const Playback> make_playback() const override;
    bool colours_by_cell() const override { return octree_->settings.straddle != Straddle::enclose; }
    CellColours cell_colours(const std::function<Colour(NodeId)>& colour_of) const override;
    bool misses_surface() const override { return octree_->settings.straddle == Straddle::vertex; }
    MissedDrawing draw_missed_surface(Theme theme, Progress& progress) const override;

    std::string node_name(NodeId node, UpAxis up) const override;
    std::string finished_text() const override;
    std::string setting_note(std::string_view setting) const override;
    std::string_view order_caveat() const override;
    std::string_view query_caveat() const override;

private:
    NodeTable make_nodes() const override;
    Record own_statistics() const override;
    std::string own_stop_text(NodeId id) const override;
    std::string_view budget_advice() const override {
        return "raise --max-triangles, lower --max-depth or raise --budget-mb";
    }
    std::size_t budget_bytes() const override { return octree_->settings.budget_bytes; }
    std::optional<std::string> own_warning() const override;

    Shared<Octree> octree_;
    OctreeStats stats_;
    std::size_t straddled_leaves_;
    Bloat bloat_;
};

}  // namespace cleave
