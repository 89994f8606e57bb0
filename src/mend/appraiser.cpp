#include "mend/appraiser.hpp"

#include <algorithm>
#include <map>

#include "cleave/simd/compiler.hpp"
#include "mend/triangle_measures.hpp"

namespace cleave {
namespace {

// A miss is measured in this share of the gap between the two surfaces. A pixel's loss goes smoothly from -1/2 to 1/2
// over a few such units, and not in a step: a near miss from this camera would be a hit from the next.
constexpr double kMissUnitInGaps = 0.25;
// A pixel that a third surface would keep wrong counts for this much, since that one may be mended later.
constexpr float kUndecidedWeight = 0.3F;
// Cutting moves a patch's key by less than about this share of its longest edge.
constexpr double kKeyReachInEdges = 0.6;
constexpr std::size_t kFragmentsPrefetched = 8;

// Whether the second triangle lies wholly beyond one edge of the first, which runs anticlockwise.
bool lies_beside(const std::array<glm::vec2, 3>& own, const std::array<glm::vec2, 3>& other) {
    // Shared corners lie on the edge but for rounding, which is far below this share of the triangle's height.
    constexpr float kOnEdge = 1e-5F;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec2 edge = own[(i + 1) % 3] - own[i];
        const auto height = [&](glm::vec2 p) { return edge.x * (p.y - own[i].y) - edge.y * (p.x - own[i].x); };
        if (std::ranges::max({height(other[0]), height(other[1]), height(other[2])}) <=
            kOnEdge * height(own[(i + 2) % 3]))
            return true;
    }
    return false;
}

}  // namespace

void Appraiser::set_lane(Constraints& constraints, std::size_t lane, const Fragment& fragment,
                         const Demand& demand) const {
    const SortKeys& keys = evidence_.keys(fragment);
    double curve = 0;
    glm::dvec3 slope = keys.gradient().value_or(glm::dvec3(0));
    double offset = 0;
    double gap = glm::distance(fragment.point, demand.rival->point);
    if (keys.gradient()) {
        offset = keys.of(constraints.origin) - demand.limit;
        gap *= keys.steepness();
    } else {
        // Near the limit, distance - limit is about (distance^2 - limit^2) / (2 limit), and it has the same sign
        // always.
        const glm::dvec3 from_eye = constraints.origin - keys.eye();
        curve = 1 / (2 * demand.limit);
        slope = 2 * curve * from_eye;
        offset = curve * (glm::dot(from_eye, from_eye) - demand.limit * demand.limit);
    }
    const double scale = (demand.in_front ? 1 : -1) / (gap * kMissUnitInGaps);
    const glm::vec2 place = constraints.flat(fragment.point);
    Block& block = constraints.blocks.back();
    block.x[lane] = place.x;
    block.y[lane] = place.y;
    block.curve[lane] = static_cast<float>(scale * curve);
    block.slope_x[lane] = static_cast<float>(scale * glm::dot(slope, constraints.axes[0]));
    block.slope_y[lane] = static_cast<float>(scale * glm::dot(slope, constraints.axes[1]));
    block.offset[lane] = static_cast<float>(scale * offset);
    const Sort& sort = evidence_.sort();
    block.takes_most[lane] = sort && (sort->key == TableKey::farthest) == demand.in_front ? 1 : 0;
}

CLEAVE_ALWAYS_INLINE inline Appraiser::Lanes Appraiser::losses(const Block& block, const FlatTriangle& t) const {
    Lanes miss{};
    if (!evidence_.sort() || evidence_.sort()->key == TableKey::average) {
        const glm::vec2 p = (t[0] + t[1] + t[2]) * (1.0F / 3);
        const float squared = glm::dot(p, p);
        for (std::size_t i = 0; i < kLanes; ++i)
            miss[i] = block.curve[i] * squared + block.slope_x[i] * p.x + block.slope_y[i] * p.y + block.offset[i];
    } else {
        for (std::size_t i = 0; i < kLanes; ++i) {
            const auto at = [&](glm::vec2 p) { return block.slope_x[i] * p.x + block.slope_y[i] * p.y; };
            const float least = std::min(at(t[0]), std::min(at(t[1]), at(t[2])));
            const float most = std::max(at(t[0]), std::max(at(t[1]), at(t[2])));
            miss[i] = least + block.takes_most[i] * (most - least) + block.offset[i];
        }
    }
    Lanes loss{};
    for (std::size_t i = 0; i < kLanes; ++i) loss[i] = 0.5F * miss[i] / (1 + std::abs(miss[i]));
    return loss;
}

