#include "trees/bsp/bsp_playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/number_text.hpp"
#include "trees/bsp/bsp_tree.hpp"
#include "trees/bsp/plane_cells.hpp"

namespace cleave {
namespace {

class BspPlayback final : public Playback {
public:
    explicit BspPlayback(const BspTree& tree) : tree_(tree), creation_steps_(creation_steps(tree.nodes())) {}

    BuildStep after(std::uint32_t step, const Palette& palette) const override {
        // More outlines than this hide the model.
        constexpr std::uint32_t kMostPlanesKept = 127;
        const NodeTable& nodes = tree_.nodes();
        BuildStep shown{.colours = std::vector(tree_.surface().size(), palette.clay)};
        for (NodeId id = 0; id < nodes.size(); ++id) {
            const Node& node = nodes[id];
            const std::uint32_t created = creation_steps_[id];
            if (created == step) {
                draw_marked_plane(shown.cells, tree_, id, palette);
            } else if (created < step && created <= kMostPlanesKept) {
                shown.cells.outline(plane_in_cell(tree_, id), faded(palette.faint, 0.7F), 1.1F);
            } else if (created > step && (node.parent == kNoNode || creation_steps_[node.parent] <= step)) {
                std::fill_n(shown.colours.begin() + node.entries.first, node.entries.count, distinct_colour(id));
            }
        }
        // A leaf that a limit stopped has no plane, so such a tree's steps are called nodes.
        const std::string_view step_name = tree_.stats().exact ? "plane" : "node";
        shown.caption = fmt::format("{} of {}; each colour is a part still to be split", count_text(step),
                                    count_text(nodes.size(), step_name));
        return shown;
    }

private:
    const BspTree& tree_;
    std::vector<std::uint32_t> creation_steps_;  // for each node, the step that creates it
};

}  // namespace

std::vector<std::uint32_t> creation_steps(const NodeTable& nodes) {
    std::vector<NodeId> order(nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](NodeId node) { return nodes[node].depth; });
    std::vector<std::uint32_t> steps(nodes.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) steps[order[i]] = i + 1;
    return steps;
}

std::unique_ptr<const Playback> BspTree::make_playback() const { return std::make_unique<BspPlayback>(*this); }

}  // namespace cleave
