// Ulrich, "Loose octrees", Game Programming Gems, 2000.
#include "cleave/loose/nodes.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace cleave {

LooseNodes::LooseNodes(float half_size, float min_half_size) : min_half_size_(min_half_size) {
    const float half = std::max(half_size, min_half_size);
    root_ = allocate({.cell = {glm::vec3(-half), glm::vec3(half)}, .half_size = half});
}

NodeId LooseNodes::find_or_create(const Sphere& sphere, NodeId start) {
    NodeId id = start;
    while (!nodes_[id].can_hold(sphere)) {
        if (id == root_) grow_toward(sphere.center);
        id = nodes_[id].parent;
    }
    while (sphere.radius <= nodes_[id].half_size / 2) {
        const unsigned octant = nodes_[id].octant_of(sphere.center);
        if (!nodes_[id].has_child(octant)) {
            if (nodes_[id].half_size / 2 < min_half_size_) break;
            add_child(id, octant);
        }
        id = children_[id][octant];
    }
    return id;
}

void LooseNodes::occupy(NodeId id) {
    for (bool was_vacant = nodes_[id].vacant(); was_vacant && id != root_; id = nodes_[id].parent) {
        LooseNode& node = nodes_[id];
        assert(node.excess_place < excess_.size() && excess_[node.excess_place] == id);
        nodes_[excess_.back()].excess_place = node.excess_place;
        excess_[node.excess_place] = excess_.back();
        excess_.pop_back();
        node.excess_place = kNoIndex;

        was_vacant = nodes_[node.parent].vacant();
        nodes_[node.parent].occupied |= static_cast<std::uint8_t>(1U << node.octant);
    }
}

void LooseNodes::release(NodeId id) {
    for (; nodes_[id].vacant() && id != root_; id = nodes_[id].parent) {
        list_as_excess(id);
        nodes_[nodes_[id].parent].occupied &= static_cast<std::uint8_t>(~(1U << nodes_[id].octant));
    }
}

void LooseNodes::purge() {
    unused_.insert(unused_.end(), excess_.begin(), excess_.end());
    for (const NodeId id : excess_) {
        nodes_[nodes_[id].parent].child_mask &= static_cast<std::uint8_t>(~(1U << nodes_[id].octant));
    }
    excess_.clear();
}

NodeId LooseNodes::allocate(const LooseNode& node) {
    if (unused_.empty()) {
        children_.resize(nodes_.size() + 1);
        nodes_.push_back(node);
        return static_cast<NodeId>(nodes_.size() - 1);
    }
    const NodeId id = unused_.back();
    unused_.pop_back();
    nodes_[id] = node;
    return id;
}

void LooseNodes::add_child(NodeId parent, unsigned octant) {
    LooseNode child{.cell = nodes_[parent].cell, .half_size = nodes_[parent].half_size / 2};
    for (int axis = 0; axis < 3; ++axis) {
        ((octant >> axis & 1U) != 0 ? child.cell.min : child.cell.max)[axis] = nodes_[parent].center[axis];
    }
    // The sum is taken in doubles, where it cannot overflow.
    child.center = (glm::dvec3(child.cell.min) + glm::dvec3(child.cell.max)) / 2.0;
    const NodeId id = allocate(child);
    link_child(parent, octant, id);
    list_as_excess(id);
}

void LooseNodes::link_child(NodeId parent, unsigned octant, NodeId child) {
    assert(!nodes_[parent].has_child(octant));
    children_[parent][octant] = child;
    nodes_[parent].child_mask |= static_cast<std::uint8_t>(1U << octant);
    nodes_[child].parent = parent;
    nodes_[child].octant = static_cast<std::uint8_t>(octant);
}

// The old root becomes an octant of the new one, whose centre is one of its corners. The cell is clamped to the
// range of floats.
void LooseNodes::grow_toward(glm::vec3 point) {
    constexpr float kLargest = std::numeric_limits<float>::max();
    const NodeId old = root_;
    const unsigned octant = nodes_[old].octant_of(point) ^ 7U;
    LooseNode root{.cell = nodes_[old].cell, .half_size = std::min(2 * nodes_[old].half_size, kLargest)};
    for (int axis = 0; axis < 3; ++axis) {
        const bool downward = (octant >> axis & 1U) != 0;
        float& side = (downward ? root.cell.min : root.cell.max)[axis];
        root.center[axis] = side;
        side = std::clamp(downward ? side - root.half_size : side + root.half_size, -kLargest, kLargest);
    }
    root.occupied = static_cast<std::uint8_t>(1U << octant);
    root_ = allocate(root);
    link_child(root_, octant, old);
    release(old);
}

void LooseNodes::list_as_excess(NodeId id) {
    excess_.push_back(id);
    nodes_[id].excess_place = static_cast<std::uint32_t>(excess_.size() - 1);
}

}  // namespace cleave
