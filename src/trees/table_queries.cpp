// All the queries share one depth-first traversal, walk_table(). Each query supplies three functions: the distance to a
// box, the distance beyond which nothing can improve the result, and a triangle test. Nearer children are visited
// first, so that an early hit prunes the farther ones.
//
// A piece is tested as the whole triangle that it was cut from, so that cuts leave no cracks and the answers are
// exactly those of brute force.
#include "trees/table_queries.hpp"

#include <algorithm>
#include <limits>

#include "cleave/query/nearest.hpp"
#include "cleave/query/rounding.hpp"
#include "trees/tree.hpp"

namespace cleave {
namespace {

constexpr double kOutOfReach = std::numeric_limits<double>::infinity();

// Returns the padding for boxes. It also covers the rounding of vertices made by cutting.
double box_margin(const Tree& tree, glm::vec3 point, float radius) {
    return padded_radius(radius, point, magnitude(tree.nodes()[0].box));
}

// The slab test. Returns the distance at which the ray enters the box padded by `margin`, or kOutOfReach on a miss.
double entry_distance(const Ray& ray, const Box& box, double margin) {
    double t_enter = 0;
    double t_exit = kOutOfReach;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - margin - ray.origin[axis];
        const double high = box.max[axis] + margin - ray.origin[axis];
        const double direction = ray.direction[axis];
        if (direction == 0) {
            if (low > 0 || high < 0) return kOutOfReach;
            continue;
        }
        t_enter = std::max(t_enter, (direction > 0 ? low : high) / direction);
        t_exit = std::min(t_exit, (direction > 0 ? high : low) / direction);
    }
    return t_enter <= t_exit ? t_enter : kOutOfReach;
}

// Returns the distance from the point to the box padded by `margin`.
double box_distance(glm::dvec3 point, const Box& box, double margin) {
    const glm::dvec3 nearest = glm::clamp(point, glm::dvec3(box.min), glm::dvec3(box.max));
    return std::max(glm::distance(point, nearest) - margin, 0.0);
}

// Visits each node whose distance is at most limit(), and calls visit(id) with the source triangle of each of its own
// entries. Returns the number of nodes visited.
std::uint32_t walk_table(const Tree& tree, QueryObserver* observer, const auto& distance_to, const auto& limit,
                         const auto& visit) {
    struct StackEntry {
        double distance;
        NodeId node;
    };
    const NodeTable& nodes = tree.nodes();
    const Surface surface = tree.surface();
    std::uint32_t entered = 0;
    std::vector<StackEntry> stack;
    const auto push = [&](NodeId node) {
        if (nodes[node].entries.count == 0) return;
        const double distance = distance_to(nodes[node].box);
        const bool met = distance < kOutOfReach && distance <= limit();
        if (met) stack.push_back({distance, node});
        if (observer != nullptr) observer->box_tested(node, met ? static_cast<float>(distance) : kInfinity);
    };
    push(0);
    while (!stack.empty()) {
        const auto [distance, node] = stack.back();
        stack.pop_back();
        if (distance > limit()) continue;
        ++entered;
        if (observer != nullptr) observer->entered(node);

        // A triangle's pieces are adjacent within a node, so comparing with the previous entry removes the repeats.
        const Range own = nodes[node].own_entries();
        for (std::uint32_t entry = own.first; entry < own.end() && distance <= limit(); ++entry) {
            const TriangleId id = surface.source(tree.triangle_at(entry));
            if (entry == own.first || id != surface.source(tree.triangle_at(entry - 1))) visit(id);
        }
        const auto before = static_cast<std::ptrdiff_t>(stack.size());
        for (const NodeId child : nodes.children(node)) push(child);
        // The nearest child goes on top of the stack.
        std::sort(stack.begin() + before, stack.end(), [](const StackEntry& a, const StackEntry& b) {
            return std::pair(a.distance, a.node) > std::pair(b.distance, b.node);
        });
    }
    return entered;
}

// Runs walk_table(), and tests each triangle as soon as it is reached.
Visits walk_and_test(const Tree& tree, QueryObserver* observer, const auto& distance_to, const auto& limit,
                     const auto& test) {
    const Surface whole(tree.mesh());
    Visits visits;
    visits.nodes = walk_table(tree, observer, distance_to, limit, [&](TriangleId id) {
        ++visits.triangles;
        if (observer != nullptr) observer->tested(id);
        test(id, whole.corners(id));
    });
    return visits;
}

RayResult trace_table(const Tree& tree, const Ray& ray, Search search, QueryObserver* observer) {
    const double margin = box_margin(tree, ray.origin, 0);
    const RaySpace space(ray);
    NearestHit nearest(ray);
    const Visits visits = walk_and_test(
        tree, observer, [&](const Box& box) { return entry_distance(ray, box, margin); },
        [&] { return nearest.limit_for(search); },
        [&](TriangleId id, const Triangle& corners) { nearest.offer_ray(space, id, corners); });
    return {nearest.hit(), visits};
}

}  // namespace

RayResult TableQueries::nearest_hit(const Ray& ray, QueryObserver* observer) const {
    return trace_table(tree_, ray, Search::nearest, observer);
}

AnyHitResult TableQueries::any_hit(const Ray& ray, QueryObserver* observer) const {
    const RayResult first = trace_table(tree_, ray, Search::any, observer);
    return {first.hit.has_value(), first.visits};
}

RayResult TableQueries::first_touch(const Ray& ray, float radius, QueryObserver* observer) const {
    if (radius <= 0) return nearest_hit(ray, observer);
    const double margin = box_margin(tree_, ray.origin, radius);
    NearestHit nearest(ray);
    const Visits visits = walk_and_test(
        tree_, observer, [&](const Box& box) { return entry_distance(ray, box, margin); },
        [&] { return nearest.limit(); },
        [&](TriangleId id, const Triangle& corners) { nearest.offer_sphere(radius, id, corners); });
    return {nearest.hit(), visits};
}

Visits TableQueries::touching(const Sphere& sphere, std::vector<TriangleId>& touched, QueryObserver* observer) const {
    const double margin = box_margin(tree_, sphere.center, sphere.radius);
    touched.clear();
    const std::uint32_t entered = walk_table(
        tree_, observer, [&](const Box& box) { return box_distance(sphere.center, box, margin); }, [] { return 0.0; },
        [&](TriangleId id) { touched.push_back(id); });

    // Several nodes may list a triangle, but it is tested once.
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    const Visits visits{entered, static_cast<std::uint32_t>(touched.size())};
    const Surface whole(tree_.mesh());
    std::erase_if(touched, [&](TriangleId id) {
        if (observer != nullptr) observer->tested(id);
        return !touches(sphere, whole.corners(id));
    });
    return visits;
}

RayResult TableQueries::closest_point(glm::vec3 point, QueryObserver* observer) const {
    const double margin = box_margin(tree_, point, 0);
    NearestHit nearest(Ray{point});
    const Visits visits = walk_and_test(
        tree_, observer, [&](const Box& box) { return box_distance(point, box, margin); },
        [&] { return nearest.limit(); },
        [&](TriangleId id, const Triangle& corners) { nearest.offer_closest_point(id, corners); });
    return {nearest.hit(), visits};
}

}  // namespace cleave
