// Ear clipping (Meisters, "Polygons Have Ears", 1975), shortest diagonal first as in Held's FIST (2001). The corners
// wait in a priority queue. Clipping an ear changes the status of its two neighbours only, so each step requeues those
// two and costs a few searches of a k-d tree.
#include "cleave/import/finish/triangulate.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <numeric>
#include <queue>
#include <tuple>
#include <vector>

#include "cleave/geometry/box_measures.hpp"

namespace cleave {
namespace {

// A triangle whose width is below this fraction of its length is probably three collinear points printed to six digits.
constexpr double kSliverWidthPerLength = 1e-5;
// One whose width is below this fraction of its distance from the mesh's origin may be degenerate once rounded to
// floats.
constexpr double kSliverWidthPerMagnitude = 4e-6;
// That bound is capped at this fraction of the polygon's size, or a small polygon far from the origin would be all
// slivers.
constexpr double kSliverWidthPerPolygonSize = 1e-6;

double cross_2d(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

// An anticlockwise triangle, boundary included. Its last edge, the diagonal, is moved outwards by `margin`.
struct Ear {
    std::array<glm::dvec2, 3> corners;
    double margin;
    double margin_area = margin * glm::distance(corners[0], corners[2]);

    // Tests for overlap with a box. The test is conservative, but exact if the box is a single point.
    bool touches(glm::dvec2 low, glm::dvec2 high) const {
        for (int i = 0; i < 3; ++i) {
            const glm::dvec2 edge = corners[(i + 1) % 3] - corners[i];
            const glm::dvec2 innermost{edge.y > 0 ? low.x : high.x, edge.x > 0 ? high.y : low.y};
            if (cross_2d(edge, innermost - corners[i]) < (i == 2 ? -margin_area : 0)) return false;
        }
        return true;
    }
};

// An implicit k-d tree of a polygon's corners: the middle element of each range of `nodes_` splits that range.
class CornerTree {
public:
    explicit CornerTree(std::span<const glm::dvec2> points) : nodes_(points.size()), node_of_corner_(points.size()) {
        for (std::uint32_t i = 0; i < points.size(); ++i) nodes_[i] = {.point = points[i], .corner = i};
        build(0, nodes_.size());
    }

    double diagonal() const { return glm::distance(nodes_[nodes_.size() / 2].low, nodes_[nodes_.size() / 2].high); }

    void remove(std::uint32_t corner) {
        const std::size_t target = node_of_corner_[corner];
        assert(nodes_[target].present);
        nodes_[target].present = false;
        for (std::size_t begin = 0, end = nodes_.size(); begin < end;) {
            const std::size_t middle = std::midpoint(begin, end);
            --nodes_[middle].present_count;
            if (target >= middle) begin = middle + 1;
            if (target <= middle) end = middle;
        }
    }

    // Whether any remaining corner lies in the ear. A keyhole polygon visits the same point twice, so points that
    // coincide with the ear's own corners are ignored.
    bool any_within(const Ear& ear) const {
        const auto& [a, b, c] = ear.corners;

        const glm::dvec2 low = glm::min(a, glm::min(b, c)) - ear.margin;
        const glm::dvec2 high = glm::max(a, glm::max(b, c)) + ear.margin;
        const auto search = [&](const auto& self, std::size_t begin, std::size_t end) -> bool {
            if (begin == end) return false;
            const std::size_t middle = std::midpoint(begin, end);
            const Node& node = nodes_[middle];
            if (node.present_count == 0 || node.low.x > high.x || node.low.y > high.y || node.high.x < low.x ||
                node.high.y < low.y || !ear.touches(node.low, node.high))
                return false;
            const bool own = node.point == a || node.point == b || node.point == c;
            if (own && node.low == node.high) return false;
            if (node.present && !own && ear.touches(node.point, node.point)) return true;
            return self(self, begin, middle) || self(self, middle + 1, end);
        };
        return search(search, 0, nodes_.size());
    }

private:
    struct Node {
        glm::dvec2 point, low, high;
        std::uint32_t corner;
        std::uint32_t present_count;  // in this subtree, including this node
        bool present = true;
    };

    void build(std::size_t begin, std::size_t end) {
        if (begin == end) return;
        const std::span range(&nodes_[begin], end - begin);
        glm::dvec2 low = range[0].point;
        glm::dvec2 high = low;
        for (const Node& node : range) {
            low = glm::min(low, node.point);
            high = glm::max(high, node.point);
        }
        const int axis = high.x - low.x >= high.y - low.y ? 0 : 1;
        const std::size_t middle = std::midpoint(begin, end);
        std::nth_element(range.begin(), range.begin() + static_cast<std::ptrdiff_t>(middle - begin), range.end(),
                         [axis](const Node& a, const Node& b) { return a.point[axis] < b.point[axis]; });
        Node& node = nodes_[middle];
        node.low = low;
        node.high = high;
        node.present_count = static_cast<std::uint32_t>(range.size());
        node_of_corner_[node.corner] = static_cast<std::uint32_t>(middle);
        build(begin, middle);
        build(middle + 1, end);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> node_of_corner_;
};

class EarClipper {
public:
    // The points must be in anticlockwise order. `magnitudes` holds each one's distance from the mesh's origin.
    EarClipper(std::span<const glm::dvec2> points, std::span<const double> magnitudes)
        : points_(points),
          magnitudes_(magnitudes),
          tree_(points),
          face_sliver_width_(kSliverWidthPerPolygonSize * tree_.diagonal()) {
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i) ring_.push_back({(i + count - 1) % count, (i + 1) % count});
        for (std::uint32_t i = 0; i < count; ++i) enqueue(i);
    }

    // Clips the best ear and returns it. It must be called exactly once per triangle, which is two fewer than the
    // corners.
    glm::uvec3 clip() {
        for (;;) {
            assert(!queue_.empty());
            Candidate best = queue_.top();
            queue_.pop();
            if (best.version != ring_[best.corner].version) continue;
            if (const Status status = verified_status(best); status != best.status) {
                best.status = status;
                queue_.push(best);
                continue;
            }
            const Link link = ring_[best.corner];
            ring_[link.previous].next = link.next;
            ring_[link.next].previous = link.previous;
            tree_.remove(best.corner);
            enqueue(link.previous);
            enqueue(link.next);
            return {link.previous, best.corner, link.next};
        }
    }

private:
    // Ordered from the best corner to clip to the worst. Only a self-intersecting polygon needs the last two clipped.
    enum class Status : std::uint8_t { spike, ear, thin_ear, straight, blocked, reflex };

    struct Link {
        std::uint32_t previous;
        std::uint32_t next;
        std::uint32_t version = 0;  // queue entries with an older version are stale
    };

    struct Candidate {
        Status status;
        double length;  // of the diagonal
        double width;   // the corner's distance from the diagonal
        std::uint32_t corner;
        std::uint32_t version;

        // When all ears are thin, as on a finely tessellated arc, clipping the widest makes its neighbour wider still.
        auto rank() const { return std::tuple(status, status == Status::thin_ear ? -width : length, corner); }
        bool operator>(const Candidate& other) const { return rank() > other.rank(); }
    };

    std::array<glm::dvec2, 3> around(std::uint32_t corner) const {
        return {points_[ring_[corner].previous], points_[corner], points_[ring_[corner].next]};
    }

    double sliver_width(std::uint32_t corner, double length) const {
        const double magnitude =
            std::max({magnitudes_[ring_[corner].previous], magnitudes_[corner], magnitudes_[ring_[corner].next]});
        return std::max(kSliverWidthPerLength * length,
                        std::min(kSliverWidthPerMagnitude * magnitude, face_sliver_width_));
    }

    // Classifies a corner by its angle alone. The k-d tree search is deferred until it reaches the top of the queue.
    void enqueue(std::uint32_t corner) {
        const auto [a, b, c] = around(corner);
        const double turn = cross_2d(b - a, c - b);
        const double length = glm::distance(a, c);
        const double width = length > 0 ? turn / length : 0;
        Status status = Status::reflex;
        if (turn > 0) status = width > sliver_width(corner, length) ? Status::ear : Status::thin_ear;
        if (turn == 0) status = glm::dot(b - a, c - b) > 0 ? Status::straight : Status::spike;
        queue_.push({status, length, width, corner, ++ring_[corner].version});
    }

    Status verified_status(const Candidate& candidate) const {
        const auto blocked = [&](double margin) { return tree_.any_within({around(candidate.corner), margin}); };
        // An ear whose diagonal grazes a corner would leave a sliver behind.
        if (candidate.status == Status::ear && blocked(sliver_width(candidate.corner, candidate.length)))
            return Status::thin_ear;
        if (candidate.status == Status::thin_ear && blocked(0)) return Status::blocked;
        return candidate.status;
    }

    std::span<const glm::dvec2> points_;
    std::span<const double> magnitudes_;
    CornerTree tree_;
    double face_sliver_width_;
    std::vector<Link> ring_;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

}  // namespace

void retriangulate_fan(std::span<const glm::dvec3> positions, const glm::dvec3& origin, std::span<glm::uvec3> fan) {
    assert(fan.size() >= 2);
    const glm::dvec3 apex = positions[fan[0].x];
    const auto area_vector = [&](glm::uvec3 t) { return glm::cross(positions[t.y] - apex, positions[t.z] - apex); };
    if (fan.size() == 2 && glm::dot(area_vector(fan[0]), area_vector(fan[1])) > 0) return;

    glm::dvec3 normal{0};
    for (const glm::uvec3& triangle : fan) normal += area_vector(triangle);
    const double size = glm::dot(normal, normal);
    if (size == 0 || !std::isfinite(size)) return;

    // Projects onto a coordinate plane. Unlike a rotation, this keeps collinear corners exactly collinear.
    const glm::dvec3 extent = glm::abs(normal);
    const int dropped = extent.x > extent.y && extent.x > extent.z ? 0 : extent.y > extent.z ? 1 : 2;
    int across = (dropped + 1) % 3;
    int along = (dropped + 2) % 3;
    if (normal[dropped] < 0) std::swap(across, along);

    std::vector<std::uint32_t> corners{fan[0].x, fan[0].y};
    for (const glm::uvec3& triangle : fan) corners.push_back(triangle.z);
    std::vector<glm::dvec2> points;
    std::vector<double> magnitudes;
    points.reserve(corners.size());
    magnitudes.reserve(corners.size());
    for (const std::uint32_t corner : corners) {
        points.emplace_back(positions[corner][across], positions[corner][along]);
        magnitudes.push_back(magnitude(positions[corner] - origin));
    }

    EarClipper clipper(points, magnitudes);
    for (glm::uvec3& triangle : fan) {
        const glm::uvec3 ear = clipper.clip();
        triangle = {corners[ear.x], corners[ear.y], corners[ear.z]};
    }
}

}  // namespace cleave
