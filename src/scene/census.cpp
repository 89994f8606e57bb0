#include "scene/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "cleave/geometry/clip.hpp"
#include "scene/figures.hpp"

namespace cleave {
namespace {

constexpr std::uint32_t kMostDepthBins = 24;

bool touches_frustum(const Triangle& triangle, const Frustum& frustum) {
    const auto inside = [&](glm::vec3 corner) {
        return std::ranges::all_of(frustum.planes, [&](const Plane& plane) { return plane.distance(corner) >= 0; });
    };
    if (std::ranges::any_of(triangle, inside)) return true;
    Polygon polygon = polygon_of(triangle);
    clip(polygon, frustum);
    return !polygon.empty();
}

std::string_view leaves_word(std::size_t count) { return count == 1 ? "leaf" : "leaves"; }

}  // namespace

Census take_census(const Shared<Tree>& tree, Progress& /*progress*/) {
    Census census{tree};
    const std::uint32_t depths_per_bin = tree->depth() / kMostDepthBins + 1;
    for (std::uint32_t depth = 0; depth <= tree->depth(); depth += depths_per_bin) {
        census.by_depth.push_back({glm::ivec2(depth, depth + depths_per_bin - 1)});
    }
    const Outline& outline = tree->outline();
    std::uint32_t most = 0;
    for (NodeId node = 0; node < outline.depths.size(); ++node) {
        if (!tree->is_leaf(node)) continue;
        const std::uint32_t count = tree->triangles(node);
        const auto bin = static_cast<std::size_t>(std::bit_width(count));
        while (census.by_count.size() <= bin) {
            const std::size_t end = std::size_t{1} << census.by_count.size();
            census.by_count.push_back({glm::ivec2(end / 2, end - 1)});
        }
        ++census.by_count[bin].leaves;
        ++census.by_depth[outline.depths[node] / depths_per_bin].leaves;
        ++census.leaves_by_stop[static_cast<std::size_t>(tree->stop(node))];
        if (count > most) census.fullest_leaf = node;
        most = std::max(most, count);
    }
    return census;
}

std::string Census::limit_text() const {
    const auto stopped_by = [&](Stop stop) { return leaves_by_stop[static_cast<std::size_t>(stop)]; };
    const auto leaves = [](std::size_t count) { return fmt::format("{} {}", count_text(count), leaves_word(count)); };
    const std::string fullest = count_text(tree->triangles(fullest_leaf));
    if (const std::size_t count = stopped_by(Stop::budget)) {
        return fmt::format("The memory budget stopped {}; the fullest holds {}.", leaves(count), fullest);
    }
    if (const std::size_t count = stopped_by(Stop::depth)) {
        return fmt::format("Max depth stopped {}; the fullest holds {}.", leaves(count), fullest);
    }
    if (tree->bsp() != nullptr) {
        return tree->bsp_stats().exact ? "Every polygon lies in a plane of the tree, so the order is exact."
                                       : "Max triangles left leaves unsorted, so the order is approximate.";
    }
    if (const std::size_t count = stopped_by(Stop::straddling)) {
        return fmt::format("In {} no triangle fits a smaller cell; the rest are under the limit.", leaves(count));
    }
    return fmt::format("All leaves are within {} by depth {}, so a deeper limit changes nothing.",
                       count_text(tree->octree()->settings.max_triangles, "triangle"), tree->depth());
}

CullTally tally_culling(const Shared<Tree>& tree, const Camera& camera, Progress& progress) {
    const Frustum frustum = camera.frustum();
    const Culled culled = tree->cull(frustum);
    const std::vector<TriangleId> drawn = tree->sources(culled.ranges);
    progress.report(0.5F);
    const Surface surface(tree->mesh());
    const auto needless =
        std::ranges::count_if(drawn, [&](TriangleId id) { return !touches_frustum(surface.corners(id), frustum); });
    return {culled.nodes_tested, culled.nodes_visible, drawn.size(), surface.size() - drawn.size(),
            static_cast<std::size_t>(needless)};
}

std::vector<ObjectShare> objects_under(const Shared<Tree>& tree, const NodeId& node, Progress& /*progress*/) {
    std::vector<ObjectShare> shares;
    for (std::uint32_t object = 0; object < tree->mesh().objects.size(); ++object) shares.push_back({object, 0});
    for (const TriangleId id : tree->sources(std::array{tree->entries(node)})) {
        ++shares[tree->mesh().triangle_objects[id]].triangles;
    }
    std::erase_if(shares, [](const ObjectShare& share) { return share.triangles == 0; });
    std::ranges::stable_sort(shares, std::greater(), &ObjectShare::triangles);
    return shares;
}

std::string child_name(const Tree& tree, unsigned number, UpAxis up) {
    if (tree.bsp() != nullptr) return number == 0 ? "front" : "back";
    const bool high_y = (number & 2) != 0;
    const bool high_z = (number & 4) != 0;
    const bool top = up == UpAxis::y ? high_y : high_z;
    const bool front = up == UpAxis::y ? high_z : !high_y;
    return fmt::format("{} {} {}", top ? "top" : "bottom", (number & 1) != 0 ? "right" : "left",
                       front ? "front" : "back");
}

std::string stop_text(const Tree& tree, NodeId node) {
    const Bsp* bsp = tree.bsp();
    const std::string limit =
        count_text(bsp != nullptr ? bsp->settings.max_triangles : tree.octree()->settings.max_triangles);
    switch (tree.stop(node)) {
        case Stop::none:
            return bsp != nullptr ? "Its plane parts the rest into front and back."
                                  : fmt::format("Subdivided: it holds more than {}.", limit);
        case Stop::few_enough:
            if (tree.triangles(node) == 0) return "Empty: shaking would remove it.";
            if (bsp != nullptr && bsp->nodes[node].has_plane()) return "A leaf: all that it holds lies in its plane.";
            return fmt::format("A leaf: it holds no more than {}.", limit);
        case Stop::depth: return "Over the limit, but it lies at max depth. Raise that to subdivide it.";
        case Stop::budget: return "Over the limit, but its children would not have fitted the memory budget.";
        case Stop::straddling: break;
    }
    return "Over the limit, but none of its triangles fits whole into a child.";
}

}  // namespace cleave
