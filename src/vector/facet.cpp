#include "vector/facet.hpp"

#include <bit>
#include <cmath>

namespace cleave::vectors {
namespace {

std::uint64_t corner_hash(const glm::dvec3& corner) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = 0;
    // Adding zero turns -0 into 0.
    for (int axis = 0; axis < 3; ++axis)
        hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(corner[axis] + 0.0)) * kGoldenRatio;
    return (hash ^ hash >> 32) * kGoldenRatio;
}

}  // namespace

void subtract(std::vector<Interval>& intervals, Interval gap, double least) {
    const auto first = std::ranges::upper_bound(intervals, gap.from, {}, &Interval::to);
    const auto end = std::ranges::lower_bound(first, intervals.end(), gap.to, {}, &Interval::from);
    if (first == end) return;
    const Interval before{first->from, gap.from};
    const Interval after{gap.to, (end - 1)->to};
    auto place = intervals.erase(first, end);
    if (after.size() > least) place = intervals.insert(place, after);
    if (before.size() > least) intervals.insert(place, before);
}

Interval ScreenSegment::along(const ScreenSegment& other, double reach) const {
    // The tangent of the widest angle at which two lines can be said to run together.
    constexpr double kMostSlant = 0.25;
    const Interval nowhere{1, 0};
    // These products are all too large by the other's length.
    const glm::dvec2 axis = other.run();
    const double advance = glm::dot(axis, run());
    const double drift = cross(axis, run());
    if (!(std::abs(drift) < kMostSlant * std::abs(advance))) return nowhere;

    const glm::dvec2 start(from - other.from);
    const double progress = glm::dot(axis, start);
    const double squared = glm::dot(axis, axis);
    Interval beside;
    beside.keep_where(progress, progress + advance);
    beside.keep_where(squared - progress, squared - progress - advance);
    const double contact = reach * std::sqrt(squared);
    const auto is_close = [&](double at) { return std::abs(cross(axis, start) + drift * at) <= contact; };
    return is_close(beside.from) && is_close(beside.to) ? beside : nowhere;
}

double DepthScale::depth(double nearness) const {
    return focal_length > 0 ? focal_length * std::log(nearest / nearness) : -nearness;
}

void Facet::place(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    // In a facet that is narrower than this many pixels, the rounding of the corners would dominate the slope.
    constexpr double kLeastWidth = 2 * kRounding;
    const glm::dvec3 plane = glm::cross(b - a, c - a);
    corners = plane.z < 0 ? std::array{a, c, b} : std::array{a, b, c};
    edge_on = !(std::abs(plane.z) > kLeastWidth * std::max(edge(0).length(), edge(2).length()));
    slope = edge_on ? glm::dvec2(0) : glm::dvec2(plane) / -plane.z;
}

std::optional<Overlap> overlap(const Facet& facet, const ScreenSegment& segment, double reach) {
    const glm::dvec2 run = segment.run();
    const double length = glm::length(run);
    const auto side_of = [&](int corner) { return cross(run, glm::dvec2(facet.corners[corner] - segment.from)); };
    const auto [rightmost, leftmost] = std::minmax({side_of(0), side_of(1), side_of(2)});
    const double contact = reach * length;
    if (rightmost > contact || leftmost < -contact) return std::nullopt;

    Overlap found{{}, leftmost > contact, rightmost < -contact};
    for (int i = 0; i < 3; ++i) {
        const ScreenSegment edge = facet.edge(i);
        found.interval.keep_where(cross(edge.run(), glm::dvec2(segment.from - edge.from)),
                                  cross(edge.run(), glm::dvec2(segment.to - edge.from)));
    }
    // Along an edge, rounding alone would decide whether the segment is inside.
    for (int i = 0; i < 3; ++i) {
        const Interval beside = segment.along(facet.edge(i), reach);
        if (beside.empty()) continue;
        const Interval inside = found.interval;
        if (inside.empty() || (inside.size() - beside.size()) * length <= reach)
            (glm::dot(run, facet.edge(i).run()) > 0 ? found.right : found.left) = false;
        found.interval =
            inside.empty() ? beside : Interval{std::min(inside.from, beside.from), std::max(inside.to, beside.to)};
    }
    return found.interval.empty() ? std::nullopt : std::optional(found);
}

void remove_copies(std::vector<Facet>& facets) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hashes;
    hashes.reserve(facets.size());
    for (std::uint32_t id = 0; id < facets.size(); ++id) {
        const auto& [a, b, c] = facets[id].corners;
        hashes.emplace_back(corner_hash(a) + corner_hash(b) + corner_hash(c), id);
    }
    std::ranges::sort(hashes);
    std::vector<bool> is_copy(facets.size());
    for (std::size_t i = 1; i < hashes.size(); ++i) {
        is_copy[hashes[i].second] =
            hashes[i].first == hashes[i - 1].first &&
            std::ranges::is_permutation(facets[hashes[i].second].corners, facets[hashes[i - 1].second].corners);
    }
    std::size_t kept = 0;
    for (std::size_t id = 0; id < facets.size(); ++id) {
        if (!is_copy[id]) facets[kept++] = facets[id];
    }
    facets.resize(kept);
}

std::vector<std::uint32_t> neighbours(std::span<const Facet> facets) {
    // A hash table, at most half full, holds the first edge that was met with each pair of ends.
    std::vector<std::uint32_t> slots(std::bit_ceil(facets.size() * 6), kNoFacet);
    std::vector<std::uint32_t> twins(facets.size() * 3, kNoFacet);
    std::vector<bool> crowded(twins.size());
    const auto edge_at = [&](std::uint32_t index) { return facets[index / 3].edge(static_cast<int>(index % 3)); };
    for (std::uint32_t index = 0; index < twins.size(); ++index) {
        if (facets[index / 3].edge_on) continue;
        const ScreenSegment edge = edge_at(index);
        for (auto at = static_cast<std::size_t>((corner_hash(edge.from) + corner_hash(edge.to)) >> 32);; ++at) {
            std::uint32_t& first = slots[at & (slots.size() - 1)];
            if (first == kNoFacet) {
                first = index;
                break;
            }
            const ScreenSegment met = edge_at(first);
            const bool opposite = met.from == edge.to && met.to == edge.from;
            if (!opposite && (met.from != edge.from || met.to != edge.to)) continue;
            if (!opposite || twins[first] != kNoFacet) crowded[first] = true;
            twins[first] = index;
            break;
        }
    }
    std::vector<std::uint32_t> across(twins.size(), kNoFacet);
    for (std::uint32_t index = 0; index < twins.size(); ++index) {
        if (twins[index] == kNoFacet || crowded[index]) continue;
        across[index] = twins[index] / 3;
        across[twins[index]] = index / 3;
    }
    return across;
}

}  // namespace cleave::vectors
