// The two searches of a loose octree. Each tests a node's cell with the same arithmetic as an object's centre. Rounding
// is monotonic, so the answer is exactly what testing every object would give.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "cleave/loose/state.hpp"
#include "cleave/simd/dispatch.hpp"

namespace cleave {

using VisitIds = std::function<void(std::span<const LooseOctree::Id>)>;

// Gathers ids, so that the caller's visitor is inlined in a loop and not called through a pointer for each.
class IdBatch {
public:
    explicit IdBatch(const VisitIds& visit) : visit_(visit) {}

    // The caller writes up to a block of ids here, and then tells keep() how many of them count.
    LooseOctree::Id* room() { return ids_.data() + count_; }
    void keep(std::size_t count) {
        count_ += count;
        if (count_ > ids_.size() - SpherePool::kWidth) flush();
    }

    void flush() {
        if (count_ > 0) visit_({ids_.data(), count_});
        count_ = 0;
    }

private:
    const VisitIds& visit_;
    std::size_t count_ = 0;
    std::array<LooseOctree::Id, 512> ids_;
};

struct LooseView {
    Frustum frustum;
    glm::vec3 eye;
    CullTests tests;
};

CLEAVE_KERNEL(void search_visible(const LooseState& state, const LooseView& view, const VisitIds& visit,
                                  const CullObserver& observer))

void search_overlapping(const LooseState& state, const Sphere& sphere, const VisitIds& visit);

}  // namespace cleave
