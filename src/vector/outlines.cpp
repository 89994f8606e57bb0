// Each step here splits an edge or removes two opposite ones. So every corner keeps as many edges leaving as arriving,
// and the edges always close into rings, whatever rounding has done. At worst a ring has a slit of no width.
#include "vector/outlines.hpp"

#include <compare>
#include <utility>

#include "vector/polylines.hpp"

namespace cleave::vectors {
namespace {

// In steps of 1 / kVectorStepsInPixel.
struct GridPoint {
    int x;
    int y;

    glm::dvec2 steps() const { return {x, y}; }
    auto operator<=>(const GridPoint&) const = default;
};

struct GridEdge {
    GridPoint from;
    GridPoint to;

    auto operator<=>(const GridEdge&) const = default;
};

// Removes the pairs of opposite edges, and sorts the rest.
void cancel_opposites(std::vector<GridEdge>& edges) {
    std::vector<GridEdge> reversed;
    reversed.reserve(edges.size());
    for (const GridEdge& edge : edges) reversed.push_back({edge.to, edge.from});
    std::ranges::sort(edges);
    std::ranges::sort(reversed);
    std::vector<GridEdge> left;
    std::ranges::set_difference(edges, reversed, std::back_inserter(left));
    edges = std::move(left);
}

// Splits sorted edges at the corners that lie on them.
std::vector<GridEdge> split_at_junctions(const std::vector<GridEdge>& edges) {
    // Rounding moves both the corner and the edge by up to 0.71 steps.
    constexpr double kReach = 1.5;
    std::vector<GridEdge> split;
    std::vector<std::pair<double, GridPoint>> stops;
    for (const GridEdge& edge : edges) {
        const glm::dvec2 run = edge.to.steps() - edge.from.steps();
        const double squared = glm::dot(run, run);
        const double reach = kReach * std::sqrt(squared);
        stops.clear();
        auto other = std::ranges::lower_bound(edges, std::min(edge.from.x, edge.to.x) - 1, {},
                                              [](const GridEdge& e) { return e.from.x; });
        for (; other != edges.end() && other->from.x <= std::max(edge.from.x, edge.to.x) + 1; ++other) {
            const glm::dvec2 offset = other->from.steps() - edge.from.steps();
            const double along = glm::dot(offset, run);
            if (along > 0 && along < squared && std::abs(cross(run, offset)) <= reach)
                stops.emplace_back(along, other->from);
        }
        std::ranges::sort(stops);
        GridPoint from = edge.from;
        for (const auto& stop : stops) split.push_back({std::exchange(from, stop.second), stop.second});
        split.push_back({from, edge.to});
    }
    return split;
}

// The edges are sorted, so each ring starts at its least point, which is a true corner.
std::vector<Polyline> rings_of(const std::vector<GridEdge>& edges) {
    std::vector<Polyline> rings;
    std::vector<bool> used(edges.size());
    for (std::size_t start = 0; start < edges.size(); ++start) {
        if (used[start]) continue;
        Polyline ring{edges[start].from.steps() / kVectorStepsInPixel};
        for (std::size_t at = start;;) {
            used[at] = true;
            const GridPoint reached = edges[at].to;
            ring.push_back(reached.steps() / kVectorStepsInPixel);
            if (reached == edges[start].from) break;
            at = std::ranges::lower_bound(edges, reached, {}, &GridEdge::from) - edges.begin();
            while (used[at]) ++at;
        }
        ring = simplified(ring);
        ring.pop_back();
        if (ring.size() >= 3) rings.push_back(std::move(ring));
    }
    return rings;
}

}  // namespace

std::vector<Polyline> merged_outline(std::span<const Polygon> polygons) {
    const auto on_grid = [](const glm::dvec3& point) {
        const glm::ivec2 steps(glm::round(glm::dvec2(point) * kVectorStepsInPixel));
        return GridPoint{steps.x, steps.y};
    };
    std::vector<GridEdge> edges;
    for (const Polygon& polygon : polygons) {
        for (std::size_t i = 0; i < polygon.size(); ++i)
            edges.push_back({on_grid(polygon[i]), on_grid(polygon[(i + 1) % polygon.size()])});
    }
    cancel_opposites(edges);
    if (polygons.size() > 1) {
        edges = split_at_junctions(edges);
        cancel_opposites(edges);
    }
    return rings_of(edges);
}

}  // namespace cleave::vectors
