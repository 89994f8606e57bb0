// What an engine submits when it draws a tree's ranges as they are.
#pragma once

#include "trees/tree.hpp"

namespace cleave {

// A triangle counts once for each cell that lists it, and once for each piece that it was cut into.
std::size_t triangles_in(std::span<const Range> ranges);

// Counts draw calls. A run of entries with one material takes one, even across ranges, as with multi-draw.
class DrawCalls {
public:
    // Takes time in proportion to the tree's entries. The tree must outlive this.
    explicit DrawCalls(const Tree& tree);

    // Takes two binary searches for each range. The ranges must ascend.
    std::size_t of(std::span<const Range> ranges) const;

private:
    std::uint32_t material_at(std::uint32_t entry) const;

    const Tree& tree_;
    Surface surface_;
    std::vector<std::uint32_t> changes_;  // the entries whose material differs from that of the one before
};

// The draw calls for the whole mesh, in the file's order.
std::size_t draw_calls_of(const Mesh& mesh);

}  // namespace cleave
