// A BVH is shown growing one split at a time, level by level.
#include <fmt/format.h>

#include <algorithm>

#include "frame/legends.hpp"
#include "report/number_text.hpp"
#include "trees/bvh/bvh_tree.hpp"

namespace cleave {
namespace {

class BvhPlayback final : public Playback {
public:
    explicit BvhPlayback(const Tree& tree) : tree_(tree) {
        const NodeTable& nodes = tree.nodes();
        for (NodeId id = 0; id < nodes.size(); ++id) {
            if (!nodes[id].is_leaf()) splits_.push_back(id);
        }
        std::ranges::stable_sort(splits_, {}, [&](NodeId id) { return nodes[id].depth; });
    }

    BuildStep after(std::uint32_t step, const Palette& palette) const override {
        const NodeTable& nodes = tree_.nodes();
        std::vector<bool> is_split(nodes.size());
        for (const NodeId id : std::span(splits_).first(step)) is_split[id] = true;
        const NodeId latest = step > 0 ? splits_[step - 1] : kNoNode;

        BuildStep shown{.colours = std::vector(tree_.surface().size(), palette.clay)};
        // The finished tree's scale is used, so that no box changes its colour as the tree grows.
        const ColourScale scale = line_scale(tree_.summary().depth, palette);
        ValueRange depths;
        for (NodeId id = 0; id < nodes.size(); ++id) {
            const Node& node = nodes[id];
            if (is_split[id] || (node.parent != kNoNode && !is_split[node.parent])) continue;
            depths.include(node.depth);
            if (node.parent == latest) {
                shown.cells.box(node.box, palette.selection, 2.5F);
            } else {
                shown.cells.box(node.box, faded(scale.colour(node.depth), 0.7F), 1.2F);
            }
            for (std::uint32_t entry = node.entries.first; !node.is_leaf() && entry < node.entries.end(); ++entry)
                shown.colours[tree_.triangle_at(entry)] = distinct_colour(id);
        }
        shown.legends.push_back(scale.legend("cell depth", depths));
        shown.caption = fmt::format("{} of {}; each colour is a group still to be split", count_text(step),
                                    count_text(splits_.size(), "split"));
        return shown;
    }

private:
    const Tree& tree_;
    std::vector<NodeId> splits_;  // the inner nodes, in the order in which they are shown
};

}  // namespace

PlaybackLength BvhTree::playback_length() const {
    const std::uint32_t splits = summary().nodes / 2;
    return {splits, splits};
}

std::unique_ptr<const Playback> BvhTree::make_playback() const { return std::make_unique<BvhPlayback>(*this); }

}  // namespace cleave
