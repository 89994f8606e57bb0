#include "scene/pictures/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cleave/octree/inspect.hpp"
#include "scene/figures.hpp"
#include "scene/pictures/cell_sketch.hpp"

namespace cleave {
namespace {

// More outlines than this hide the model.
constexpr std::uint32_t kMostPlanesKept = 127;

std::vector<std::uint32_t> filling_times(const Tree& tree) {
    std::vector<std::uint32_t> times(tree.node_count(), ~0U);
    const Surface surface = tree.surface();
    for (NodeId node = tree.node_count(); node-- > 0;) {
        const Range own = tree.own_entries(node);
        for (std::uint32_t entry = own.first; entry < own.end(); ++entry) {
            times[node] = std::min(times[node], surface.source(tree.triangle_at(entry)) + 1);
        }
        const NodeId parent = tree.outline().parents[node];
        if (parent != kNoNode) times[parent] = std::min(times[parent], times[node]);
    }
    return times;
}

// Level by level.
std::vector<std::uint32_t> splitting_times(const Tree& tree) {
    std::vector<NodeId> order(tree.node_count());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&depths = tree.outline().depths](NodeId node) { return depths[node]; });
    std::vector<std::uint32_t> times(order.size());
    for (std::uint32_t turn = 0; turn < order.size(); ++turn) times[order[turn]] = turn + 1;
    return times;
}

void sketch_growing_octree(Moment& moment, const Schedule& schedule, const Palette& palette) {
    const Tree& tree = *schedule.tree;
    const Outline& outline = tree.outline();
    const std::uint32_t triangles = tree.triangles(0);
    const std::uint32_t added = std::min(moment.step, triangles);
    // The shake works up from the deepest level.
    const std::uint32_t deepest_empty = tree.depth() - (moment.step - added);
    const auto is_open = [&](NodeId node) {
        return schedule.subdivided[node] != 0 && schedule.subdivided[node] <= added;
    };
    const auto add_cell = [&](NodeId node, const Box& cell, std::uint32_t depth) {
        if (node != kNoNode && schedule.filled[node] <= added) {
            const float share = static_cast<float>(depth) /
                                static_cast<float>(std::max<std::uint32_t>(tree.depth(), kLeastColouredDepth));
            moment.cells.box(cell, faded(palette.line_colour(share), 0.7F), 1.2F);
        } else if (depth <= deepest_empty) {
            moment.cells.box(cell, faded(palette.faint, 0.3F), 1);
        }
    };
    if (!is_open(0)) add_cell(0, outline.boxes[0], 0);
    for (NodeId node = 0; node < tree.node_count(); ++node) {
        for (unsigned octant = 0; is_open(node) && octant < 8; ++octant) {
            const NodeId child = tree.child(node, octant);
            if (child != kNoNode && is_open(child)) continue;
            add_cell(child, octant_cell(outline.boxes[node], octant), outline.depths[node] + 1);
        }
    }
    const std::string cells = count_text(moment.cells.boxes.size(), "cell");
    moment.caption = moment.step <= triangles
                         ? fmt::format("{} of {} in {}", count_text(added), count_text(triangles, "triangle"), cells)
                         : fmt::format("Shaken up to depth {}: {} left", deepest_empty + 1, cells);
}

void sketch_growing_bsp(Moment& moment, const Schedule& schedule, const Palette& palette) {
    const Tree& tree = *schedule.tree;
    moment.piece_colours.assign(tree.surface().size(), palette.clay);
    for (NodeId node = 0; node < tree.node_count(); ++node) {
        const std::uint32_t turn = schedule.subdivided[node];
        const NodeId parent = tree.outline().parents[node];
        if (turn == moment.step) {
            sketch_plane(moment.cells, tree, node, palette.selection, palette);
        } else if (turn < moment.step && turn <= kMostPlanesKept) {
            moment.cells.outline(plane_in_cell(tree, node), faded(palette.faint, 0.7F), 1.1F);
        } else if (turn > moment.step && (parent == kNoNode || schedule.subdivided[parent] <= moment.step)) {
            const Range waiting = tree.entries(node);
            std::fill_n(moment.piece_colours.begin() + waiting.first, waiting.count, distinct_colour(node));
        }
    }
    moment.caption = fmt::format("{} of {}; each colour is a part still to be split", count_text(moment.step),
                                 count_text(tree.node_count(), "plane"));
}

}  // namespace

std::uint32_t playback_length(const Tree& tree) {
    if (tree.bsp() != nullptr) return tree.node_count();
    return tree.triangles(0) + (tree.octree()->settings.shake ? tree.depth() : 0);
}

Schedule schedule_build(const Shared<Tree>& tree, Progress& /*progress*/) {
    if (tree->bsp() != nullptr) return {tree, splitting_times(*tree)};
    return {tree, subdivision_times(*tree->octree()), filling_times(*tree)};
}

Moment moment_of(const Shared<Schedule>& schedule, const std::uint32_t& step, const Theme& theme,
                 Progress& /*progress*/) {
    Moment moment{schedule->tree, std::min(step, playback_length(*schedule->tree))};
    (schedule->tree->bsp() != nullptr ? sketch_growing_bsp : sketch_growing_octree)(moment, *schedule,
                                                                                    palette_of(theme));
    return moment;
}

}  // namespace cleave
