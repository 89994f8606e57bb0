#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "cleave/geometry/shapes.hpp"

namespace cleave {

// What visit_visible tests against the frustum. Whatever it does not test counts as visible.
enum class CullTests { none, nodes, objects, both };

struct LooseState;

// An octree of moving spheres. A cell's loose bounds are twice its size, so a sphere's radius gives its level and its
// centre gives its cell.
//
// Bounds that are not finite, or have a negative radius, are refused: the call returns false and changes nothing.
// Any number of threads may use the const members at once. A tree that was moved from may only be assigned to.
class LooseOctree {
public:
    using Id = std::uint32_t;  // the caller's own; any value

    // The root starts around the origin, no smaller than the minimum, and doubles toward whatever lies outside it.
    // Throws Error unless both sizes are positive and finite. Cells that hold about 24 objects are fastest.
    LooseOctree(float half_size, float min_half_size);
    LooseOctree(const LooseOctree& other);
    LooseOctree(LooseOctree&& other) noexcept;
    LooseOctree& operator=(const LooseOctree& other);
    LooseOctree& operator=(LooseOctree&& other) noexcept;
    ~LooseOctree();

    // Returns false, and changes nothing, if the id is already there.
    bool add(Id id, Sphere bounds);
    // Returns false if the id is absent. It also drops the id's queued update.
    bool remove(Id id);
    bool contains(Id id) const;

    // Visits see the old bounds until process_updates(). True if the id was queued already; the last bounds win.
    // Ignores an absent id.
    bool queue_update(Id id, Sphere bounds) { return enqueue(id, bounds); }
    // Takes expected time linear in the queued updates.
    void process_updates();

    // Applies only to new nodes. Throws Error unless it is positive and finite.
    void set_min_half_size(float min_half_size);

    std::size_t size() const;
    std::size_t node_count() const;
    // Counts the nodes, other than the root, that have no object in or under them. purge() removes exactly those.
    std::size_t excess_node_count() const;
    // Takes time linear in that count. Emptied nodes stay until then, since they are often refilled a frame later.
    void purge();

    // Both call visit(Id) once per object, and allocate nothing. `visit` may start other visits and queue updates, but
    // must not otherwise change the tree.

    // Visits every object that is not wholly outside one of the frustum's planes, roughly front to back from the eye.
    void visit_visible(const Frustum& frustum, glm::vec3 eye, auto&& visit, CullTests tests = CullTests::both) const {
        find_visible(frustum, eye, one_by_one(visit), tests);
    }

    // Visits every object that touches the sphere.
    void visit_overlapping(Sphere sphere, auto&& visit) const { find_overlapping(sphere, one_by_one(visit)); }

private:
    using VisitBatch = std::function<void(std::span<const Id>)>;

    static VisitBatch one_by_one(auto& visit) {
        return [&visit](std::span<const Id> ids) {
            for (const Id id : ids) visit(id);
        };
    }
    // It takes a reference, since a Sphere passed in registers is reassembled through memory, which stalls.
    bool enqueue(Id id, const Sphere& bounds);
    void find_visible(const Frustum& frustum, glm::vec3 eye, const VisitBatch& visit, CullTests tests) const;
    void find_overlapping(Sphere sphere, const VisitBatch& visit) const;

    friend struct LooseState;
    std::unique_ptr<LooseState> state_;
};

}  // namespace cleave
