// Shows the observer what culling made of each triangle and each node.
#pragma once

#include "settings/settings.hpp"
#include "workspaces/culling/culling_colours.hpp"
#include "workspaces/culling/view_meter.hpp"

namespace cleave {

struct TestedNode {
    NodeId node;
    Containment containment;
};

// Adds the whole model to a pane, in the colour of what is skipped. Each call then paints some triangles over it.
class VerdictLayers {
public:
    // The tree may be null if no node was tested. It, the nodes and the pane must outlive this.
    VerdictLayers(Pane& pane, ModelLayer whole, const Tree* tree, std::span<const TestedNode> tested, Theme theme);

    void add_set(const Shared<BakedSets>& baked, std::span<const std::uint32_t> clusters);
    // `drawn` follows the camera in every frame. The measurement, which may be older or null, is painted over it. This
    // comes last, and adds the legend.
    void add_drawn(ModelLayer drawn, const Shared<MeasuredView>& measured);

private:
    bool by_cell() const { return !tested_.empty() && tree_->colours_by_cell(); }
    ModelLayer listed(Shared<std::vector<TriangleId>> list) const;
    void add_tinted(ModelLayer layer, Colour colour);

    Pane& pane_;
    ModelLayer whole_;
    const Tree* tree_;
    std::span<const TestedNode> tested_;
    CullingColours colours_;
    bool shows_set_ = false;
};

// Outlines the nodes at which the traversal ended.
void add_tested_cells(Pane& pane, const Tree& tree, std::span<const TestedNode> tested, const Settings& settings);

}  // namespace cleave
