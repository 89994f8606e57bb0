#include "trees/bsp/bsp_type.hpp"

#include <algorithm>

#include "trees/bsp/bsp_tree.hpp"
#include "trees/bsp/plane_cells.hpp"

namespace cleave {
namespace {

void declare_bsp_settings(SettingTable& table, TreeSettings& settings) {
    BspSettings& bsp = settings.bsp;
    table.choice(bsp.splitter, "splitter", "Splitter",
                 {{"auto", "Auto", "Tries polygon planes and other planes, aiming for few cuts and a shallow tree."},
                  {"first", "First", "Takes the first polygon's plane."},
                  {"random", "Random", "Takes a random polygon's plane."},
                  {"least-splits", "Least splits", "Takes the candidate plane that cuts the fewest polygons."},
                  {"balanced", "Balanced", "Weighs the number of cuts against the tree's balance."}},
                 "How each node chooses its splitting plane.");
    Setting& candidates = table.add(bsp.candidates, "candidates", "Candidates", {0, kAnyCount, 200},
                                    "How many planes least-splits and balanced try at each node; 0 tries all.");
    candidates.zero_label = "all";
    candidates.applies = [&bsp] {
        return bsp.splitter == Splitter::least_splits || bsp.splitter == Splitter::balanced;
    };
    table.add(bsp.seed, "seed", "Seed", {0, kAnySeed, 100}, "Seeds the splitter's random choices.");
    table
        .add(bsp.max_triangles, "bsp-max-triangles", "Max triangles", {0, kAnyCount, 2000},
             "A node with at most this many triangles stays a leaf, making the order approximate; 0 is no limit.")
        .zero_label = "none";
    table
        .add(bsp.max_depth, "bsp-max-depth", "Max depth", {0, kAnyCount, 40},
             "Stops splitting at this depth, making the order approximate; 0 is no limit.")
        .zero_label = "none";
    table
        .add(bsp.root_splitter, "root-splitter", "Root splitter", {0, kAnyCount},
             "The root splits along this triangle's plane, whatever the splitter.")
        .unit = Unit::triangle_id;
    table
        .add(bsp.plane_thickness, "plane-thickness", "Plane thickness", {1e-30, 1e30},
             "A vertex within this distance of a plane, in model units, lies in it; by default, rounding error.")
        .unit = Unit::model_length;
    Setting& corners = table.add(
        bsp.max_corners, "max-corners", "Max corners", {0, kAnyCount, 12},
        "With 4 or more, the BSP and the sorts join coplanar triangles into convex polygons of up to this many corners; 0 is no limit.");
    corners.zero_label = "any";
    corners.least_above_zero = 3;
}

// With no depth limit set, decreasing it starts from the tree's actual depth. Increasing it removes the limit once the
// tree is complete.
void step_bsp_depth(TreeSettings& settings, const Tree* shown, int by) {
    std::uint32_t& limit = settings.bsp.max_depth;
    if (shown == nullptr || (by > 0 && limit == 0)) return;
    if (by > 0 && as_bsp(*shown).stats().exact) {
        limit = 0;
    } else {
        limit = std::clamp(static_cast<int>(limit > 0 ? limit : shown->summary().depth) + by, 1, 1 << 30);
    }
}

TreeControls bsp_controls() {
    const TreeAction free_root{
        "Reset the root splitter", "Lets the splitter choose the root's plane again.",
        [](const TreeSettings& settings) { return settings.bsp.root_splitter.has_value(); },
        [](TreeSettings& settings, const Tree* /*shown*/) { settings.bsp.root_splitter.reset(); },
        "No root splitter is set. In Draw order, a click on a polygon of a small model sets one."};
    const auto step_leaf_size = [](TreeSettings& settings, bool larger) {
        std::uint32_t& limit = settings.bsp.max_triangles;
        limit = larger ? std::clamp(limit * 2, 1U, 1U << 30) : limit / 2;
    };
    return {.main = {"splitter", "candidates"},
            .secondary = {"max-corners", "bsp-max-triangles", "bsp-max-depth"},
            .rare = {"seed", "plane-thickness"},
            .reset_actions = {free_root},
            .step_depth = step_bsp_depth,
            .step_leaf_size = step_leaf_size};
}

TuneAxes bsp_tune_axes() {
    const auto get = [](const TreeSettings& settings) {
        return SizeLimits{settings.bsp.max_triangles, settings.bsp.max_depth};
    };
    const auto set = [](TreeSettings& settings, SizeLimits limits) {
        settings.bsp.max_triangles = limits.max_triangles;
        settings.bsp.max_depth = limits.max_depth;
    };
    return {.get = get,
            .set = set,
            .query_leaf_sizes = {4, 8, 16, 32, 64},
            .culling_leaf_sizes = {32, 64, 128, 256, 512, 1024, 4096}};
}

}  // namespace

const TreeType& bsp_type() {
    static const TreeType type{
        .name = "bsp",
        .title = "BSP",
        .noun = "BSP",
        .help = "Splits space and polygons by planes, which gives an exact back-to-front order.",
        .group = {"BSP tree"},
        .slots = "Slot 0 is the front child, and 1 the back.",
        .declare_settings = declare_bsp_settings,
        .own_settings =
            [](const TreeSettings& all) { return TreeSettings{.budget_mb = all.budget_mb, .bsp = all.bsp}; },
        .build = BspTree::build,
        .cells = &plane_cells(),
        .controls = bsp_controls(),
        .order =
            TreeOrder{.title = "BSP order",
                      .help = "Exact from every viewpoint, because it cuts the polygons that cannot be ordered whole.",
                      .exact = true},
        .tune_axes = bsp_tune_axes()};
    return type;
}

}  // namespace cleave
