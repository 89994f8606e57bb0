#include "writers/compact_mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "cleave/support/deduplicator.hpp"
#include "cleave/support/error.hpp"
#include "writers/attributes.hpp"

namespace cleave {
namespace {

constexpr double kLargestShort = std::numeric_limits<std::int16_t>::max();
constexpr int kMostUvBits = 14;
// This many tell apart the texels of a texture of 1,024. To keep them, faces are moved by whole repeats.
constexpr int kAmpleUvBits = 10;
// This many tell apart the texels of a texture of 32, which is about the smallest in use.
constexpr int kLeastUvBits = 5;

// A triangle of the surface, or a polygon.
struct ExportedFace {
    std::span<const std::uint32_t> corners;
    TriangleId source;
};

std::vector<ExportedFace> exported_faces(const Surface& surface, const ConvexPolygons* polygons) {
    std::vector<ExportedFace> faces;
    for (TriangleId id = 0; id < surface.size(); ++id) {
        if (polygons == nullptr) {
            faces.push_back({{&surface.triangles()[id].x, 3}, surface.source(id)});
        } else if (polygons->triangle_polygons[id] == faces.size()) {
            faces.push_back({polygons->corners_of(polygons->triangle_polygons[id]), surface.source(id)});
        }
    }
    return faces;
}

// Rounds texture coordinates, with as many bits after the binary point as the largest leaves.
class UvRounder {
public:
    UvRounder(const Mesh& mesh, const SurfaceAttributes& attributes, std::span<const ExportedFace> faces)
        : mesh_(mesh), attributes_(attributes), reach_(reach_of(faces)) {
        if (bits() >= kAmpleUvBits) return;
        shifted_ = true;
        reach_ = reach_of(faces);
    }

    double reach() const { return reach_; }
    int bits() const {
        int bits = kMostUvBits;
        while (bits > 0 && std::ldexp(reach_, bits) > kLargestShort) --bits;
        return bits;
    }

    // The shift is even, so that a mirrored texture looks the same too. A clamped one cannot be shifted.
    glm::dvec2 shift_of(const ExportedFace& face) const {
        if (!shifted_) return glm::dvec2(0);
        glm::dvec2 low(attributes_.uv(face.corners[0]));
        glm::dvec2 high = low;
        for (const std::uint32_t vertex : face.corners) {
            low = glm::min(low, glm::dvec2(attributes_.uv(vertex)));
            high = glm::max(high, glm::dvec2(attributes_.uv(vertex)));
        }
        glm::dvec2 shift = 2.0 * glm::round((low + high) / 4.0);
        if (!has_materials(mesh_)) return shift;
        const Material& material = mesh_.materials[mesh_.triangle_materials[face.source]];
        if (material.wrap_u == TextureWrap::clamp) shift.x = 0;
        if (material.wrap_v == TextureWrap::clamp) shift.y = 0;
        return shift;
    }

private:
    double reach_of(std::span<const ExportedFace> faces) const {
        double reach = 0;
        for (const ExportedFace& face : faces) {
            const glm::dvec2 shift = shift_of(face);
            for (const std::uint32_t vertex : face.corners) {
                const glm::dvec2 uv = glm::abs(glm::dvec2(attributes_.uv(vertex)) - shift);
                reach = std::max({reach, uv.x, uv.y});
            }
        }
        return reach;
    }

