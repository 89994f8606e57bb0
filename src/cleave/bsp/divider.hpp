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
    // Overwrites the front's patch and the back's.
    void divide(const Patch& patch, std::array<Patch, 2>& halves);

private:
    // A vertex's number in the front half and in the back one.
    using Numbers = std::array<std::uint32_t, 2>;

    // Where the outline of a face meets the plane: at a corner, or on the edge that follows one.
    struct Crossing {
        std::uint32_t corner;
        Numbers vertex;
        bool at_corner;
    };
    struct CutEdge {
        std::uint64_t ends = 0;
        Numbers vertex{};
    };
    // Where what comes next for a half goes.
    struct Outlet {
        glm::dvec3* vertices;
        Face* face;
        Corner* corners;
        std::uint32_t vertex_count;
        std::uint32_t corner_count;
    };

    void find_sides(const Patch& patch, const Choice& choice);
    std::uint32_t widest_coplanar(const Patch& patch, std::uint32_t face) const;
    void share_vertices(const Patch& patch, std::array<Patch, 2>& halves);
    void cut(const Patch& patch, const Face& face);
    Crossing crossing_after(const Patch& patch, std::span<const Corner> corners, std::uint32_t start);
    Numbers vertex_between(const Patch& patch, std::uint32_t a, std::uint32_t b);

    const Sources& sources_;
    Buffer<double> heights_;
    Buffer<Side> vertex_sides_;
    Buffer<Side> vertex_uses_;  // the halves that need the vertex
    Buffer<Side> face_sides_;
    std::vector<std::uint32_t> in_plane_;
    std::vector<std::uint32_t> touching_;         // the other faces that meet the plane
    std::array<std::uint32_t, 4> face_counts_{};  // by Side
    Buffer<Numbers> numbers_;
    std::vector<CutEdge> cut_edges_;  // a hash table
    std::array<Outlet, 2> outlets_{};
};

}  // namespace cleave::bsp_detail
