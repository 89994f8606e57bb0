#pragma once

#include <array>

#include "cleave/bsp/build/face_set.hpp"

namespace cleave::bsp_detail {

// Sorts a face set's faces to the sides of a plane, and cuts those that cross it. It keeps its scratch space between
// nodes.
class Partitioner {
public:
    explicit Partitioner(const BuildInput& input) : input_(input) {}

    // Finds each face's side, and returns the plane that the node is to have: the chosen one, unless that would
    // separate coplanar faces or leave a side with as many faces as the face set has.
    DoublePlane classify(const FaceSet& set, SplitPlane split);

    // Call these two after classify().
    std::span<const std::uint32_t> faces_in_plane() const { return in_plane_; }
    // Overwrites halves[0] with the faces in front of the plane, and halves[1] with those behind it.
    void partition(const FaceSet& set, std::array<FaceSet, 2>& halves);

private:
    // A vertex's index in the front half and in the back one.
    using IndexPair = std::array<std::uint32_t, 2>;

    // Where the outline of a face meets the plane: at a corner, or on the edge that follows one.
    struct Crossing {
        std::uint32_t corner;
        IndexPair vertex;
        bool at_corner;
    };
    // Remembers the vertex that was made on an edge, so that the faces on both sides of the edge share it.
    struct CutEdge {
        std::uint64_t ends = 0;
        IndexPair vertex{};
    };
    // The write positions in one half.
    struct Output {
        Vertex* vertices;
        Face* face;
        Corner* corners;
        std::uint32_t vertex_count;
        std::uint32_t corner_count;
    };

    void find_sides(const FaceSet& set, const SplitPlane& split);
    std::uint32_t largest_coplanar(const FaceSet& set, std::uint32_t face) const;
    void distribute_vertices(const FaceSet& set, std::array<FaceSet, 2>& halves);
    void cut(const FaceSet& set, const Face& face);
    Crossing crossing_after(const FaceSet& set, std::span<const Corner> corners, std::uint32_t start);
    IndexPair vertex_between(const FaceSet& set, std::uint32_t a, std::uint32_t b);

    const BuildInput& input_;
    Buffer<double> distances_;
    Buffer<Side> vertex_sides_;
    Buffer<Side> vertex_uses_;  // the halves that need the vertex
    Buffer<Side> face_sides_;
    std::vector<std::uint32_t> in_plane_;
    std::vector<std::uint32_t> touching_;         // the other faces that touch or cross the plane
    std::array<std::uint32_t, 4> face_counts_{};  // by Side
    Buffer<IndexPair> new_indices_;
    std::vector<CutEdge> cut_edges_;  // a hash table
    std::array<Output, 2> outputs_{};
};

}  // namespace cleave::bsp_detail
