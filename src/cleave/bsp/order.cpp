// The back-to-front order, found without a stack or recursion.
//
// The textbook traversal paints the far subtree, then the node's own pieces, then the near subtree. So a subtree's
// pieces are one contiguous range of the painting order, just as they are one range of the stored order. The two orders
// differ only in how each node arranges three blocks within its range. Take a node with 1 piece of its own (O), 3 in
// front (F) and 2 behind (B). A block's shift is its painted position minus its stored position:
//
//                                                      shift of O    shift of F    shift of B
//     stored                    | O | F F F | B B |
//     painted, eye behind       | F F F | O | B B |    +fronts       -own          0
//     painted, eye in front     | B B | O | F F F |    +backs        +backs        -(own + fronts)
//
// A block also moves with the whole range that it is in, so these shifts add up from the root down. Parents are stored
// before their children, so one pass along the node array finds the total shift of every subtree and every piece. A
// second pass writes each piece to its stored position plus its shift. Both read memory in sequence. Which side of a
// plane the eye is on is unpredictable, so the first pass selects with bit masks instead of branching.
#include <algorithm>
#include <cassert>

#include "cleave/bsp/bsp.hpp"
#include "cleave/mesh/check.hpp"
#include "cleave/mesh/pieces.hpp"
#include "cleave/support/buffer.hpp"

