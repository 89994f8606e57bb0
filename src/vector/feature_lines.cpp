// A mesh's connectivity cannot tell a line from a seam. Two boxes that stand flush have a crease and a border where the
// eye sees one flat wall, and so does every T-junction. So connectivity only proposes lines, and the picture decides:
// a stretch is a seam if the surfaces that are seen on its two sides both reach it, and meet at less than the angle.
#include "vector/feature_lines.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

#include "vector/adjacency.hpp"
#include "vector/gather.hpp"
#include "vector/hidden_lines.hpp"

namespace cleave::vectors {
namespace {

// In degrees. Rounded coordinates tilt the triangles of one plane against each other by less than this.
constexpr double kFlatAngle = 0.5;

bool are_smooth(const Facet& a, const Facet& b, double least_cosine) {
    return glm::dot(a.normal, b.normal) >= least_cosine;
}

bool is_seam_at(const FacetScene& scene, const ScreenSegment& segment, std::span<const Contact> contacts, double along,
                double least_cosine) {
    // Of the facets that reach the line from one side, the one that rises fastest toward the eye covers the others.
    const glm::dvec2 leftward(-segment.run().y, segment.run().x);
    const Facet* left = nullptr;
    const Facet* right = nullptr;
    for (const auto& [shared, id] : contacts) {
        if (along < shared.interval.from || along > shared.interval.to) continue;
        const Facet& facet = scene[id];
        if (shared.left && (left == nullptr || glm::dot(facet.slope - left->slope, leftward) > 0)) left = &facet;
        if (shared.right && (right == nullptr || glm::dot(facet.slope - right->slope, leftward) < 0)) right = &facet;
    }
    return left != nullptr && right != nullptr && are_smooth(*left, *right, least_cosine);
}

void add_drawn_parts(const FacetScene& scene, const ScreenSegment& segment, double least_cosine,
                     std::vector<ScreenSegment>& lines) {
    const double length = segment.length();
    if (length == 0) return;
    std::vector<Contact> contacts;
    std::vector<Interval> drawn = visible_parts(scene, segment, {}, &contacts);
    if (drawn.empty()) return;
    std::vector<double> stops;
    for (const Contact& contact : contacts)
        stops.insert(stops.end(), {contact.overlap.interval.from, contact.overlap.interval.to});
    std::ranges::sort(stops);
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const Interval between{stops[i - 1], stops[i]};
        if (!between.empty() && is_seam_at(scene, segment, contacts, (between.from + between.to) / 2, least_cosine))
            subtract(drawn, between, kContact / length);
    }
    for (const Interval part : drawn) lines.push_back(segment.part(part));
}

// How a facet lies against another's plane.
struct Straddling {
    Straddling(const Facet& facet, const Facet& plane, const DepthScale& scale) {
        for (int i = 0; i < 3; ++i) {
            leads[i] = plane.nearness_over(facet.corners[i]);
            const double slack = kContact * plane.nearness_per_pixel(facet.corners[i], scale);
            sides[i] = leads[i] > slack ? 1 : leads[i] < -slack ? -1 : 0;
        }
    }

    bool crosses() const { return std::ranges::min(sides) < 0 && std::ranges::max(sides) > 0; }
    bool has_edge_in_plane() const { return std::ranges::count(sides, 0) == 2; }

    // Returns the line in which the facet meets the plane, which it must cross or have an edge in.
    ScreenSegment chord(const Facet& facet) const {
        std::array<glm::dvec3, 2> ends{};
        for (int i = 0, found = 0; i < 3; ++i) {
            const int next = (i + 1) % 3;
            if (sides[i] == 0 && sides[next] == 0) return facet.edge(i);
            if (crosses() && (leads[i] > 0) != (leads[next] > 0))
                ends[found++] = facet.edge(i).at(leads[i] / (leads[i] - leads[next]));
        }
        return {ends[0], ends[1]};
    }

    std::array<double, 3> leads{};
    std::array<int, 3> sides{};
};

// Returns where one facet passes through the other or stands on it. Facets that merely share an edge do neither.
std::optional<ScreenSegment> crossing(const Facet& a, const Facet& b, const DepthScale& scale) {
    const Straddling of_a(a, b, scale);
    if (!of_a.crosses() && !of_a.has_edge_in_plane()) return std::nullopt;
    const Straddling of_b(b, a, scale);
    const bool in_a = of_b.crosses();
    if (!in_a && !(of_a.crosses() && of_b.has_edge_in_plane())) return std::nullopt;
    const ScreenSegment chord = in_a ? of_a.chord(a) : of_b.chord(b);
    const std::optional<Overlap> shared = overlap(in_a ? b : a, chord, kContact);
    if (!shared || shared->interval.size() * chord.length() <= kContact) return std::nullopt;
    return chord.part(shared->interval);
}

}  // namespace

std::vector<ScreenSegment> feature_lines(const FacetScene& scene, double crease_angle, Progress& progress) {
    const double crease_cosine = std::cos(glm::radians(std::max(crease_angle, kFlatAngle)));
    const double flat_cosine = std::cos(glm::radians(kFlatAngle));
    const std::vector<std::uint32_t> across = neighbours(scene.facets());
    return gather<ScreenSegment>(scene.size(), progress, [&](std::uint32_t id, std::vector<ScreenSegment>& lines) {
        const Facet& facet = scene[id];
        for (int i = 0; i < 3; ++i) {
            const std::uint32_t other = across[id * 3 + i];
            if (other == kNoFacet || (other > id && !are_smooth(facet, scene[other], crease_cosine)))
                add_drawn_parts(scene, facet.edge(i), crease_cosine, lines);
        }
        if (facet.edge_on) return;

        const ScreenBox bounds = box_around(facet.corners);
        const auto enters = [&](const ScreenBox& box) {
            return box.meets(bounds) && box.max.z >= scene.just_behind(bounds.min.z) &&
                   bounds.max.z >= scene.just_behind(box.min.z);
        };
        scene.index().search(enters, [&](std::uint32_t other) {
            if (other <= id || scene[other].edge_on || !enters(box_around(scene[other].corners))) return true;
            if (const auto line = crossing(facet, scene[other], scene.scale()))
                add_drawn_parts(scene, *line, flat_cosine, lines);
            return true;
        });
    });
}

}  // namespace cleave::vectors
