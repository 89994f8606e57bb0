#pragma once

#include <array>

#include "cleave/bsp/patch.hpp"

namespace cleave::bsp_detail {

// Sorts a patch's faces to the sides of a plane, and cuts those that cross it. Keeps its scratch space between nodes.
class Divider {
public:
    explicit Divider(const Sources& sources) : sources_(sources) {}

    // Finds each face's side, and returns the plane that the node is to have: the chosen one, unless that would part
    // coplanar faces or leave a side with as many faces as the patch has.
    FinePlane classify(const Patch& patch, Choice choice);

    // These two follow classify().
    std::span<const std::uint32_t> faces_in_plane() const { return in_plane_; }
    // The front's patch and the back's. Adds the vertices that cutting makes to `patch`, and changes it no further.
    void divide(Patch& patch, std::array<Patch, 2>& halves);

private:
    // Where the outline of a face meets the plane: at a corner, or on the edge that follows one.
    struct Crossing {
        std::uint32_t corner;
        std::uint32_t vertex;
        bool at_corner;
    };
    struct CutEdge {
        std::uint64_t ends = 0;
        std::uint32_t vertex = 0;
    };

    void find_sides(const Patch& patch, const Choice& choice);
    std::uint32_t widest_coplanar(const Patch& patch, std::uint32_t face) const;
    void cut(Patch& patch, const Face& face, std::array<Patch, 2>& halves);
    Crossing crossing_after(Patch& patch, std::span<const Corner> corners, std::uint32_t start);
    std::uint32_t vertex_between(Patch& patch, std::uint32_t a, std::uint32_t b);
    void adopt_vertices(const Patch& patch, Patch& half);

    const Sources& sources_;
    std::vector<double> heights_;
    std::vector<std::uint8_t> vertex_sides_;
    std::vector<std::uint8_t> face_sides_;
    std::vector<std::uint32_t> in_plane_;
    std::array<std::uint32_t, 4> face_counts_{};  // by Side
    std::array<std::uint32_t, 4> corner_counts_{};
    std::vector<CutEdge> cut_edges_;  // a hash table
    std::vector<std::uint32_t> new_numbers_;
    std::vector<std::uint32_t> old_numbers_;
};

}  // namespace cleave::bsp_detail
