#include "trees/histograms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "report/number_text.hpp"

namespace cleave {

Histograms count_leaves(const Shared<Tree>& tree, Progress& /*progress*/) {
    constexpr std::uint32_t kMostDepthBins = 24;
    Histograms counted{tree};
    const std::uint32_t deepest = tree->summary().depth;
    const std::uint32_t depths_per_bin = deepest / kMostDepthBins + 1;
    for (std::uint32_t depth = 0; depth <= deepest; depth += depths_per_bin) {
        counted.by_depth.push_back({glm::ivec2(depth, std::min(depth + depths_per_bin - 1, deepest))});
    }
    const NodeTable& nodes = tree->nodes();
    std::uint32_t most = 0;
    for (NodeId id = 0; id < nodes.size(); ++id) {
        const Node& node = nodes[id];
        if (!node.is_leaf()) continue;
        const auto bin = static_cast<std::size_t>(std::bit_width(node.triangles));
        while (counted.by_count.size() <= bin) {
            const std::size_t end = std::size_t{1} << counted.by_count.size();
            counted.by_count.push_back({glm::ivec2(end / 2, end - 1)});
        }
        ++counted.by_count[bin].leaves;
        ++counted.by_depth[node.depth / depths_per_bin].leaves;
        ++counted.leaves_by_stop.at(static_cast<std::size_t>(node.stop));
        if (node.triangles > most) counted.fullest_leaf = id;
        most = std::max(most, node.triangles);
    }
    return counted;
}

std::string Histograms::limit_text() const {
    const auto stopped_by = [&](Stop stop) { return leaves_by_stop[static_cast<std::size_t>(stop)]; };
    for (const auto& [stop, limit] : {std::pair{Stop::budget, "The memory budget"}, {Stop::depth, "Max depth"}}) {
        if (stopped_by(stop) == 0) continue;
        return fmt::format("{} stopped {}; the fullest holds {}.", limit,
                           count_text(stopped_by(stop), "leaf", "leaves"),
                           count_text(tree->nodes()[fullest_leaf].triangles));
    }
    return tree->finished_text();
}

std::vector<ObjectShare> objects_under(const Shared<Tree>& tree, const NodeId& node, Progress& /*progress*/) {
    std::vector<ObjectShare> shares;
    shares.reserve(tree->mesh().objects.size());
    for (std::uint32_t object = 0; object < tree->mesh().objects.size(); ++object) shares.push_back({object, 0});
    for (const TriangleId id : tree->sources(std::array{tree->nodes()[node].entries}))
        ++shares[tree->mesh().triangle_objects[id]].triangles;
    std::erase_if(shares, [](const ObjectShare& share) { return share.triangles == 0; });
    std::ranges::stable_sort(shares, std::greater(), &ObjectShare::triangles);
    return shares;
}

}  // namespace cleave
