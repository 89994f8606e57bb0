#pragma once

#include <array>
#include <vector>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/loose/sphere_pool.hpp"
#include "cleave/simd/compiler.hpp"

namespace cleave {

// A node stores its own corners, which are exact copies of its parent's corners and centre. So a cell contains its
// children and their objects' centres however the floats round, and no query needs a tolerance.
struct alignas(64) LooseNode {
    Box cell;
    float half_size = 0;  // the largest radius in or under it; half the cell's edge, apart from rounding
    SphereChain objects;
    std::uint8_t child_mask = 0;  // bit i: octant i has a child
    std::uint8_t occupied = 0;    // bit i: there is an object in or under that child
    std::uint8_t octant = 0;      // in its parent
    glm::vec3 center{0};
    NodeId parent = kNoNode;
    std::uint32_t excess_place = kNoIndex;  // in the list of excess nodes

    bool has_child(unsigned in_octant) const { return (child_mask >> in_octant & 1U) != 0; }
    bool vacant() const { return objects.count == 0 && occupied == 0; }

    bool can_hold(const Sphere& sphere) const {
        const glm::vec3& at = sphere.center;
        return sphere.radius <= half_size && at.x >= cell.min.x && at.x <= cell.max.x && at.y >= cell.min.y &&
               at.y <= cell.max.y && at.z >= cell.min.z && at.z <= cell.max.z;
    }

    unsigned octant_of(glm::vec3 point) const { return cleave::octant_of(point, center); }
};
static_assert(sizeof(LooseNode) == 64, "one cache line");

// The nodes of a loose octree. An excess node is one with no object in or under it, which purge() would remove.
class LooseNodes {
public:
    LooseNodes(float half_size, float min_half_size);

    NodeId root() const { return root_; }
    LooseNode& operator[](NodeId id) { return nodes_[id]; }
    const LooseNode& operator[](NodeId id) const { return nodes_[id]; }
    // The node must have that child.
    NodeId child(NodeId id, unsigned octant) const { return children_[id][octant]; }
    void prefetch(NodeId id) const { simd::prefetch(&nodes_[id]); }
    std::size_t count() const { return nodes_.size() - unused_.size(); }
    std::size_t excess_count() const { return excess_.size(); }

    void set_min_half_size(float min_half_size) { min_half_size_ = min_half_size; }

    // Whether the node can hold the sphere, and no new child of it could.
    bool is_best_fit(NodeId id, const Sphere& sphere) const {
        const LooseNode& node = nodes_[id];
        const float child_half_size = node.half_size / 2;
        return node.can_hold(sphere) && (child_half_size < min_half_size_ || child_half_size < sphere.radius);
    }

    // Returns the node that a sphere belongs in. The search is shortest if `start` is close to it.
    NodeId find_or_create(const Sphere& sphere, NodeId start);

    // Call occupy() before a node gains an object, and release() after it loses one.
    void occupy(NodeId id);
    void release(NodeId id);

    void purge();

private:
    NodeId allocate(const LooseNode& node);
    void add_child(NodeId parent, unsigned octant);
    void link_child(NodeId parent, unsigned octant, NodeId child);
    void grow_toward(glm::vec3 point);
    void list_as_excess(NodeId id);

    std::vector<LooseNode> nodes_;
    std::vector<std::array<NodeId, 8>> children_;  // one entry for each node
    std::vector<NodeId> unused_;
    std::vector<NodeId> excess_;  // every vacant node but the root
    NodeId root_ = 0;
    float min_half_size_;
};

}  // namespace cleave
