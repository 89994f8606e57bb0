#include "vector/hidden_faces.hpp"

#include "cleave/geometry/clip_where.hpp"
#include "vector/adjacency.hpp"

namespace cleave::vectors {
namespace {

// These are in pixels. A piece that is narrower than the first is a crack between the facets that cover the rest. An
// overlap that is narrower than the second is the rounding of a common edge.
constexpr double kNarrowestPiece = 0.01;
constexpr double kNarrowestOverlap = 1e-4;
// Surfaces are taken to lie in one plane only within this distance, since a depth buffer tells them apart as finely.
constexpr double kCoplanar = 2e-3;

bool is_wider(const Polygon& polygon, double width) {
    double twice_area = 0;
    double perimeter = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec2 edge(polygon[(i + 1) % polygon.size()] - polygon[i]);
        twice_area += cross(glm::dvec2(polygon[i] - polygon[0]), edge);
        perimeter += glm::length(edge);
    }
    return twice_area > width * perimeter;
}

// Keeps the part in which a linear function of the point is not negative. Appends the rest to `others`, if given.
void keep_side(Polygon& polygon, const auto& height_of, std::vector<Polygon>* others) {
    if (std::ranges::all_of(polygon, [&](const glm::dvec3& point) { return height_of(point) >= 0; })) return;
    if (others != nullptr) {
        Polygon other = polygon;
        clip_where(other, [&](const glm::dvec3& point) { return -height_of(point); });
        if (is_wider(other, kNarrowestPiece)) others->push_back(std::move(other));
    }
    clip_where(polygon, height_of);
}

// Whether one of the convex polygon's edges has all the points outside it, or on it.
bool separates(const auto& polygon, const auto& points) {
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
        const glm::dvec2 edge(polygon[i] - polygon[before]);
        const double extent = std::max(std::abs(edge.x), std::abs(edge.y));
        double inset = 0;
        for (const glm::dvec3& point : points) inset = std::max(inset, cross(edge, glm::dvec2(point - polygon[i])));
        // Rounding gives a very short edge an arbitrary direction.
        if (inset <= kNarrowestOverlap * extent && extent > kNarrowestOverlap) return true;
    }
    return false;
}

class Subtraction {
public:
    Subtraction(const FacetScene& scene, const Subject& subject) : scene_(scene), subject_(subject) {}

    // Calls uncovered(Polygon) for each piece that is left, until it returns false.
    void run(const auto& uncovered) const {
        if (subject_.facet.edge_on) return;
        std::vector<Polygon> open(1, Polygon(subject_.facet.corners.begin(), subject_.facet.corners.end()));
        while (!open.empty()) {
            Polygon piece = std::move(open.back());
            open.pop_back();
            if (const std::uint32_t cover = find_cover(piece); cover != kNoFacet) {
                keep_covered(piece, cover, &open);
            } else if (!uncovered(std::move(piece))) {
                return;
            }
        }
    }

private:
    // Returns any facet that covers some of the piece, or kNoFacet.
    std::uint32_t find_cover(const Polygon& piece) const {
        const ScreenBox bounds = box_around(piece);
        const double farthest = scene_.just_behind(bounds.min.z);
        const auto may_cover = [&](const ScreenBox& box) {
            return box.meets(bounds, -kNarrowestOverlap) && box.max.z >= farthest;
        };
        const auto enters = [&](const ScreenBox& box) {
            if (!may_cover(box)) return false;
            // The box of a long, slanting piece is much too large.
            if (box.max.x - box.min.x > bounds.max.x - bounds.min.x) return true;
            const std::array<glm::dvec3, 4> corners{
                {box.min, {box.max.x, box.min.y, 0}, box.max, {box.min.x, box.max.y, 0}}};
            return !separates(piece, corners);
        };
        std::uint32_t cover = kNoFacet;
        Polygon common;
        scene_.index().search(enters, [&](std::uint32_t id) {
            const Facet& other = scene_[id];
            if (other.edge_on || !may_cover(box_around(other.corners)) || !subject_.covered_by(id)) return true;
            if (separates(other.corners, piece) || separates(piece, other.corners)) return true;
            common = piece;
            keep_covered(common, id, nullptr);
            if (is_wider(common, kNarrowestOverlap)) cover = id;
            return cover == kNoFacet;
        });
        return cover;
    }

    void keep_covered(Polygon& polygon, std::uint32_t id, std::vector<Polygon>* others) const {
        const Facet& cover = scene_[id];
        for (int i = 0; i < 3; ++i) {
            const ScreenSegment edge = cover.edge(i);
            const auto inset = [&](const glm::dvec3& point) {
                return cross(edge.run(), glm::dvec2(point - edge.from));
            };
            keep_side(polygon, inset, others);
        }
        // The later facet has a head start. It must be the same whichever of the two is the subject, or they would
        // leave a hole between them.
        const double start = (subject_.decal ? kContact : kCoplanar) * (id >= subject_.first_later ? 1 : -1);
        const Facet& steeper = glm::length(cover.slope) > glm::length(subject_.facet.slope) ? cover : subject_.facet;
        const auto lead = [&](const glm::dvec3& point) {
            return cover.nearness_over(point) + start * steeper.nearness_per_pixel(point, scene_.scale());
        };
        keep_side(polygon, lead, others);
    }

    const FacetScene& scene_;
    const Subject& subject_;
};

}  // namespace

bool shows(const FacetScene& scene, const Subject& subject) {
    bool any = false;
    Subtraction(scene, subject).run([&](const Polygon& /*piece*/) {
        any = true;
        return false;
    });
    return any;
}

std::vector<Polygon> uncovered_parts(const FacetScene& scene, const Subject& subject) {
    std::vector<Polygon> parts;
    Subtraction(scene, subject).run([&](Polygon piece) {
        parts.push_back(std::move(piece));
        return true;
    });
    return parts;
}

}  // namespace cleave::vectors
