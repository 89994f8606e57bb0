#include "model/detail.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <limits>
#include <span>

#include "cleave/mesh/surface.hpp"

namespace cleave {
namespace {

// More patches would suit the view more closely, but their borders would be most of the coarse levels.
constexpr std::size_t kMostPatches = 32;
constexpr std::size_t kLeastPatchLimit = 20'000;
// The simplifier cannot be cancelled within a patch, and this many triangles take it about half a second.
constexpr std::size_t kLargestPatch = 300'000;

struct PlacedTriangle {
    glm::vec3 centroid;
    TriangleId id;
};

// All that tells two corners apart on screen. The simplifier keeps the seams along which any of it differs.
struct Corner {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour;
    glm::vec2 uv;
    std::uint32_t material;
};

Corner corner_of(const Mesh& mesh, TriangleId id, std::uint32_t vertex) {
    const std::uint32_t number = mesh.triangle_materials[id];
    const Material& material = mesh.materials[number];
    const bool textured = !mesh.uvs.empty() && (material.texture || material.alpha_texture);
    return {mesh.positions[vertex], mesh.normals.empty() ? glm::vec3(0) : mesh.normals[vertex],
            mesh.colours.empty() ? glm::vec3(0) : mesh.colours[vertex], textured ? mesh.uvs[vertex] : glm::vec2(0),
            number};
}

// A patch as a mesh of its own, in which equal corners are one vertex.
struct WeldedPatch {
    std::vector<unsigned> indices;
    // For each vertex: its position, its index in the model's mesh, and a triangle that uses it.
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> vertices;
    std::vector<TriangleId> sources;
};

WeldedPatch weld_patch(const Mesh& mesh, std::span<const PlacedTriangle> triangles) {
    std::vector<Corner> corners;
    corners.reserve(triangles.size() * 3);
    for (const PlacedTriangle& triangle : triangles) {
        for (int i = 0; i < 3; ++i) corners.push_back(corner_of(mesh, triangle.id, mesh.triangles[triangle.id][i]));
    }
    WeldedPatch patch{std::vector<unsigned>(corners.size())};
    const std::size_t count = meshopt_generateVertexRemap(patch.indices.data(), nullptr, corners.size(), corners.data(),
                                                          corners.size(), sizeof(Corner));
    patch.positions.resize(count);
    patch.vertices.resize(count);
    patch.sources.resize(count);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const TriangleId id = triangles[i / 3].id;
        patch.positions[patch.indices[i]] = corners[i].position;
        patch.vertices[patch.indices[i]] = mesh.triangles[id][static_cast<int>(i % 3)];
        patch.sources[patch.indices[i]] = id;
    }
    return patch;
}

Range append_level(Pieces& pieces, WeldedPatch& patch) {
    std::vector<unsigned>& indices = patch.indices;
    meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(), patch.positions.size(), 32);
    const Range range{static_cast<std::uint32_t>(pieces.triangles.size()),
                      static_cast<std::uint32_t>(indices.size() / 3)};
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        pieces.triangles.emplace_back(patch.vertices[indices[i]], patch.vertices[indices[i + 1]],
                                      patch.vertices[indices[i + 2]]);
        pieces.sources.push_back(patch.sources[indices[i]]);
        pieces.cut_edges.push_back(0);
    }
    return range;
}

// Each level may lie twice as far from the one before as that did from its own, and collapses every edge that this
// allows (Garland and Heckbert, 1997).
void add_patch(Detail& detail, const Mesh& mesh, std::span<const PlacedTriangle> triangles, Progress& progress) {
    // The errors tried, as shares of the patch's size.
    constexpr int kFinestErrorExponent = -13;
    constexpr int kCoarsestErrorExponent = -6;
    // A level that keeps more than this share of the one before is not worth its memory.
    constexpr double kMostKept = 0.8;

    WeldedPatch welded = weld_patch(mesh, triangles);
    Detail::Patch& patch = detail.patches.emplace_back();
    for (const glm::vec3 position : welded.positions) patch.box.include(position);
    patch.levels.push_back({append_level(detail.pieces, welded), 0});
    const float* positions = &welded.positions[0].x;
    const float size = meshopt_simplifyScale(positions, welded.positions.size(), sizeof(glm::vec3));
    for (int exponent = kFinestErrorExponent; exponent <= kCoarsestErrorExponent; ++exponent) {
        progress.throw_if_cancelled();
        std::vector<unsigned> fewer(welded.indices.size());
        float error = 0;
        fewer.resize(meshopt_simplify(fewer.data(), welded.indices.data(), welded.indices.size(), positions,
                                      welded.positions.size(), sizeof(glm::vec3), 0, std::ldexp(1.0F, exponent),
                                      meshopt_SimplifyLockBorder, &error));
        if (static_cast<double>(fewer.size()) >= static_cast<double>(welded.indices.size()) * kMostKept) continue;
        welded.indices = std::move(fewer);
        // The errors of successive levels are about independent, so they add as squares.
        patch.levels.push_back(
            {append_level(detail.pieces, welded), std::hypot(patch.levels.back().error, error * size)});
    }
}

// Halves the triangles along their longest side until they fit a patch.
void add_patches(Detail& detail, const Mesh& mesh, std::span<PlacedTriangle> triangles, Progress& progress) {
    if (triangles.size() <= std::clamp(mesh.triangles.size() / kMostPatches + 1, kLeastPatchLimit, kLargestPatch))
        return add_patch(detail, mesh, triangles, progress);
    progress.throw_if_cancelled();
    Box box;
    for (const PlacedTriangle& triangle : triangles) box.include(triangle.centroid);
    const glm::vec3 size = box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = triangles.size() / 2;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const PlacedTriangle& triangle) { return triangle.centroid[axis]; });
    Progress first_half(&progress, 0, 0.5F);
    add_patches(detail, mesh, triangles.first(half), first_half);
    progress.report(0.5F);
    Progress second_half(&progress, 0.5F, 1);
    add_patches(detail, mesh, triangles.subspan(half), second_half);
}

}  // namespace

Detail simplify_model(const Shared<Model>& model, Progress& progress) {
    const Surface surface(model->mesh);
    std::vector<PlacedTriangle> triangles(surface.size());
    for (TriangleId id = 0; id < surface.size(); ++id) triangles[id] = {centroid(surface.corners(id)), id};
    Detail detail;
    add_patches(detail, model->mesh, triangles, progress);
    return detail;
}

}  // namespace cleave
