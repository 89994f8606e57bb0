// Ear clipping (Meisters, "Polygons Have Ears", 1975), shortest diagonal first as in Held's FIST (2001). Cutting an ear
// changes no corner's standing but its two neighbours', so each cut costs a few searches of a k-d tree.
#include "cleave/import/triangulate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <numeric>
#include <queue>
#include <tuple>
#include <vector>

namespace cleave {
namespace {

// A triangle thinner than this share of its length is likely three corners in a line, printed to six digits.
constexpr double kSliverOfLength = 1e-5;
// One thinner than this share of the whole face may be flat once it is rounded to floats.
constexpr double kSliverOfFace = 1e-6;

double cross_2d(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

// A closed anticlockwise triangle, whose last edge may lie a margin further out.
struct Ear {
    std::array<glm::dvec2, 3> corners;
    double margin;
    double margin_area = margin * glm::distance(corners[0], corners[2]);

    // Conservative for a box, and exact for a point.
    bool touches(glm::dvec2 low, glm::dvec2 high) const {
        for (int i = 0; i < 3; ++i) {
            const glm::dvec2 edge = corners[(i + 1) % 3] - corners[i];
            const glm::dvec2 innermost{edge.y > 0 ? low.x : high.x, edge.x > 0 ? high.y : low.y};
            if (cross_2d(edge, innermost - corners[i]) < (i == 2 ? -margin_area : 0)) return false;
        }
        return true;
    }
};

// A face's corners in a k-d tree: the middle of each range of `nodes_` parts the rest.
class CornerTree {
public:
    explicit CornerTree(std::span<const glm::dvec2> points) : nodes_(points.size()), places_(points.size()) {
        for (std::uint32_t i = 0; i < points.size(); ++i) nodes_[i] = {.point = points[i], .corner = i};
        build(0, nodes_.size());
    }

    double diagonal() const { return glm::distance(nodes_[nodes_.size() / 2].low, nodes_[nodes_.size() / 2].high); }

    void remove(std::uint32_t corner) {
        const std::size_t place = places_[corner];
        nodes_[place].present = false;
        for (std::size_t begin = 0, end = nodes_.size(); begin < end;) {
            const std::size_t middle = std::midpoint(begin, end);
            --nodes_[middle].present_below;
            if (place >= middle) begin = middle + 1;
            if (place <= middle) end = middle;
        }
    }

    // A keyhole passes through the same point twice, so points on the ear's own corners do not count.
    bool any_within(const Ear& ear) const {
        const auto& [a, b, c] = ear.corners;

        const glm::dvec2 low = glm::min(a, glm::min(b, c)) - ear.margin;
        const glm::dvec2 high = glm::max(a, glm::max(b, c)) + ear.margin;
        const auto search = [&](const auto& self, std::size_t begin, std::size_t end) -> bool {
            if (begin == end) return false;
            const std::size_t middle = std::midpoint(begin, end);
            const Node& node = nodes_[middle];
            if (node.present_below == 0 || node.low.x > high.x || node.low.y > high.y || node.high.x < low.x ||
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
        std::uint32_t present_below;  // counting this one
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
        node.present_below = static_cast<std::uint32_t>(range.size());
        places_[node.corner] = static_cast<std::uint32_t>(middle);
        build(begin, middle);
        build(middle + 1, end);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> places_;
};

class EarClipper {
public:
    // The points run anticlockwise.
    explicit EarClipper(std::span<const glm::dvec2> points)
        : points_(points), tree_(points), least_width_(kSliverOfFace * tree_.diagonal()) {
        const auto count = static_cast<std::uint32_t>(points.size());
        for (std::uint32_t i = 0; i < count; ++i) ring_.push_back({(i + count - 1) % count, (i + 1) % count});
        for (std::uint32_t i = 0; i < count; ++i) offer(i);
    }

    // May be called until two corners are left.
    glm::uvec3 cut() {
        for (;;) {
            Candidate best = queue_.top();
            queue_.pop();
            if (best.version != ring_[best.corner].version) continue;
            if (const Standing standing = confirmed(best); standing != best.standing) {
                best.standing = standing;
                queue_.push(best);
                continue;
            }
            const Link link = ring_[best.corner];
            ring_[link.previous].next = link.next;
            ring_[link.next].previous = link.previous;
            tree_.remove(best.corner);
            offer(link.previous);
            offer(link.next);
            return {link.previous, best.corner, link.next};
        }
    }

private:
    // From the best corner to cut to the worst. Only a face that crosses itself gets to the last two.
    enum class Standing : std::uint8_t { spike, ear, thin_ear, straight, blocked, reflex };

    struct Link {
        std::uint32_t previous;
        std::uint32_t next;
        std::uint32_t version = 0;
    };

    struct Candidate {
        Standing standing;
        double length;  // of the diagonal
        double width;   // across it
        std::uint32_t corner;
        std::uint32_t version;

        // Where all ears are thin, as on a finely divided arc, cutting the widest makes its neighbour wider still.
        auto rank() const { return std::tuple(standing, standing == Standing::thin_ear ? -width : length, corner); }
        bool operator>(const Candidate& other) const { return rank() > other.rank(); }
    };

    std::array<glm::dvec2, 3> around(std::uint32_t corner) const {
        return {points_[ring_[corner].previous], points_[corner], points_[ring_[corner].next]};
    }

    double sliver_width(double length) const { return std::max(kSliverOfLength * length, least_width_); }

    // Judges a corner by its angle alone. The search of the tree waits until it is the best candidate.
    void offer(std::uint32_t corner) {
        const auto [a, b, c] = around(corner);
        const double turn = cross_2d(b - a, c - b);
        const double length = glm::distance(a, c);
        const double width = length > 0 ? turn / length : 0;
        Standing standing = Standing::reflex;
        if (turn > 0) standing = width > sliver_width(length) ? Standing::ear : Standing::thin_ear;
        if (turn == 0) standing = glm::dot(b - a, c - b) > 0 ? Standing::straight : Standing::spike;
        queue_.push({standing, length, width, corner, ++ring_[corner].version});
    }

    Standing confirmed(const Candidate& candidate) const {
        const auto blocked = [&](double margin) { return tree_.any_within({around(candidate.corner), margin}); };
        // An ear whose diagonal grazes a corner would leave a sliver behind.
        if (candidate.standing == Standing::ear && blocked(sliver_width(candidate.length))) return Standing::thin_ear;
        if (candidate.standing == Standing::thin_ear && blocked(0)) return Standing::blocked;
        return candidate.standing;
    }

    std::span<const glm::dvec2> points_;
    CornerTree tree_;
    double least_width_;
    std::vector<Link> ring_;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

}  // namespace

void recut_fan(std::span<const glm::dvec3> positions, std::span<glm::uvec3> fan) {
    const glm::dvec3 hub = positions[fan[0].x];
    const auto facing = [&](glm::uvec3 t) { return glm::cross(positions[t.y] - hub, positions[t.z] - hub); };
    if (fan.size() == 2 && glm::dot(facing(fan[0]), facing(fan[1])) > 0) return;

    glm::dvec3 normal{0};
    for (const glm::uvec3& triangle : fan) normal += facing(triangle);
    const double size = glm::dot(normal, normal);
    if (size == 0 || !std::isfinite(size)) return;

    // Dropping an axis, unlike turning the face, leaves corners that lie in a line exactly so.
    const glm::dvec3 extent = glm::abs(normal);
    const int dropped = extent.x > extent.y && extent.x > extent.z ? 0 : extent.y > extent.z ? 1 : 2;
    int across = (dropped + 1) % 3;
    int along = (dropped + 2) % 3;
    if (normal[dropped] < 0) std::swap(across, along);

    std::vector<std::uint32_t> corners{fan[0].x, fan[0].y};
    for (const glm::uvec3& triangle : fan) corners.push_back(triangle.z);
    std::vector<glm::dvec2> points;
    points.reserve(corners.size());
    for (const std::uint32_t corner : corners) points.emplace_back(positions[corner][across], positions[corner][along]);

    EarClipper clipper(points);
    for (glm::uvec3& triangle : fan) {
        const glm::uvec3 ear = clipper.cut();
        triangle = {corners[ear.x], corners[ear.y], corners[ear.z]};
    }
}

}  // namespace cleave
