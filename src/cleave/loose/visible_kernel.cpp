// Frustum culling in a loose octree. A node is tested against all six planes at once, and objects eight at a time.
#include <bit>
#include <cstring>

#include "cleave/geometry/frustum.hpp"
#include "cleave/loose/search.hpp"
#include "cleave/simd/lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

struct PlaneLanes {
    Floats x, y, z, offset;

    Floats distance(Floats at_x, Floats at_y, Floats at_z) const { return x * at_x + y * at_y + z * at_z + offset; }
};

struct SphereLanes {
    Floats x, y, z, radius;
};

SphereLanes transposed(const SpherePool::Spheres& spheres) {
    static_assert(SpherePool::kWidth == 8 && sizeof(Sphere) == 4 * sizeof(float));
    SphereLanes lanes;
    gather([&](int lane) { return &spheres[lane]; }, lanes.x, lanes.y, lanes.z, lanes.radius);
    return lanes;
}

class VisibleSearch {
public:
    VisibleSearch(const LooseState& state, const LooseView& view, const VisitIds& visit, const CullObserver& observer)
        : state_(state),
          observer_(observer),
          eye_(view.eye),
          test_nodes_(view.tests == CullTests::nodes || view.tests == CullTests::both),
          test_objects_(view.tests == CullTests::objects || view.tests == CullTests::both),
          batch_(visit) {
        // The two spare lanes hold planes of zeros, which nothing is outside.
        float x[8] = {}, y[8] = {}, z[8] = {}, offsets[8] = {};
        for (int i = 0; i < 6; ++i) {
            const auto& [normal, offset] = view.frustum.planes[i];
            each_plane_[i] = {splat(normal.x), splat(normal.y), splat(normal.z), splat(offset)};
            x[i] = normal.x;
            y[i] = normal.y;
            z[i] = normal.z;
            offsets[i] = offset;
        }
        all_planes_ = {load(x), load(y), load(z), load(offsets)};
    }

    void run() {
        enter(state_.nodes.root(), kAllPlanes);
        gather_requested();
        batch_.flush();
    }

private:
    // `planes` are the frustum planes that may still cull an object here. Each level halves the cell, so the range of a
    // float's exponent bounds the recursion.
    void enter(NodeId id, PlaneMask planes) {
        const LooseNode& node = state_.nodes[id];
        if (test_nodes_ && planes != 0) {
            const Containment containment = classify_node(node, planes);
            if (observer_) observer_(id, containment);
            if (containment == Containment::outside) return;
        }
        request(node.objects, test_objects_ ? planes : 0);
        if (node.occupied != 0) enter_children(id, planes);
    }

    // Visits the children near to far: the eye's own octant first, and last the four beyond the dividing plane that
    // lies farthest from the eye.
    void enter_children(NodeId id, PlaneMask planes) {
        const LooseNode& node = state_.nodes[id];
        for (unsigned octant = 0; octant < 8; ++octant) {
            if (node.has_child(octant)) state_.nodes.prefetch(state_.nodes.child(id, octant));
        }
        const glm::vec3 gap = glm::abs(eye_ - node.center);
        const unsigned last = gap.x > gap.y && gap.x > gap.z ? 0 : gap.y > gap.z ? 1 : 2;
        const unsigned nearest = node.octant_of(eye_);
        for (unsigned turn = 0; turn < 8; ++turn) {
            // Multiplying by 9 repeats the three bits, so the shift rotates them until the top one is on axis `last`.
            const unsigned octant = nearest ^ ((turn * 9 >> (2 - last)) & 7U);
            if ((node.occupied >> octant & 1U) != 0) enter(state_.nodes.child(id, octant), planes);
        }
    }

    // Tests the node against all six planes, and drops from `planes` those that can cull none of its objects. An object
    // whose centre is inside a plane is never outside it, so a plane is dropped as soon as the tight cell is inside it.
    Containment classify_node(const LooseNode& node, PlaneMask& planes) const {
        const Floats low_x = splat(node.cell.min.x), high_x = splat(node.cell.max.x);
        const Floats low_y = splat(node.cell.min.y), high_y = splat(node.cell.max.y);
        const Floats low_z = splat(node.cell.min.z), high_z = splat(node.cell.max.z);
        const Ints up_x = all_planes_.x >= 0, up_y = all_planes_.y >= 0, up_z = all_planes_.z >= 0;
        const Floats max_distance =
            all_planes_.distance(select(up_x, high_x, low_x), select(up_y, high_y, low_y), select(up_z, high_z, low_z));
        if (bits(max_distance < -node.half_size) != 0) return Containment::outside;
        const Floats min_distance =
            all_planes_.distance(select(up_x, low_x, high_x), select(up_y, low_y, high_y), select(up_z, low_z, high_z));
        planes &= bits(min_distance < 0);
        return planes == 0 ? Containment::inside : Containment::crossing;
    }

    // The search is bound by memory latency. So each block is prefetched when it is found, and read in a later batch.
    void request(const SphereChain& chain, PlaneMask planes) {
        for (auto link = SpherePool::first(chain); link; link = state_.pool.next(link)) {
            state_.pool.prefetch_ids(link.block);
            if (planes != 0) state_.pool.prefetch_spheres(link.block);
            requests_[request_count_++] = {link, planes};
            if (request_count_ == requests_.size()) gather_requested();
        }
    }

    void gather_requested() {
        for (const auto& [link, planes] : std::span(requests_).first(std::exchange(request_count_, 0))) {
            const SpherePool::Ids& ids = state_.pool.ids(link.block);
            if (planes == 0) {
                std::memcpy(batch_.room(), ids.data(), sizeof ids);
                batch_.keep(link.used);
            } else {
                const unsigned visible = ~lanes_outside(link.block, planes) & ((1U << link.used) - 1);
                compress(ids.data(), visible, batch_.room());
                batch_.keep(count_lanes(visible));
            }
        }
    }

    unsigned lanes_outside(std::uint32_t block, PlaneMask planes) const {
        const SphereLanes spheres = transposed(state_.pool.spheres(block));
        Ints outside{};
        for (; planes != 0; planes &= planes - 1) {
            outside |=
                each_plane_[std::countr_zero(planes)].distance(spheres.x, spheres.y, spheres.z) < -spheres.radius;
        }
        return bits(outside);
    }

    struct Request {
        SpherePool::Link link;
        PlaneMask planes;  // the planes that the block's spheres must be tested against
    };

    PlaneLanes all_planes_;     // one plane in each of the first six lanes
    PlaneLanes each_plane_[6];  // each plane in all eight lanes
    const LooseState& state_;
    const CullObserver& observer_;
    glm::vec3 eye_;
    bool test_nodes_;
    bool test_objects_;
    std::size_t request_count_ = 0;
    std::array<Request, 64> requests_;
    IdBatch batch_;
};

}  // namespace

void search_visible(const LooseState& state, const LooseView& view, const VisitIds& visit,
                    const CullObserver& observer) {
    VisibleSearch(state, view, visit, observer).run();
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
