#include "trees/bvh/bvh_type.hpp"

#include <algorithm>

#include "trees/bvh/bvh_tree.hpp"
#include "trees/cells.hpp"

namespace cleave {
namespace {

void declare_bvh_settings(SettingTable& table, TreeSettings& settings) {
    BvhSettings& bvh = settings.bvh;
    table.choice(bvh.split, "bvh-split", "Split",
                 {{"sah", "SAH", "Splits where the surface area heuristic expects rays to do the least work."},
                  {"middle", "Middle", "Splits at the middle of the axis along which the triangles spread most."},
                  {"median", "Median", "Splits the triangles into equal halves along that axis."}},
                 "How each node divides its triangles between its two children.");
    table.add(bvh.max_triangles, "bvh-max-triangles", "Max triangles", {1, kAnyCount, 2000},
              "A node with more triangles than this is split.");
    table.add(bvh.max_depth, "bvh-max-depth", "Max depth", {0, kDeepestBvh},
              "No node lies deeper than this; the root has depth 0.");
}

TreeControls bvh_controls() {
    // The limit usually lies far below the deepest leaf, so lowering it starts from the tree's own depth.
    const auto step_depth = [](TreeSettings& settings, const Tree* shown, int by) {
        std::uint32_t& limit = settings.bvh.max_depth;
        if (shown != nullptr && by < 0) limit = std::min(limit, shown->summary().depth);
        limit = std::clamp<int>(static_cast<int>(limit) + by, 0, kDeepestBvh);
    };
    const auto step_leaf_size = [](TreeSettings& settings, bool larger) {
        settings.bvh.max_triangles = stepped_leaf_size(settings.bvh.max_triangles, larger);
    };
    return {.main = {"bvh-split", "bvh-max-triangles"},
            .secondary = {"bvh-max-depth"},
            .step_depth = step_depth,
            .step_leaf_size = step_leaf_size};
}

// A BVH repeats no triangle, so limiting its depth saves nothing that larger leaves would not.
TuneAxes bvh_tune_axes() {
    const auto get = [](const TreeSettings& settings) {
        return SizeLimits{settings.bvh.max_triangles, settings.bvh.max_depth};
    };
    const auto set = [](TreeSettings& settings, SizeLimits limits) {
        settings.bvh.max_triangles = limits.max_triangles;
        settings.bvh.max_depth = limits.max_depth;
    };
    return {.get = get,
            .set = set,
            .query_leaf_sizes = {2, 4, 8, 16, 32, 64},
            .culling_leaf_sizes = {16, 32, 64, 128, 256, 512, 1024, 2048},
            .weights = {.ray = {40, 3}, .swept_sphere = {200, 21}, .sphere = {100, 13}}};
}

}  // namespace

const TreeType& bvh_type() {
    static const TreeType type{
        .name = "bvh",
        .title = "BVH",
        .noun = "BVH",
        .help = "Divides the triangles, not space, into two groups again and again, with a tight box around each.",
        .group = {"BVH"},
        .slots = "Slot 0 is the child that is lower along the split's axis, or has the smaller triangles.",
        .declare_settings = declare_bvh_settings,
        .own_settings =
            [](const TreeSettings& all) { return TreeSettings{.budget_mb = all.budget_mb, .bvh = all.bvh}; },
        .build = BvhTree::build,
        .cells = &box_cells(),
        .controls = bvh_controls(),
        .tune_axes = bvh_tune_axes()};
    return type;
}

}  // namespace cleave
