#include "cleave/bsp/build/outline.hpp"

#include <algorithm>
#include <utility>

namespace cleave::bsp_detail {
namespace {

// Returns the part of the outline on the side where `sign` times the height is positive.
Outline side_of_outline(const Outline& outline, std::span<const double> heights, double sign) {
    Outline part;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const std::size_t k = (i + 1) % outline.size();
        const double here = sign * heights[i];
        const double next = sign * heights[k];
        if (here >= 0) part.push_back(outline[i]);
        if (here == 0 && next < 0) part.back().edge = EdgeKind::inner;
        if ((here > 0 && next < 0) || (here < 0 && next > 0)) {
            const Vertex& from = outline[i].vertex;
            const Vertex& to = outline[k].vertex;
            const Vertex crossing{from.position + (to.position - from.position) * (here / (here - next)),
                                  std::min(from.thickness, to.thickness)};
            part.push_back({crossing, here > 0 ? EdgeKind::inner : outline[i].edge, OutlineCorner::kOnDiagonal});
        }
    }
    return part;
}

// Removes and returns what lies to the right of the line. Unless it is to be `exact`, a corner within its thickness of
// the line lies on it.
Outline split_off(Outline& outline, glm::dvec3 from, glm::dvec3 to, glm::dvec3 normal, bool exact) {
    const double length = glm::distance(from, to);
    std::vector<double> heights;
    heights.reserve(outline.size());
    for (const OutlineCorner& corner : outline) {
        // This is exactly 0 at both ends of the line.
        const double height = glm::dot(glm::cross(to - from, corner.vertex.position - from), normal) / length;
        heights.push_back(exact || std::abs(height) > corner.vertex.thickness ? height : 0);
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (lowest >= 0) return {};
    if (highest <= 0) return std::exchange(outline, {});
    Outline beyond = side_of_outline(outline, heights, -1);
    outline = side_of_outline(outline, heights, 1);
    return beyond;
}

// A fan from an end of a diagonal does not cross that diagonal, and so makes fewer pieces.
std::uint32_t hub_of_fan(const BuildInput& input, const FaceSet& set, const Face& face) {
    const std::span<const Corner> corners = set.corners_of(face);
    for (HalfEdge edge = 3 * face.source; edge < 3 * face.source + 3; ++edge) {
        const HalfEdge twin = input.joined->twins[edge];
        if (twin == kNoHalfEdge) continue;
        for (const HalfEdge end : {edge, twin}) {
            const glm::dvec3 point = input.mesh.positions[vertex_at(input.mesh, end)];
            const auto found = std::ranges::find(corners, point,
                                                 [&](Corner corner) { return set.vertices[corner.vertex()].position; });
            if (found != corners.end()) return static_cast<std::uint32_t>(found - corners.begin());
        }
    }
    return 0;
}

}  // namespace

Outline polygon_of_face(const BuildInput& input, const FaceSet& set, const Face& face, std::uint32_t which) {
    const std::uint32_t max_corners = std::min(input.joined->max_corners, face.count);
    const std::uint32_t hub = max_corners < face.count ? hub_of_fan(input, set, face) : 0;
    const std::uint32_t first = 1 + which * (max_corners - 2);
    const std::uint32_t last = std::min(first + max_corners - 2, face.count - 1);
    Outline polygon;
    polygon.reserve(max_corners);
    const auto add = [&](std::uint32_t i, bool follows_face) {
        const Corner corner = set.corners_of(face)[(hub + i) % face.count];
        polygon.push_back({set.vertices[corner.vertex()],
                           follows_face && corner.starts_cut() ? EdgeKind::cut : EdgeKind::plain,
                           static_cast<std::uint32_t>(polygon.size())});
    };
    add(0, first == 1);
    for (std::uint32_t i = first; i <= last; ++i) add(i, i < last || last + 1 == face.count);
    return polygon;
}

// The face's triangles form a tree, whose edges are the diagonals. Each triangle hands on what lies beyond them.
std::vector<TrianglePart> parts_of_polygon(const BuildInput& input, TriangleId source, Outline polygon, bool whole) {
    const glm::dvec3 normal = input.planes[source].normal;
    const auto start_of = [&](HalfEdge edge) { return input.mesh.positions[vertex_at(input.mesh, edge)]; };
    std::vector<TrianglePart> parts{{source, std::move(polygon)}};
    std::vector<HalfEdge> entered_by{kNoHalfEdge};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const HalfEdge first = 3 * parts[i].source;
        for (HalfEdge edge = first; edge < first + 3 && !parts[i].outline.empty(); ++edge) {
            const HalfEdge twin = input.joined->twins[edge];
            if (twin == kNoHalfEdge || edge == entered_by[i]) continue;
            Outline beyond = split_off(parts[i].outline, start_of(edge), start_of(twin), normal, whole);
            if (beyond.empty()) continue;
            parts.push_back({twin / 3, std::move(beyond)});
            entered_by.push_back(twin);
        }
    }
    std::erase_if(parts, [](const TrianglePart& part) { return part.outline.empty(); });
    std::ranges::sort(parts, {}, &TrianglePart::source);
    return parts;
}

}  // namespace cleave::bsp_detail