namespace cleave {
namespace {

// Shifts are unsigned, so a negative one is stored modulo 2^32.
using Shifts = Buffer<std::uint32_t>;

// Few nodes have more pieces of their own. Always writing this many shifts saves a branch, and the next node overwrites
// those that were too many.
constexpr std::uint32_t kUsualOwnPieces = 4;

// A leaf has no plane if a limit stopped it before its pieces were coplanar.
bool needs_sorting(const BspNode& node) { return !node.has_plane() && node.own > 0; }

// The pieces of a kept polygon all get the mean of its corners, and so stay together.
glm::dvec3 sorting_point(const MeshView& mesh, const Bsp& tree, TriangleId piece) {
    if (tree.kept_polygons.empty()) return centroid(piece_corners(mesh, tree.pieces, piece));
    const std::span<const std::uint32_t> corners =
        tree.kept_polygons.corners_of(tree.kept_polygons.triangle_polygons[piece]);
    glm::dvec3 sum(0);
    for (const std::uint32_t vertex : corners) sum += piece_position(mesh, tree.pieces, vertex);
    return sum / static_cast<double>(corners.size());
}

// Adds the shifts that sort the pieces within each leaf that has no plane, farthest centroid first.
void shift_by_centroid(const MeshView& mesh, const Bsp& tree, const Viewpoint& viewpoint, Shifts& shifts) {
    if (std::ranges::none_of(tree.nodes, needs_sorting)) return;
    check_mesh(mesh);
    check_positions_of_pieces(mesh, tree.pieces, "BSP tree");
    std::vector<std::pair<double, TriangleId>> by_nearness;
    for (const BspNode& node : tree.nodes) {
        if (!needs_sorting(node)) continue;
        assert(node.own == node.pieces.count);
        by_nearness.clear();
        for (TriangleId id = node.pieces.first; id < node.pieces.end(); ++id) {
            const glm::dvec3 point = sorting_point(mesh, tree, id);
            const glm::dvec3 away = point - glm::dvec3(viewpoint.eye);
            by_nearness.emplace_back(
                viewpoint.direction ? -glm::dot(point, glm::dvec3(*viewpoint.direction)) : -glm::dot(away, away), id);
        }
        std::ranges::sort(by_nearness);
        TriangleId place = node.pieces.first;
        for (const auto& [nearness, id] : by_nearness) shifts[id] += place++ - id;
    }
}

// Writes each piece's shift. Returns whether the eye was at distance 0 from some node's plane, which is always so for a
// node that has none. That spares an exact tree a search for such nodes.
bool shift_by_planes(std::span<const BspNode> nodes, const Viewpoint& viewpoint, std::uint32_t* piece_shifts) {
    // Indexed by NodeId + 1, so that a write for kNoNode wraps round to the unused entry 0.
    Shifts storage(nodes.size() + 1);
    std::uint32_t* const subtree_shifts = storage.data();
    subtree_shifts[1] = 0;
    // An orthographic camera's eye is at infinity.
    const glm::vec4 eye = viewpoint.direction ? glm::vec4(-*viewpoint.direction, 0) : glm::vec4(viewpoint.eye, 1);
    const auto all_bits_if = [](bool condition) { return -static_cast<std::uint32_t>(condition); };

    float least_distance = kInfinity;
    // A front child directly follows its parent, so `next_count`, the pieces under the next node, is the front's.
    const auto shift_node = [&](std::size_t id, std::uint32_t next_count) {
        const BspNode& node = nodes[id];
        const NodeId front = node.front;
        const NodeId back = node.back;
        assert(front == kNoNode || front == id + 1);
        const std::uint32_t own = node.own;
        std::uint32_t* const own_shifts = piece_shifts + node.pieces.first;
        const std::uint32_t fronts = next_count & all_bits_if(front != kNoNode);
        const std::uint32_t backs = node.pieces.count - own - fronts;
        const float distance = glm::dot(node.plane.normal, glm::vec3(eye)) + node.plane.offset * eye.w;
        least_distance = std::min(least_distance, std::abs(distance));

        // Each line is the table's row for an eye behind the plane, plus the masked difference to the other row.
        const std::uint32_t eye_in_front = all_bits_if(distance > 0);
        const std::uint32_t shift = subtree_shifts[id + 1];
        const std::uint32_t own_shift = shift + fronts + ((backs - fronts) & eye_in_front);
        subtree_shifts[front + 1] = shift - own + ((backs + own) & eye_in_front);
        subtree_shifts[back + 1] = shift - ((fronts + own) & eye_in_front);

        std::fill_n(own_shifts, kUsualOwnPieces, own_shift);
        for (std::uint32_t i = kUsualOwnPieces; i < own; ++i) own_shifts[i] = own_shift;
    };
    for (std::size_t id = 0; id + 1 < nodes.size(); ++id) shift_node(id, nodes[id + 1].pieces.count);
    shift_node(nodes.size() - 1, 0);
    return least_distance == 0;
}

Shifts shifts_of_pieces(const MeshView& mesh, const Bsp& tree, const Viewpoint& viewpoint) {
    Shifts shifts(tree.pieces.triangles.size() + kUsualOwnPieces);
    if (!tree.nodes.empty() && shift_by_planes(tree.nodes, viewpoint, shifts.data()))
        shift_by_centroid(mesh, tree, viewpoint, shifts);
    return shifts;
}

}  // namespace

void back_to_front(const MeshView& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order) {
    const Shifts shifts = shifts_of_pieces(mesh, tree, viewpoint);
    order.resize(tree.pieces.triangles.size());
    for (TriangleId id = 0; id < order.size(); ++id) order[id + shifts[id]] = id;
}

void back_to_front(const MeshView& mesh, const Bsp& tree, const Viewpoint& viewpoint,
                   std::vector<glm::uvec3>& indices) {
    const Shifts shifts = shifts_of_pieces(mesh, tree, viewpoint);
    const std::span<const glm::uvec3> triangles = tree.pieces.triangles;
    indices.resize(triangles.size());
    const std::span<glm::uvec3> painted = indices;
    for (TriangleId id = 0; id < triangles.size(); ++id) painted[id + shifts[id]] = triangles[id];
}

void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order) {
    back_to_front(MeshView(mesh), tree, viewpoint, order);
}

void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<glm::uvec3>& indices) {
    back_to_front(MeshView(mesh), tree, viewpoint, indices);
}

}  // namespace cleave
