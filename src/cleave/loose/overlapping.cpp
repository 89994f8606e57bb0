#include <bit>

#include "cleave/loose/search.hpp"

namespace cleave {
namespace {

// In doubles, where no float's square overflows or vanishes.
bool spheres_touch(const Sphere& a, const Sphere& b) {
    const glm::dvec3 gap = glm::dvec3(a.center) - glm::dvec3(b.center);
    const double reach = double{a.radius} + double{b.radius};
    return glm::dot(gap, gap) <= reach * reach;
}

// Recurses no deeper than floats have exponents.
void gather_overlapping(const LooseState& state, NodeId id, const Sphere& sphere, IdBatch& batch) {
    const LooseNode& node = state.nodes[id];
    for (auto link = SpherePool::first(node.objects); link; link = state.pool.next(link)) {
        for (std::uint32_t lane = 0; lane < link.used; ++lane) {
            *batch.room() = state.pool.ids(link.block)[lane];
            batch.keep(spheres_touch(sphere, state.pool.spheres(link.block)[lane]) ? 1 : 0);
        }
    }
    for (unsigned octants = node.occupied; octants != 0; octants &= octants - 1) {
        const NodeId child_id = state.nodes.child(id, std::countr_zero(octants));
        const LooseNode& child = state.nodes[child_id];
        // The largest object that the child could hold, as near as it could be.
        const Sphere nearest{glm::clamp(sphere.center, child.cell.min, child.cell.max), child.half_size};
        if (spheres_touch(sphere, nearest)) gather_overlapping(state, child_id, sphere, batch);
    }
}

}  // namespace

void search_overlapping(const LooseState& state, const Sphere& sphere, const VisitIds& visit) {
    if (sphere.radius < 0) return;
    IdBatch batch(visit);
    gather_overlapping(state, state.nodes.root(), sphere, batch);
    batch.flush();
}

}  // namespace cleave