Appraiser::Constraints& Appraiser::constraints_of(PatchId patch) {
    const auto found = std::ranges::find(read_, patch, &Constraints::patch);
    if (found != read_.end()) return *found;

    const Triangle& t = evidence_.work()[patch].corners;
    const glm::dvec3 along = glm::normalize(glm::dvec3(t[1]) - glm::dvec3(t[0]));
    Constraints& constraints =
        read_.emplace_back(Constraints{patch, centroid(t), {along, glm::normalize(glm::cross(area_normal(t), along))}});
    const std::span<const std::uint32_t> fragments = evidence_.fragments_of(patch);
    const std::size_t stride = fragments.size() / most_read_ + 1;
    const double reach = kKeyReachInEdges * longest_edge(t);
    std::size_t count = 0;
    for (std::size_t i = 0; i < fragments.size(); i += stride) {
        // A patch's fragments are scattered, and the rest of a pixel lies on both sides of each.
        if (const std::size_t ahead = i + kFragmentsPrefetched * stride; ahead < fragments.size()) {
            simd::prefetch(&evidence_[std::max(fragments[ahead], 1U) - 1]);
            simd::prefetch(&evidence_[fragments[ahead]] + 1);
        }
        const Fragment& fragment = evidence_[fragments[i]];
        const std::optional<Demand> demand = evidence_.demand(fragments[i]);
        if (!demand || fragment.point == demand->rival->point) continue;
        if (!demand->is_met(fragment.key)) {
            constraints.rivals.push_back(demand->rival->patch);
        } else if (std::abs(fragment.key - demand->limit) > reach * evidence_.keys(fragment).steepness()) {
            continue;
        }
        const std::size_t lane = count++ % kLanes;
        if (lane == 0) constraints.blocks.emplace_back();
        set_lane(constraints, lane, fragment, *demand);
        constraints.blocks.back().weight[lane] = static_cast<float>(stride) * (demand->decides ? 1 : kUndecidedWeight);
    }
    constraints.outline = {constraints.flat(t[0]), constraints.flat(t[1]), constraints.flat(t[2])};
    for (Block& block : constraints.blocks) block.loss = losses(block, constraints.outline);
    return constraints;
}

double Appraiser::gain(const Edit& edit) {
    const Patchwork& work = evidence_.work();
    Lanes sums{};
    for (const PatchId old : edit.removed) {
        const Constraints& constraints = constraints_of(old);
        for (const Patch& patch : edit.added) {
            if (!work.same_face(work[old], patch)) continue;
            const Triangle& c = patch.corners;
            const FlatTriangle t{constraints.flat(c[0]), constraints.flat(c[1]), constraints.flat(c[2])};
            if (lies_beside(constraints.outline, t)) continue;
            for (const Block& block : constraints.blocks) {
                const Lanes loss = losses(block, t);
                for (std::size_t i = 0; i < kLanes; ++i) {
                    const auto side = [&](glm::vec2 a, glm::vec2 b) {
                        return (b.x - a.x) * (block.y[i] - a.y) - (b.y - a.y) * (block.x[i] - a.x) >= 0 ? 1 : 0;
                    };
                    const auto inside = static_cast<float>(side(t[0], t[1]) & side(t[1], t[2]) & side(t[2], t[0]));
                    sums[i] += inside * block.weight[i] * (block.loss[i] - loss[i]);
                }
            }
        }
    }
    double gain = 0;
    for (const float sum : sums) gain += sum;
    return gain;
}

std::vector<PatchId> Appraiser::rivals(PatchId patch, std::size_t count) {
    std::map<PatchId, std::size_t> times;
    for (const PatchId rival : constraints_of(patch).rivals) ++times[rival];
    std::vector<PatchId> worst;
    while (worst.size() < count && !times.empty()) {
        const auto most = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
        worst.push_back(most->first);
        times.erase(most);
    }
    return worst;
}

}  // namespace cleave
