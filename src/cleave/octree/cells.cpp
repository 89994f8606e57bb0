#include "cleave/octree/cells.hpp"

#include <bit>
#include <cmath>

#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// The least thickness of a fitted root, as a share of its longest side. In a flat root, both halves of every cell would
// touch every triangle.
constexpr float kThinnestRoot = 1.0F / 1024;

Box bounds_in_parallel(std::span<const glm::vec3> positions) {
    constexpr std::size_t kChunk = 1 << 14;
    std::vector<Box> boxes(positions.size() / kChunk + 1);
    parallel_chunks(positions.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        Box box;
        for (std::size_t i = begin; i < end; ++i) box.include(positions[i]);
        boxes[begin / kChunk] = box;
    });
    Box all;
    for (const Box& box : boxes) all.include(box);
    return all;
}

}  // namespace

Box root_cell(MeshSpans mesh, RootShape shape) {
    if (mesh.positions.empty()) return {glm::vec3(-1), glm::vec3(1)};
    Box root = bounds_in_parallel(mesh.positions);
    const glm::vec3 size = root.size();
    const float longest = max_component(size);
    for (int axis = 0; axis < 3; ++axis) {
        if (shape == RootShape::cube) {
            const float growth = (longest - size[axis]) / 2;
            root.min[axis] -= growth;
            root.max[axis] += growth;
        }
        // It is thickened upward only, so that a flat model lies on the root's face and not between two halves.
        const float thinnest = std::nextafter(root.min[axis] + longest * kThinnestRoot, kInfinity);
        root.max[axis] = std::max(root.max[axis], thinnest);
    }
    return root;
}

Box octant_cell(const Box& cell, unsigned octant) {
    const std::array<glm::vec3, 3> planes{cell.min, cell.center(), cell.max};
    const unsigned x = octant & 1U;
    const unsigned y = octant >> 1 & 1U;
    const unsigned z = octant >> 2 & 1U;
    return {{planes[x].x, planes[y].y, planes[z].z}, {planes[x + 1].x, planes[y + 1].y, planes[z + 1].z}};
}

std::vector<Box> node_cells(const Octree& tree) {
    std::vector<Box> cells(tree.nodes.size(), tree.root);
    for (std::size_t id = 0; id < tree.nodes.size(); ++id) {
        NodeId child = tree.nodes[id].first_child;
        for (unsigned left = tree.nodes[id].child_mask; left != 0; left &= left - 1)
            cells[child++] = octant_cell(cells[id], std::countr_zero(left));
    }
    return cells;
}

}  // namespace cleave
