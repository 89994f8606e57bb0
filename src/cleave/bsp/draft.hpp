// A tree as it is built: stretches of nodes in depth-first order, which threads write apart and are then joined.
#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/bsp/patch.hpp"

namespace cleave::bsp_detail {

// What each adds to a finished tree.
inline constexpr std::size_t kNodeBytes = sizeof(BspNode) + sizeof(Box);
inline constexpr std::size_t kPieceBytes = sizeof(glm::uvec3) + sizeof(TriangleId) + sizeof(std::uint8_t);
inline constexpr std::size_t kCutCornerBytes = sizeof(glm::vec3);

inline std::size_t bytes_of_tree(std::size_t nodes, const Pieces& pieces) {
    return nodes * kNodeBytes + pieces.triangles.size() * kPieceBytes + pieces.positions.size() * kCutCornerBytes;
}

struct DraftNode {
    Plane plane;
    std::uint32_t own = 0;
    Stop stop = Stop::none;
    bool has_front = false;
    bool has_back = false;
};

struct Draft {
    std::vector<DraftNode> nodes;
    Pieces pieces;  // numbered as though no other draft had made a corner
    std::size_t polygons = 0;
    std::size_t slivers = 0;

    // Triangulates a face into the last node.
    void add_face(const Mesh& mesh, const Patch& patch, const Face& face);
    std::size_t finished_bytes() const { return bytes_of_tree(nodes.size(), pieces); }
};

// No less than these would add to the tree.
std::size_t bytes_of_face(const Patch& patch, const Face& face);
std::size_t bytes_as_leaf(const Patch& patch);

// The whole mesh in one leaf.
Draft undivided_draft(const Mesh& mesh, Stop stop);

// Links the nodes and finds their bounds.
Bsp join_drafts(const Mesh& mesh, std::vector<Draft> drafts);

}  // namespace cleave::bsp_detail
