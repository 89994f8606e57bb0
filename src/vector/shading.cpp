#include "vector/shading.hpp"

#include <glm/matrix.hpp>

#include "frame/lighting.hpp"
#include "frame/palette.hpp"
#include "vector/layer_facets.hpp"

namespace cleave::vectors {
namespace {

// Returns the linear gradient that gives each corner its brightness, or nothing if a flat colour would look the same.
std::optional<VectorFill::Gradient> gradient_over(const Facet& facet, const std::array<glm::vec3, 3>& colours) {
    // A gradient shorter than this many pixels, or with less contrast than this, would enlarge the file invisibly.
    constexpr double kLeastLength = 4;
    constexpr double kLeastRise = 3.0 / 255;
    const glm::dvec3 levels = glm::vec3(1.0F / 3) * glm::mat3(colours[0], colours[1], colours[2]);
    int darkest = 0;
    int lightest = 0;
    for (int i = 1; i < 3; ++i) {
        if (levels[i] < levels[darkest]) darkest = i;
        if (levels[i] > levels[lightest]) lightest = i;
    }
    const double rise = levels[lightest] - levels[darkest];
    if (rise < kLeastRise || facet.edge_on) return std::nullopt;

    const glm::dmat2 edges(facet.edge(0).run(), -facet.edge(2).run());
    const glm::dvec2 slope = glm::dvec2(levels.y - levels.x, levels.z - levels.x) * glm::inverse(edges);
    const glm::dvec2 run = slope * (rise / glm::dot(slope, slope));
    if (!(glm::length(run) >= kLeastLength)) return std::nullopt;
    const glm::dvec2 start(facet.corners[darkest]);
    return VectorFill::Gradient{start, start + run, nearest_colour({colours[darkest], 1}),
                                nearest_colour({colours[lightest], 1})};
}

// Returns the mesh's normals at the facet's corners, in view space. They are zero where the surface is flat.
std::array<glm::vec3, 3> corner_normals(const Facet& facet, const ModelLayer& layer, const Projection& projection) {
    std::array<glm::vec3, 3> normals{};
    const Mesh& mesh = *layer.mesh;
    if (mesh.normals.empty()) return normals;
    const TriangleId source = layer.surface().source(facet.triangle);
    const glm::uvec3 vertices = mesh.triangles[source];
    const glm::mat3 given(mesh.normals[vertices.x], mesh.normals[vertices.y], mesh.normals[vertices.z]);
    const glm::dmat4 transform = instance_transform(layer, facet.instance);
    const glm::dmat4 to_mesh = glm::inverse(transform);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 point(to_mesh * glm::dvec4(projection.unproject(facet.corners[i]), 1));
        const glm::dvec3 blended(given * barycentric(Surface(mesh).corners(source), point));
        // The shader, too, takes a normal this short for none.
        if (glm::dot(blended, blended) > 0.01)
            normals[i] = projection.view_direction(glm::normalize(glm::dmat3(transform) * blended));
    }
    return normals;
}

}  // namespace

VectorFill shaded_fill(const Facet& facet, const ModelLayer& layer, const Projection& projection) {
    const glm::vec4 colour = unit_colour(facet.colour);
    const auto lit = [&](glm::vec3 smooth) {
        const float agreement = glm::dot(smooth, facet.normal);
        const glm::vec3 normal = agreement == 0 ? facet.normal : glm::normalize(agreement < 0 ? -smooth : smooth);
        return shade(glm::vec3(colour), normal, facet.back_face);
    };
    const std::array<glm::vec3, 3> normals = corner_normals(facet, layer, projection);
    return {.colour = nearest_colour({lit(normals[0] + normals[1] + normals[2]), colour.a}),
            .gradient = gradient_over(facet, {lit(normals[0]), lit(normals[1]), lit(normals[2])})};
}

}  // namespace cleave::vectors
