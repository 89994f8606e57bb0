// Painting order without a walk. A subtree's pieces are one range, stored and painted, so the order only moves ranges:
// one pass over the nodes finds how far each piece moves, and one over the pieces moves them. Which side the eye is on
// cannot be guessed, so neither pass branches on it.
#include <algorithm>

#include "cleave/bsp/bsp.hpp"
#include "cleave/bsp/buffer.hpp"
#include "cleave/mesh/surface.hpp"

namespace cleave {
namespace {

// Distances that pieces move, modulo 2^32.
using Shifts = bsp_detail::Buffer<std::uint32_t>;

// Few nodes hold more. Writing this many shifts for each, most to be written over by the next, saves a branch.
constexpr std::uint32_t kUsualOwnPieces = 4;

// Moves the pieces of each leaf that a limit left among themselves, so that the farthest centroid comes first.
void shift_by_centroid(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, Shifts& shifts) {
    const Surface surface(mesh, tree.pieces);
    std::vector<std::pair<double, TriangleId>> by_nearness;
    for (const BspNode& node : tree.nodes) {
        if (node.has_plane()) continue;
        by_nearness.clear();
        for (TriangleId id = node.pieces.first; id < node.pieces.end(); ++id) {
            const glm::dvec3 point = centroid(surface.corners(id));
            const glm::dvec3 away = point - glm::dvec3(viewpoint.eye);
            by_nearness.emplace_back(
                viewpoint.direction ? -glm::dot(point, glm::dvec3(*viewpoint.direction)) : -glm::dot(away, away), id);
        }
        std::ranges::sort(by_nearness);
        TriangleId place = node.pieces.first;
        for (const auto& [nearness, id] : by_nearness) shifts[id] += place++ - id;
    }
}

// Returns whether some node may lack a plane: one that does has every eye at distance 0.
bool shift_by_planes(std::span<const BspNode> nodes, const Viewpoint& viewpoint, std::uint32_t* of_pieces) {
    // One on from the node's number, so that what is meant for kNoNode wraps round to a spare place.
    Shifts subtree_shifts;
    std::uint32_t* const of_subtrees = subtree_shifts.reset(nodes.size() + 1);
    of_subtrees[1] = 0;
    // An orthographic camera's eye is at infinity.
    const glm::vec4 eye = viewpoint.direction ? glm::vec4(-*viewpoint.direction, 0) : glm::vec4(viewpoint.eye, 1);
    const auto all_bits_if = [](bool condition) { return -static_cast<std::uint32_t>(condition); };

    float least_distance = kInfinity;
    const auto shift_node = [&](std::size_t id, std::uint32_t next_count) {
        const BspNode& node = nodes[id];
        const NodeId front = node.front;
        const NodeId back = node.back;
        const std::uint32_t own = node.own;
        std::uint32_t* const own_shifts = of_pieces + node.pieces.first;
        const std::uint32_t fronts = next_count & all_bits_if(front != kNoNode);
        const std::uint32_t backs = node.pieces.count - own - fronts;
        const float distance = glm::dot(node.plane.normal, glm::vec3(eye)) + node.plane.offset * eye.w;
        least_distance = std::min(least_distance, std::abs(distance));

        // Stored own, front, back. Painted front, own, back from behind the plane, and back, own, front from before it.
        const std::uint32_t before = all_bits_if(distance > 0);
        const std::uint32_t shift = of_subtrees[id + 1];
        const std::uint32_t own_shift = shift + fronts + ((backs - fronts) & before);
        of_subtrees[front + 1] = shift - own + ((backs + own) & before);
        of_subtrees[back + 1] = shift - ((fronts + own) & before);

        std::fill_n(own_shifts, kUsualOwnPieces, own_shift);
        for (std::uint32_t i = kUsualOwnPieces; i < own; ++i) own_shifts[i] = own_shift;
    };
    for (std::size_t id = 0; id + 1 < nodes.size(); ++id) shift_node(id, nodes[id + 1].pieces.count);
    shift_node(nodes.size() - 1, 0);
    return least_distance == 0;
}

Shifts shifts_of_pieces(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint) {
    Shifts shifts;
    shifts.reset(tree.pieces.triangles.size() + kUsualOwnPieces);
    if (!tree.nodes.empty() && shift_by_planes(tree.nodes, viewpoint, shifts.data()))
        shift_by_centroid(mesh, tree, viewpoint, shifts);
    return shifts;
}

}  // namespace

void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order) {
    const Shifts shifts = shifts_of_pieces(mesh, tree, viewpoint);
    order.resize(tree.pieces.triangles.size());
    for (TriangleId id = 0; id < order.size(); ++id) order[id + shifts[id]] = id;
}

void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<glm::uvec3>& indices) {
    const Shifts shifts = shifts_of_pieces(mesh, tree, viewpoint);
    const std::span<const glm::uvec3> triangles = tree.pieces.triangles;
    indices.resize(triangles.size());
    const std::span<glm::uvec3> painted = indices;
    for (TriangleId id = 0; id < triangles.size(); ++id) painted[id + shifts[id]] = triangles[id];
}

}  // namespace cleave
