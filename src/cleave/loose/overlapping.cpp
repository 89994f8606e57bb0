#include <bit>
#include <limits>

#include "cleave/loose/search.hpp"

namespace cleave {
namespace {

// This works in doubles, where the square of a float neither overflows nor underflows.
bool spheres_touch(const Sphere& a, const Sphere& b) {
    const glm::dvec3 gap = glm::dvec3(a.center) - glm::dvec3(b.center);
    const double reach = double{a.radius} + double{b.radius};
    return glm::dot(gap, gap) <= reach * reach;
}

// Sets bit i if an object in octant i could touch the sphere, given the largest radius that the octant can hold.
unsigned octants_in_reach(const LooseNode& node, const Sphere& sphere) {
    const auto squared_gaps = [&](glm::vec3 min, glm::vec3 max) {
        const glm::dvec3 gap = glm::dvec3(sphere.center) - glm::dvec3(glm::clamp(sphere.center, min, max));
        return gap * gap;
    };
    const std::array halves{squared_gaps(node.cell.min, node.center), squared_gaps(node.center, node.cell.max)};
    // A root that has grown to the end of float may be less than twice its child.
    const float largest = node.half_size < std::numeric_limits<float>::max() ? node.half_size / 2 : node.half_size;
    const double reach = double{sphere.radius} + double{largest};
    unsigned octants = 0;
    for (unsigned i = 0; i < 8; ++i) {
        const double squared = halves[i & 1U].x + halves[i >> 1 & 1U].y + halves[i >> 2].z;
        octants |= static_cast<unsigned>(squared <= reach * reach) << i;
    }
    return octants;
}

// Each level halves the size, so the range of a float's exponent bounds the depth of the recursion.
void gather_overlapping(const LooseState& state, NodeId id, const Sphere& sphere, IdBatch& batch) {
    const LooseNode& node = state.nodes[id];
    for (auto link = SpherePool::first(node.objects); link; link = state.pool.next(link)) {
        for (std::uint32_t lane = 0; lane < link.used; ++lane) {
            *batch.room() = state.pool.ids(link.block)[lane];
            batch.keep(spheres_touch(sphere, state.pool.spheres(link.block)[lane]) ? 1 : 0);
        }
    }
    if (node.occupied == 0) return;
    for (unsigned octants = node.occupied & octants_in_reach(node, sphere); octants != 0; octants &= octants - 1) {
        gather_overlapping(state, state.nodes.child(id, std::countr_zero(octants)), sphere, batch);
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
