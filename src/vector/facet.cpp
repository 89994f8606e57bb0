#include "vector/facet.hpp"

#include <cmath>

namespace cleave::vectors {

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

}  // namespace cleave::vectors
