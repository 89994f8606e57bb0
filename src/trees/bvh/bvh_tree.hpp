#pragma once

#include "cleave/bvh/bvh.hpp"
#include "trees/tree.hpp"

namespace cleave {

// Adapts the library's BVH to the Tree interface. The child in slot 0 is the lower along the split's axis.
class BvhTree final : public Tree {
public:
    static Shared<Tree> build(const Shared<Model>& model, const TreeSettings& settings, Progress& progress);
    BvhTree(Shared<Model> model, Shared<Bvh> bvh, const BvhStats& stats, double build_ms);

    Culled cull(const Frustum& frustum, const CullObserver& observer) const override;
    std::unique_ptr<const Queries> make_queries(Progress& progress) const override;

    PlaybackLength playback_length() const override;
    std::unique_ptr<const Playback> make_playback() const override;
    bool children_overlap() const override { return true; }

    std::string node_name(NodeId node, UpAxis up) const override;
    Record node_figures(NodeId id) const override;
    std::string finished_text() const override;

private:
    NodeTable make_nodes() const override;
    Record own_statistics() const override;
    std::string own_stop_text(NodeId id) const override;
    std::string_view budget_advice() const override { return "raise --bvh-max-triangles or --budget-mb"; }
    std::size_t budget_bytes() const override { return bvh_->settings.budget_bytes; }

    Shared<Bvh> bvh_;
    BvhStats stats_;
};

}  // namespace cleave
