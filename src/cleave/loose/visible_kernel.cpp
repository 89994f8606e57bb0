#include <bit>
#include <cmath>
#include <cstring>

#include "cleave/geometry/frustum.hpp"
#include "cleave/loose/search.hpp"
#include "cleave/support/lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"
namespace {

struct PlaneLanes {
    Floats x, y, z, offset;

    Floats distance(Floats at_x, Floats at_y, Floats at_z) const { return x * at_x + y * at_y + z * at_z + offset; }
};

struct SphereLanes {
    Floats x, y, z, radius;
};

SphereLanes transposed(const SpherePool::Spheres& spheres) {
    Floats pairs[4];
    static_assert(sizeof pairs == sizeof spheres);
    for (int i = 0; i < 4; ++i) std::memcpy(&pairs[i], &spheres[2 * i], sizeof(Floats));
    const Floats low_xy = __builtin_shufflevector(pairs[0], pairs[1], 0, 4, 8, 12, 1, 5, 9, 13);
    const Floats low_zr = __builtin_shufflevector(pairs[0], pairs[1], 2, 6, 10, 14, 3, 7, 11, 15);
    const Floats high_xy = __builtin_shufflevector(pairs[2], pairs[3], 0, 4, 8, 12, 1, 5, 9, 13);
    const Floats high_zr = __builtin_shufflevector(pairs[2], pairs[3], 2, 6, 10, 14, 3, 7, 11, 15);
    return {__builtin_shufflevector(low_xy, high_xy, 0, 1, 2, 3, 8, 9, 10, 11),
            __builtin_shufflevector(low_xy, high_xy, 4, 5, 6, 7, 12, 13, 14, 15),
            __builtin_shufflevector(low_zr, high_zr, 0, 1, 2, 3, 8, 9, 10, 11),
            __builtin_shufflevector(low_zr, high_zr, 4, 5, 6, 7, 12, 13, 14, 15)};
}

// Writes the chosen lanes one after another, without a branch. It may write anything to the rest of a block's room.
void copy_lanes(const SpherePool::Ids& ids, unsigned chosen, LooseOctree::Id* room) {
    for (unsigned lane = 0; lane < SpherePool::kWidth; ++lane) {
        *room = ids[lane];
        room += chosen >> lane & 1U;
    }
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
        for (int i = 0; i < 6; ++i) {
            const auto& [normal, offset] = view.frustum.planes[i];
            each_plane_[i] = {splat(normal.x), splat(normal.y), splat(normal.z), splat(offset)};
            all_planes_.x[i] = normal.x;
            all_planes_.y[i] = normal.y;
            all_planes_.z[i] = normal.z;
            all_planes_.offset[i] = offset;
        }
    }

    void run() {
        enter(state_.nodes.root(), kAllPlanes);
        gather_requested();
        batch_.flush();
    }

private:
    // `planes` are those that an object here may be outside. Recurses no deeper than floats have exponents.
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

    // The eye's own octant comes first. Crossing the dividing plane that lies farthest from the eye comes last.
    void enter_children(NodeId id, PlaneMask planes) {
        const LooseNode& node = state_.nodes[id];
        for (unsigned octant = 0; octant < 8; ++octant) {
            if (node.has_child(octant)) state_.nodes.prefetch(state_.nodes.child(id, octant));
        }
        const glm::vec3 gap = glm::abs(eye_ - node.center);
        const unsigned last = gap.x > gap.y && gap.x > gap.z ? 0 : gap.y > gap.z ? 1 : 2;
        const unsigned nearest = node.octant_of(eye_);
        for (unsigned turn = 0; turn < 8; ++turn) {
            const unsigned octant = nearest ^ ((turn * 9 >> (2 - last)) & 7U);
            if ((node.occupied >> octant & 1U) != 0) enter(state_.nodes.child(id, octant), planes);
        }
    }

    // All six planes at once. An object is never outside a plane that its centre is inside, so it takes only the tight
    // cell to be rid of a plane.
    Containment classify_node(const LooseNode& node, PlaneMask& planes) const {
        const Floats low_x = splat(node.cell.min.x), high_x = splat(node.cell.max.x);
        const Floats low_y = splat(node.cell.min.y), high_y = splat(node.cell.max.y);
        const Floats low_z = splat(node.cell.min.z), high_z = splat(node.cell.max.z);
        const Ints up_x = all_planes_.x >= 0, up_y = all_planes_.y >= 0, up_z = all_planes_.z >= 0;
        const Floats most = all_planes_.distance(up_x ? high_x : low_x, up_y ? high_y : low_y, up_z ? high_z : low_z);
        if (bits(most < -node.half_size) != 0) return Containment::outside;
        const Floats least = all_planes_.distance(up_x ? low_x : high_x, up_y ? low_y : high_y, up_z ? low_z : high_z);
        planes &= bits(least < 0);
        return planes == 0 ? Containment::inside : Containment::crossing;
    }

    // The search waits on memory, not on sums. So blocks are asked for as they are found, and read some dozens later.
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
                copy_lanes(ids, visible, batch_.room());
                batch_.keep(std::popcount(visible));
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
        PlaneMask planes;  // to test its spheres against
    };

    PlaneLanes all_planes_{};  // one in each of the first six lanes
    PlaneLanes each_plane_[6];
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

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
