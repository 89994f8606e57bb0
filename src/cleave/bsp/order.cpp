// Painting order without a walk. A subtree's pieces are one range, stored and painted, so the order only moves ranges:
// one pass over the nodes finds how far each piece moves, and one over the pieces moves them.
#include <algorithm>
#include <memory>

#include "cleave/bsp/bsp.hpp"
#include "cleave/mesh/surface.hpp"

namespace cleave {
namespace {

// Distances that pieces move, modulo 2^32.
using Shifts = std::unique_ptr<std::uint32_t[]>;

// Few nodes hold more. Writing this many shifts for each, most to be written over by the next, saves a branch.
constexpr std::uint32_t kUsualOwnPieces = 4;

// For a leaf that a limit left: moves its pieces among themselves, so that the farthest centroid comes first.
void shift_by_centroid(const Surface& surface, const Viewpoint& viewpoint, Range pieces, std::uint32_t* shifts) {
    std::vector<std::pair<double, TriangleId>> by_nearness;
    by_nearness.reserve(pieces.count);
    for (TriangleId id = pieces.first; id < pieces.end(); ++id) {
        const glm::dvec3 point = centroid(surface.corners(id));
        const glm::dvec3 away = point - glm::dvec3(viewpoint.eye);
        by_nearness.emplace_back(
            viewpoint.direction ? -glm::dot(point, glm::dvec3(*viewpoint.direction)) : -glm::dot(away, away), id);
    }
    std::ranges::sort(by_nearness);
    for (std::uint32_t rank = 0; rank < pieces.count; ++rank) {
        const TriangleId id = by_nearness[rank].second;
        shifts[id] += pieces.first + rank - id;
    }
}

Shifts shifts_of_pieces(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint) {
    const std::span<const BspNode> nodes = tree.nodes;
    const auto last = static_cast<NodeId>(nodes.size());
    Shifts of_pieces(new std::uint32_t[tree.pieces.triangles.size() + kUsualOwnPieces]);
    // What is meant for a missing child goes to the spare one at the end.
    const Shifts of_subtrees(new std::uint32_t[nodes.size() + 1]);
    of_subtrees[0] = 0;
    // An orthographic camera's eye is at infinity.
    const glm::vec3 eye = viewpoint.direction ? -*viewpoint.direction : viewpoint.eye;
    const float eye_weight = viewpoint.direction ? 0 : 1;

    for (NodeId id = 0; id < last; ++id) {
        const BspNode& node = nodes[id];
        const std::uint32_t own = node.own;
        const std::uint32_t fronts =
            nodes[std::min(node.front, last - 1)].pieces.count & (node.front != kNoNode ? ~0U : 0U);
        const std::uint32_t backs = node.pieces.count - own - fronts;
        // Stored own, front, back; painted back, own, front from in front, and front, own, back from behind.
        const std::uint32_t in_front = glm::dot(node.plane.normal, eye) + node.plane.offset * eye_weight > 0 ? ~0U : 0U;
        const std::uint32_t shift = of_subtrees[id];
        const std::uint32_t own_shift = shift + ((backs & in_front) | (fronts & ~in_front));
        of_subtrees[std::min(node.front, last)] = shift + ((backs & in_front) | (-own & ~in_front));
        of_subtrees[std::min(node.back, last)] = shift - ((own + fronts) & in_front);

        std::uint32_t* const own_shifts = &of_pieces[node.pieces.first];
        std::fill_n(own_shifts, kUsualOwnPieces, own_shift);
        if (own > kUsualOwnPieces) std::fill_n(own_shifts, own, own_shift);
        if (!node.has_plane()) shift_by_centroid(Surface(mesh, tree.pieces), viewpoint, node.pieces, of_pieces.get());
    }
    return of_pieces;
}

template <typename Item>
void paint_in_order(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<Item>& painted,
                    const auto& item_of) {
    const Shifts shifts = shifts_of_pieces(mesh, tree, viewpoint);
    const auto count = static_cast<std::uint32_t>(tree.pieces.triangles.size());
    painted.resize(count);
    Item* const items = painted.data();
    for (TriangleId id = 0; id < count; ++id) items[id + shifts[id]] = item_of(id);
}

}  // namespace

void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<TriangleId>& order) {
    paint_in_order(mesh, tree, viewpoint, order, [](TriangleId id) { return id; });
}

void back_to_front(const Mesh& mesh, const Bsp& tree, const Viewpoint& viewpoint, std::vector<glm::uvec3>& indices) {
    paint_in_order(mesh, tree, viewpoint, indices,
                   [triangles = tree.pieces.triangles.data()](TriangleId id) { return triangles[id]; });
}

}  // namespace cleave
