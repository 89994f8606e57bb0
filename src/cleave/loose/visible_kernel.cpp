#include <bit>
#include <cmath>
#include <cstring>

#include "cleave/geometry/frustum.hpp"
#include "cleave/loose/search.hpp"
#include "cleave/support/lanes.hpp"

CLEAVE_KERNEL_BEGIN
namespace {

struct PlaneLanes {
    Floats x, y, z, offset;

    Floats distance(Floats at_x, Floats at_y, Floats at_z) const { return x * at_x + y * at_y + z * at_z + offset; }
};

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
        if (test_objects_ && planes != 0) {
            gather_tested(node.objects, planes);
        } else {
            gather_all(node.objects);
        }
        if (node.occupied != 0) enter_children(node, planes);
    }

    // The eye's own octant comes first. Crossing the dividing plane that lies farthest from the eye comes last.
    void enter_children(const LooseNode& node, PlaneMask planes) {
        const glm::vec3 gap = glm::abs(eye_ - node.center);
        const unsigned last = gap.x > gap.y && gap.x > gap.z ? 0 : gap.y > gap.z ? 1 : 2;
        const unsigned nearest = node.octant_of(eye_);
        for (unsigned turn = 0; turn < 8; ++turn) {
            const unsigned octant = nearest ^ ((turn * 9 >> (2 - last)) & 7U);
            if ((node.occupied >> octant & 1U) != 0) enter(node.children[octant], planes);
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

    void gather_all(const SphereChain& chain) {
        for (auto link = SpherePool::first(chain); link; link = state_.pool.next(link)) {
            std::memcpy(batch_.room(), state_.pool.ids(link.block).data(), sizeof(SpherePool::Ids));
            batch_.keep(link.used);
        }
    }

    void gather_tested(const SphereChain& chain, PlaneMask planes) {
        for (auto link = SpherePool::first(chain); link; link = state_.pool.next(link)) {
            const SpherePool::Spheres& spheres = state_.pool.spheres(link.block);
            const Floats x = load(spheres.x.data()), y = load(spheres.y.data()), z = load(spheres.z.data());
            const Floats limit = -load(spheres.radius.data());
            Ints outside{};
            for (PlaneMask rest = planes; rest != 0; rest &= rest - 1) {
                outside |= each_plane_[std::countr_zero(rest)].distance(x, y, z) < limit;
            }
            const unsigned visible = ~bits(outside) & ((1U << link.used) - 1);
            LooseOctree::Id* room = batch_.room();
            std::size_t kept = 0;
            for (unsigned lane = 0; lane < SpherePool::kWidth; ++lane) {
                room[kept] = state_.pool.ids(link.block)[lane];
                kept += visible >> lane & 1U;
            }
            batch_.keep(kept);
        }
    }

    PlaneLanes all_planes_{};  // one in each of the first six lanes
    PlaneLanes each_plane_[6];
    const LooseState& state_;
    const CullObserver& observer_;
    glm::vec3 eye_;
    bool test_nodes_;
    bool test_objects_;
    IdBatch batch_;
};

}  // namespace

void search_visible(const LooseState& state, const LooseView& view, const VisitIds& visit,
                    const CullObserver& observer) {
    VisibleSearch(state, view, visit, observer).run();
}

CLEAVE_KERNEL_END
