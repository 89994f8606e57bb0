#include "workspaces/culling/verdict_layers.hpp"

#include <algorithm>

#include "cleave/geometry/frustum.hpp"
#include "workspaces/common/frustum_sketches.hpp"
#include "workspaces/common/model_layer.hpp"
#include "workspaces/common/panes.hpp"

namespace cleave {
namespace {

Sketch sketch_verdicts(const NodeTable& nodes, std::span<const TestedNode> tested, Theme theme) {
    Sketch sketch;
    for (const auto [node, containment] : tested) {
        if (containment != Containment::crossing || nodes[node].is_leaf())
            sketch.boxes.push_back(containment_stroke(nodes[node].box, containment, theme));
    }
    return sketch;
}

// One floor may run under every room, so it is coloured by the cell that each of its points lies in. Only the nodes
// that culling tested get a region, which bounds the work whatever the tree's size.
CellColours colour_verdicts(const NodeTable& nodes, std::vector<TestedNode> tested, Colour kept, Colour culled) {
    std::ranges::sort(tested, {}, &TestedNode::node);
    CellColours places{nodes[0].box};
    std::vector<NodeId> queue{0};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto found = std::ranges::lower_bound(tested, queue[next], {}, &TestedNode::node);
        const bool was_tested = found != tested.end() && found->node == queue[next];
        const Containment containment = was_tested ? found->containment : Containment::outside;
        CellColours::Region region{static_cast<std::uint32_t>(queue.size()), 0,
                                   containment == Containment::outside ? culled : kept};
        if (containment == Containment::crossing) {
            for (const NodeId child : nodes.children(queue[next])) {
                region.child_mask |= 1U << nodes[child].slot;
                queue.push_back(child);
            }
        }
        places.regions.push_back(region);
    }
    return places;
}

}  // namespace

VerdictLayers::VerdictLayers(Pane& pane, ModelLayer whole, const Tree* tree, std::span<const TestedNode> tested,
                             Theme theme)
    : pane_(pane), whole_(std::move(whole)), tree_(tree), tested_(tested), colours_(culling_colours(theme)) {
    whole_.wireframe = false;
    pane_.models.push_back(highlight(whole_, colours_.skipped, DepthUse::tested));
}

ModelLayer VerdictLayers::listed(Shared<std::vector<TriangleId>> list) const {
    ModelLayer layer = whole_;
    layer.ranges = {{0, static_cast<std::uint32_t>(list->size())}};
    layer.list = std::move(list);
    return layer;
}

void VerdictLayers::add_tinted(ModelLayer layer, Colour colour) {
    layer = highlight(std::move(layer), colour, DepthUse::overlay);
    if (by_cell()) {
        layer.paint = Paint::by_cell;
        layer.cell_colours =
            share(colour_verdicts(tree_->nodes(), {tested_.begin(), tested_.end()}, colour, colours_.outside));
    }
    pane_.models.push_back(std::move(layer));
}

void VerdictLayers::add_set(const Shared<BakedSets>& baked, std::span<const std::uint32_t> clusters) {
    Culled set;
    for (const std::uint32_t cluster : clusters) keep_range(set, baked->sets.clusters[cluster].triangles);
    ModelLayer layer = listed(share_part(baked, baked->sets.triangles));
    layer.ranges = std::move(set.ranges);
    add_tinted(std::move(layer), colours_.in_set);
    shows_set_ = true;
}

void VerdictLayers::add_drawn(ModelLayer drawn, const Shared<MeasuredView>& measured) {
    Legend legend{.title = "Triangles", .swatches = {{colours_.seen, measured ? "seen" : "drawn"}}};
    whole_.wireframe = drawn.wireframe;
    add_tinted(std::move(drawn), measured ? colours_.hidden : colours_.seen);
    if (measured) {
        const CulledView& view = measured->view;
        if (!view.outside.empty())
            pane_.models.push_back(
                highlight(listed(share_part(measured, view.outside)), colours_.outside, DepthUse::overlay));
        if (!view.sighting.seen.empty()) add_tinted(listed(share_part(measured, view.sighting.seen)), colours_.seen);
        legend.swatches.push_back({colours_.hidden, "hidden"});
    }
    if (measured || by_cell()) legend.swatches.push_back({colours_.outside, "outside"});
    if (shows_set_) legend.swatches.push_back({colours_.in_set, "rest of the set"});
    legend.swatches.push_back({colours_.skipped, "skipped"});
    pane_.legends.push_back(std::move(legend));
}

void add_tested_cells(Pane& pane, const Tree& tree, std::span<const TestedNode> tested, const Settings& settings) {
    pane.legends.push_back(containment_legend(settings.theme));
    SketchLayer layer{.opacity = 0.6F, .hidden_opacity = 0.1F, .fade = true};
    Sketch cells = sketch_verdicts(tree.nodes(), tested, settings.theme);
    const ScreenScale scale(pane, tree.model()->bounds);
    if (!settings.all_cells) {
        if (thin_boxes(cells.boxes, scale)) pane.legends.push_back(small_cells_legend());
    } else if (cells.boxes.size() > kFewBoxes) {
        Sketch thinned = cells;
        if (thin_boxes(thinned.boxes, scale)) layer.draft = share(std::move(thinned));
    }
    layer.sketch = share(std::move(cells));
    pane.sketches.push_back(std::move(layer));
}

}  // namespace cleave
