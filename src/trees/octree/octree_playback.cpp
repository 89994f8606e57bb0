// An octree is shown growing as in a tutorial: the triangles are added one by one, and a cell is subdivided when it
// overflows. Shaking then takes one more step for each level, from the deepest up.
#include <fmt/format.h>

#include <algorithm>

#include "frame/legends.hpp"
#include "report/number_text.hpp"
#include "trees/octree/octree_tree.hpp"

namespace cleave {
namespace {

// In a tree as small as this the occupied cells are tinted, since an empty one shares most of its edges with them.
constexpr NodeId kMostTintedNodes = 64;

// For each node, the step at which its cell gets its first triangle.
std::vector<std::uint32_t> filling_times(const Tree& tree) {
    const NodeTable& nodes = tree.nodes();
    std::vector<std::uint32_t> times(nodes.size(), ~0U);
    const Surface surface = tree.surface();
    for (NodeId node = nodes.size(); node-- > 0;) {
        const Range own = nodes[node].own_entries();
        for (std::uint32_t entry = own.first; entry < own.end(); ++entry) {
            times[node] = std::min(times[node], surface.source(tree.triangle_at(entry)) + 1);
        }
        const NodeId parent = nodes[node].parent;
        if (parent != kNoNode) times[parent] = std::min(times[parent], times[node]);
    }
    return times;
}

class OctreePlayback final : public Playback {
public:
    explicit OctreePlayback(const OctreeTree& tree)
        : tree_(tree), subdivided_(subdivision_times(tree.octree())), filled_(filling_times(tree)) {}

    BuildStep after(std::uint32_t step, const Palette& palette) const override {
        const NodeTable& nodes = tree_.nodes();
        const std::uint32_t triangles = nodes[0].triangles;
        const std::uint32_t added = std::min(step, triangles);
        const std::uint32_t deepest_empty = tree_.summary().depth - (step - added);
        const auto is_subdivided = [&](NodeId node) {
            return node != kNoNode && subdivided_[node] != 0 && subdivided_[node] <= added;
        };

        BuildStep shown{.triangles_added = added, .adds_triangle = step > 0 && step <= triangles};
        // The finished tree's scale is used, so that no cell changes its colour as the tree grows.
        const ColourScale scale = line_scale(tree_.summary().depth, palette);
        ValueRange depths;
        const bool is_small = nodes.size() <= kMostTintedNodes;
        bool any_empty = false;
        const auto add_cell = [&](NodeId node, const Box& cell, std::uint32_t depth) {
            if (node != kNoNode && filled_[node] <= added) {
                shown.cells.box(cell, faded(scale.colour(depth), 0.7F), 1.2F);
                if (is_small) shown.cells.fill(cell, faded(scale.colour(depth), 0.07F));
                depths.include(depth);
            } else if (depth <= deepest_empty) {
                shown.cells.box(cell, faded(palette.faint, is_small ? 0.8F : 0.3F), is_small ? 1.2F : 1);
                any_empty = true;
            }
        };
        if (!is_subdivided(0)) add_cell(0, nodes[0].box, 0);
        for (NodeId node = 0; node < nodes.size(); ++node) {
            for (unsigned octant = 0; is_subdivided(node) && octant < 8; ++octant) {
                const NodeId child = tree_.octree().nodes[node].child(octant);
                if (!is_subdivided(child)) add_cell(child, octant_cell(nodes[node].box, octant), nodes[node].depth + 1);
            }
        }

        if (!depths.empty()) shown.legends.push_back(scale.legend("cell depth", depths));
        if (any_empty) shown.legends.push_back(empty_cell_legend(palette));
        const std::string cells = count_text(shown.cells.boxes.size(), "cell");
        shown.caption = step <= triangles
                            ? fmt::format("{} of {} in {}", count_text(added), count_text(triangles, "triangle"), cells)
                            : fmt::format("Shaken up to depth {}: {} left", deepest_empty + 1, cells);
        return shown;
    }

private:
    const OctreeTree& tree_;
    std::vector<std::uint32_t> subdivided_;  // for each node, the step that subdivides it; 0 if none does
    std::vector<std::uint32_t> filled_;      // for each node, the step that gives it its first triangle
};

}  // namespace

PlaybackLength OctreeTree::playback_length() const {
    const std::uint32_t triangles = octree_->nodes[0].triangles;
    return {triangles + (octree_->settings.shake ? stats_.depth : 0), triangles};
}

std::unique_ptr<const Playback> OctreeTree::make_playback() const { return std::make_unique<OctreePlayback>(*this); }

}  // namespace cleave
