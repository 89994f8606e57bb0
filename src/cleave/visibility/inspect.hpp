// Describes and checks baked sets. It is not part of the public interface.
#pragma once

#include <functional>

#include "cleave/visibility/visibility.hpp"

namespace cleave {

inline constexpr NodeId kLastViewNode = (1U << 29) - 1;

inline ViewNode view_node(std::uint32_t axis, float split, NodeId first_child) {
    return {split, axis & 7U, first_child & kLastViewNode};
}

// Calls visit(cell, its clusters) for every view cell.
void for_each_cell(const VisibleSets& sets,
                   const std::function<void(const ViewCell&, std::span<const std::uint32_t>)>& visit);

std::size_t cell_count(const VisibleSets& sets);

// The size of the cells and the sets.
inline std::size_t stored_bytes(const VisibleSets& sets) {
    return sets.nodes.size() * sizeof(ViewNode) + sets.codes.size();
}

// No cell lies deeper in its tree.
inline constexpr std::uint32_t kDeepestViewCell = 96;

// Throws Error with the cause, unless every function can safely be given these sets.
void check_sets(const VisibleSets& sets);

// Sets each cluster's box from its triangles.
void bound_clusters(const MeshView& mesh, VisibleSets& sets);

}  // namespace cleave