    const Mesh& mesh_;
    const SurfaceAttributes& attributes_;
    bool shifted_ = false;
    double reach_;  // the largest magnitude of a coordinate
};

template <typename Integer, std::size_t Length>
void round_into(std::array<Integer, Length>& integers, const auto& numbers) {
    using Limits = std::numeric_limits<Integer>;
    for (std::size_t i = 0; i < Length; ++i) {
        const double number = std::round(numbers[static_cast<glm::length_t>(i)]);
        integers[i] = static_cast<Integer>(std::clamp<double>(number, Limits::min(), Limits::max()));
    }
}

}  // namespace

bool FixedGrid::collapses(const Triangle& triangle) const {
    const glm::dvec3 first = nearest(triangle[0]);
    const glm::dvec3 normal = glm::cross(nearest(triangle[1]) - first, nearest(triangle[2]) - first);
    return glm::dot(normal, area_normal(triangle)) <= 0;
}

FixedGrid grid_of(const Mesh& mesh) {
    Box box;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) box.include(bounds(Surface(mesh).corners(id)));
    if (box.empty() || box.min == box.max) return {};
    const glm::dvec3 size = glm::dvec3(box.max) - glm::dvec3(box.min);
    for (double step = std::exp2(std::floor(std::log2(std::max({size.x, size.y, size.z}) / kGridSteps)));; step *= 2) {
        const FixedGrid about_zero{-mesh.origin, step};
        const glm::dvec3 low = about_zero.nearest(box.min);
        const glm::dvec3 high = about_zero.nearest(box.max);
        if (glm::any(glm::greaterThan(high - low, glm::dvec3(kGridSteps)))) continue;
        glm::dvec3 middle = glm::ceil((low + high) / 2.0);
        for (int axis = 0; axis < 3; ++axis) {
            if (low[axis] >= -kLargestShort - 1 && high[axis] <= kLargestShort) middle[axis] = 0;
        }
        return {about_zero.from_steps(middle), step};
    }
}

Range CompactMesh::fans_of(Range some) const {
    if (some.count == 0) return {};
    // Each polygon has two more corners than triangles.
    const std::uint32_t first = polygons.outlines[some.first].first - 2 * some.first;
    return {first, polygons.outlines[some.end() - 1].end() - 2 * some.end() - first};
}

CompactMesh compact_mesh(const Surface& surface, const ConvexPolygons* polygons, const FixedGrid& grid,
                         CompactAttributes wanted, std::string_view model) {
    const Mesh& mesh = surface.mesh();
    const CompactAttributes kept{wanted.uvs && !mesh.uvs.empty(), wanted.normals && !mesh.normals.empty(),
                                 wanted.colours && !mesh.colours.empty()};
    const std::vector<ExportedFace> faces = exported_faces(surface, polygons);
    const SurfaceAttributes attributes(surface);
    const UvRounder uvs(mesh, attributes, kept.uvs ? faces : std::span<const ExportedFace>());
    CompactMesh compact{.grid = grid, .attributes = kept, .uv_bits = uvs.bits()};
    if (compact.uv_bits < kLeastUvBits) {
        throw Error(fmt::format(
            "{}: a face's texture coordinates reach {:.6g} repeats, and 16 bits hold {:.0f}; subdivide that face, or "
            "leave uvs out of --attributes",
            model, uvs.reach(), std::ldexp(kLargestShort, -kLeastUvBits)));
    }

    Deduplicator<CompactVertex> vertices;
    std::vector<std::uint32_t> corners;
    for (const ExportedFace& face : faces) {
        const glm::dvec2 shift = uvs.shift_of(face);
        corners.clear();
        for (const std::uint32_t v : face.corners) {
            CompactVertex vertex;
            round_into(vertex.position, grid.nearest(surface.position(v)));
            if (kept.uvs) round_into(vertex.uv, (glm::dvec2(attributes.uv(v)) - shift) * std::exp2(compact.uv_bits));
            if (kept.normals) round_into(vertex.normal, attributes.normal(v) * 127.0F);
            if (kept.colours) round_into(vertex.colour, attributes.colour(v) * 255.0F);
            corners.push_back(vertices.index_of(vertex));
        }
        const auto point = [&](std::size_t i) { return surface.position(face.corners[i]); };
        for (std::size_t i = 2; i < corners.size(); ++i) {
            compact.rounded.triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
            compact.sources.push_back(face.source);
            if (grid.collapses({point(0), point(i - 1), point(i)})) ++compact.collapsed;
        }
        if (polygons == nullptr) continue;
        ConvexPolygons& listed = compact.polygons;
        listed.triangle_polygons.resize(compact.sources.size(), listed.size());
        listed.outlines.push_back(polygons->outlines[listed.size()]);
        listed.corners.insert(listed.corners.end(), corners.begin(), corners.end());
    }
    compact.vertices = std::move(vertices).take_keys();
    for (const CompactVertex& vertex : compact.vertices) {
        const auto [x, y, z] = vertex.position;
        compact.rounded.positions.emplace_back(grid.from_steps({x, y, z}));
    }
    return compact;
}

}  // namespace cleave
