#include "trees/octree/octree_type.hpp"

#include <algorithm>
#include <cmath>

#include "trees/cells.hpp"
#include "trees/octree/octree_tree.hpp"

namespace cleave {
namespace {

void declare_octree_settings(SettingTable& table, TreeSettings& settings) {
    OctreeSettings& octree = settings.octree;
    table.add(octree.max_triangles, "max-triangles", "Max triangles", {1, kAnyCount, 2000},
              "A node with more triangles than this is subdivided.");
    table.add(octree.max_depth, "max-depth", "Max depth", {0, kDeepestOctree},
              "No node lies deeper than this; the root has depth 0.");
    table.toggle(octree.shake, "shake", "Shake",
                 "Removes every subtree that holds no triangle, which changes no answer.");
    table.choice(
        octree.straddle, "straddle", "Straddle",
        {{"overlap", "Overlap",
          "Lists the triangle in every cell that it overlaps. This is correct, but repeats references."},
         {"vertex", "Vertex (misses!)",
          "Lists it in the cells of its vertices, as tutorials do. This misses the cells that it only crosses."},
         {"split", "Split",
          "Clips it into one piece per cell: no repeats and a better draw order, but more triangles."},
         {"enclose", "Enclose",
          "Lists it in the smallest node that contains it: no repeats, but large triangles stay near the root."}},
        "Where to store a triangle that crosses a cell boundary.");
    table.choice(octree.root, "root", "Root",
                 {{"cube", "Cube", "The model's bounding cube."}, {"fit", "Fit", "The model's bounding box."}},
                 "Whether the root cell is the model's bounding cube or its bounding box.");
}

void subdivide_by_depth_only(TreeSettings& settings, const Tree* shown) {
    settings.octree.max_triangles = 1;
    if (shown == nullptr) return;
    // Keep about the current depth, from 3 to 5 levels, or the cells would be too small to see.
    settings.octree.max_depth = std::min(settings.octree.max_depth, std::clamp(shown->summary().depth, 3U, 5U));
}

TreeControls octree_controls() {
    const TreeAction by_depth_only{"By depth only", "Sets max triangles to 1, so that max depth alone stops the tree.",
                                   [](const TreeSettings& settings) { return settings.octree.max_triangles > 1; },
                                   subdivide_by_depth_only, "Max triangles is 1 already."};
    const auto step_depth = [](TreeSettings& settings, const Tree* /*shown*/, int by) {
        settings.octree.max_depth =
            std::clamp<int>(static_cast<int>(settings.octree.max_depth) + by, 0, kDeepestOctree);
    };
    const auto step_leaf_size = [](TreeSettings& settings, bool larger) {
        settings.octree.max_triangles = stepped_leaf_size(settings.octree.max_triangles, larger);
    };
    return {.main = {"max-triangles", "max-depth"},
            .secondary = {"shake"},
            .rare = {"straddle", "root"},
            .presets = {by_depth_only},
            .step_depth = step_depth,
            .step_leaf_size = step_leaf_size};
}

// Each level divides an evenly tessellated surface's triangles by about four. Returns one level less than such a
// surface needs to fit into leaves of `max_triangles`.
std::uint32_t shallowest_useful_depth(std::size_t triangles, std::uint32_t max_triangles) {
    const double levels = std::log2(static_cast<double>(triangles) / max_triangles) / 2;
    return static_cast<std::uint32_t>(std::max(levels - 1, 1.0));
}

TuneAxes octree_tune_axes() {
    const auto get = [](const TreeSettings& settings) {
        return SizeLimits{settings.octree.max_triangles, settings.octree.max_depth};
    };
    const auto set = [](TreeSettings& settings, SizeLimits limits) {
        settings.octree.max_triangles = limits.max_triangles;
        settings.octree.max_depth = limits.max_depth;
    };
    // A triangle costs far less in culling than in a ray query, so culling favours larger leaves.
    return {.get = get,
            .set = set,
            .query_leaf_sizes = {8, 16, 24, 32, 50, 96, 192},
            .culling_leaf_sizes = {50, 128, 256, 512, 1024, 2048, 4096},
            .first_depth = shallowest_useful_depth,
            .weights = {.ray = {65, 2.3}, .swept_sphere = {200, 19}, .sphere = {125, 14}}};
}

}  // namespace

const TreeType& octree_type() {
    static const TreeType type{
        .name = "octree",
        .title = "Octree",
        .noun = "octree",
        .help = "Recursively divides space into eight equal cells.",
        .group = {"Octree"},
        .deepest = kDeepestOctree,
        .slots = "A child's slot is its octant, with bit 0, 1 and 2 set for the high half in x, y and z.",
        .declare_settings = declare_octree_settings,
        .own_settings =
            [](const TreeSettings& all) { return TreeSettings{.budget_mb = all.budget_mb, .octree = all.octree}; },
        .build = OctreeTree::build,
        .cells = &box_cells(),
        .controls = octree_controls(),
        .order =
            TreeOrder{
                .title = "Octree order",
                .help =
                    "Paints the cells far to near. A triangle that crosses cells is painted with only one of them, so a deeper tree is usually worse, unless Straddle is Split.",
                .advice = "A deeper octree usually paints worse, unless Straddle is Split, which cuts triangles.",
                .settings = {"straddle"}},
        .tune_axes = octree_tune_axes()};
    return type;
}

}  // namespace cleave
