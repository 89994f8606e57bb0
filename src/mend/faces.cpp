#include "mend/faces.hpp"

#include <algorithm>
#include <numeric>

#include "mend/triangle_measures.hpp"

namespace cleave {
namespace {

// An attribute may differ from the linear one by this much: a tenth of a texel in a texture of 1,024, a quarter of a
// step in an 8-bit colour, and a turn of the normal that changes the light as little. That is stricter than where the
// BSP joins polygons, since a mended mesh replaces the model, and its faces may be of any size.
constexpr float kUnseenUvChange = 1e-4F;
constexpr float kUnseenShadeChange = 1e-3F;
// A corner may lie this far off the plane, as a share of the face's size, if rounding does not explain more. It covers
// the six decimals of a text file, and is a hundredth of a pixel if the face fills the picture.
constexpr double kUnseenBend = 1e-5;
// An edge with more triangles than this at both ends is a border, which keeps the work linear.
constexpr std::size_t kMostAtEdge = 64;

// Whether the other triangle continues the plane and the attributes of the seed.
bool continues(const Mesh& mesh, const Patch& seed, const Patch& other) {
    const auto differs = [&](const std::vector<std::uint32_t>& by_triangle) {
        return !by_triangle.empty() && by_triangle[seed.source] != by_triangle[other.source];
    };
    const glm::dvec3 normal = area_normal(seed.corners);
    if (differs(mesh.triangle_objects) || differs(mesh.triangle_materials) ||
        glm::dot(normal, area_normal(other.corners)) <= 0) {
        return false;
    }
    const double twice_area = glm::length(normal);
    const double thickness = std::max(rounding_of(other.corners), kUnseenBend * std::sqrt(twice_area));
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 corner(other.corners[i]);
        if (std::abs(glm::dot(normal, corner - glm::dvec3(seed.corners[0]))) > thickness * twice_area) return false;
        const glm::vec3 weights = barycentric(seed.corners, corner);
        const auto is_linear = [&](const auto& values, float tolerance) {
            return values.empty() ||
                   glm::distance(interpolate(values, seed.vertices, weights), values[other.vertices[i]]) <= tolerance;
        };
        if (!is_linear(mesh.uvs, kUnseenUvChange) || !is_linear(mesh.colours, kUnseenShadeChange) ||
            !is_linear(mesh.normals, kUnseenShadeChange)) {
            return false;
        }
    }
    return true;
}

}  // namespace

// Each face grows from its largest triangle, whose plane is the best known. Every other is compared with that one and
// not with its neighbour, or a gentle curve would pass for flat.
std::vector<std::uint32_t> flat_faces(const Patchwork& uncut, Progress& progress) {
    constexpr std::uint32_t kNoFace = ~std::uint32_t{0};
    std::vector<double> areas(uncut.size());
    for (PatchId id = 0; id < areas.size(); ++id) areas[id] = area(uncut[id].corners);
    std::vector<PatchId> seeds(areas.size());
    std::iota(seeds.begin(), seeds.end(), PatchId{0});
    std::ranges::stable_sort(seeds, [&](PatchId a, PatchId b) { return areas[a] > areas[b]; });

    std::vector<std::uint32_t> faces(areas.size(), kNoFace);
    std::vector<PatchId> open;
    for (const PatchId seed : seeds) {
        if (faces[seed] != kNoFace) continue;
        faces[seed] = seed;
        for (open = {seed}; !open.empty();) {
            progress.throw_if_cancelled();
            const Triangle& corners = uncut[open.back()].corners;
            open.pop_back();
            for (int i = 0; i < 3; ++i) {
                const glm::vec3 from = corners[i];
                const glm::vec3 to = corners[(i + 1) % 3];
                if (std::min(uncut.around(from).size(), uncut.around(to).size()) > kMostAtEdge) continue;
                for (const PatchId other : uncut.along(from, to)) {
                    if (faces[other] != kNoFace || !continues(uncut.mesh(), uncut[seed], uncut[other])) continue;
                    faces[other] = seed;
                    open.push_back(other);
                }
            }
        }
    }
    return faces;
}

}  // namespace cleave
