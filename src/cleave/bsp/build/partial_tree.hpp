// Each task of a build writes a run of consecutive nodes, in depth-first order. The runs are joined at the end.
#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/bsp/build/face_set.hpp"
#include "cleave/mesh/pieces.hpp"

namespace cleave::bsp_detail {

// What a node adds to a finished tree, with its bounds.
inline constexpr std::size_t kNodeBytes = sizeof(BspNode) + sizeof(Box);

constexpr std::size_t bytes_of_polygons(std::size_t polygons, std::size_t corners, std::size_t pieces) {
    return polygons * sizeof(Range) + corners * sizeof(std::uint32_t) + pieces * sizeof(PolygonId);
}

inline std::size_t bytes_of_tree(std::size_t nodes, const Pieces& pieces, const ConvexPolygons& kept) {
    return nodes * kNodeBytes + bytes_of_pieces(pieces) +
           bytes_of_polygons(kept.size(), kept.corners.size(), kept.triangle_polygons.size());
}

// A node whose children's ids are not yet known.
struct UnlinkedNode {
    Plane plane;
    std::uint32_t own = 0;
    Stop stop = Stop::none;
    bool has_front = false;
    bool has_back = false;
};

struct PartialTree {
    std::vector<UnlinkedNode> nodes;
    Pieces pieces;  // its new vertices are numbered as if no other part had made any
    std::size_t faces = 0;
    std::size_t slivers = 0;
    ConvexPolygons kept_polygons;  // numbered in the same way

    // Triangulates a face into the last node.
    void add_face(const BuildInput& input, const FaceSet& set, const Face& face);
    std::size_t finished_bytes() const { return bytes_of_tree(nodes.size(), pieces, kept_polygons); }
};

// Upper bounds on what a face, or a leaf with all of a set's faces, would add to the tree.
std::size_t bytes_of_face(const BuildInput& input, const FaceSet& set, const Face& face);
std::size_t bytes_as_leaf(const BuildInput& input, const FaceSet& set);

// Puts the whole mesh in one leaf, and joins nothing. With `keep_polygons`, each triangle is a polygon.
PartialTree single_leaf_tree(MeshSpans mesh, Stop stop, bool keep_polygons);

// Concatenates the parts, links the nodes and finds their bounds. `faces` is the number of faces before any was cut.
Bsp join_parts(MeshSpans mesh, std::vector<PartialTree> parts, std::size_t faces);

}  // namespace cleave::bsp_detail
