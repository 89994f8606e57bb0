// Frames for the tests of vector pictures, and the rays and measures that judge them.
#pragma once

#include "cleave/support/random.hpp"
#include "support/models.hpp"
#include "vector/facet.hpp"
#include "vector/vectorise.hpp"

namespace cleave::testing {

using Soup = std::vector<Triangle>;

inline Soup operator+(Soup a, const Soup& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

inline Soup quad(glm::vec3 corner, glm::vec3 u, glm::vec3 v) {
    return {{corner, corner + u, corner + u + v}, {corner, corner + u + v, corner + v}};
}

// A rectangle that faces +z.
inline Soup card(glm::vec2 low, glm::vec2 high, float z = 0) {
    return quad({low, z}, {high.x - low.x, 0, 0}, {0, high.y - low.y, 0});
}

inline Soup block(glm::vec3 low, glm::vec3 high) {
    const glm::vec3 x(high.x - low.x, 0, 0);
    const glm::vec3 y(0, high.y - low.y, 0);
    const glm::vec3 z(0, 0, high.z - low.z);
    return quad(low, y, x) + quad(low, z, y) + quad(low, x, z) + quad(high, -x, -y) + quad(high, -y, -z) +
           quad(high, -z, -x);
}

inline ModelLayer plain_layer(Mesh mesh, Colour colour = Colour(255)) {
    const auto count = static_cast<std::uint32_t>(mesh.triangles.size());
    return {.mesh = share(std::move(mesh)), .ranges = {{0, count}}, .paint = Paint::plain, .colour = colour};
}

// Looks down the z axis. In a pane of 400 x 400, a unit is 50 pixels, and the origin lies at 200,200.
inline const Camera kFrontView{.eye = {0, 0, 4}, .fov_degrees = 90, .aspect = 1, .orthographic = true};

inline Frame frame_of(ModelLayer layer, const Camera& camera = kFrontView) {
    return {{400, 400}, Theme::light, {Pane{.size = {400, 400}, .camera = camera, .models = {std::move(layer)}}}};
}

// Some lie among the triangles of a model of unit size, so that the near plane cuts those.
inline Camera random_camera(Random& random, int number) {
    const glm::vec3 direction = random.direction();
    return {.eye = direction * (number % 3 == 2 ? 0.7F : 3.0F), .aspect = 1, .orthographic = number % 3 == 1};
}

inline Ray ray_at(const Pane& pane, glm::dvec2 pixel) {
    const glm::dvec2 place = pixel / glm::dvec2(pane.size) * 2.0 - 1.0;
    return pane.camera.ray_through({place.x, -place.y});
}

// Returns the distance to each triangle, which is infinite if the ray misses it.
inline std::vector<double> distances_along(const Ray& ray, const Mesh& mesh) {
    std::vector<double> distances;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const Triangle corners = Surface(mesh).corners(id);
        const glm::dvec3 normal = area_normal(corners);
        const double distance =
            glm::dot(normal, glm::dvec3(corners[0] - ray.origin)) / glm::dot(normal, glm::dvec3(ray.direction));
        const glm::vec3 weights = barycentric(corners, glm::dvec3(ray.origin) + glm::dvec3(ray.direction) * distance);
        const bool hit = distance >= 0 && std::min({weights.x, weights.y, weights.z}) >= 0;
        distances.push_back(hit ? distance : double{kInfinity});
    }
    return distances;
}

inline const VectorGroup& group_named(const VectorPicture& picture, std::string_view name) {
    static const VectorGroup missing;
    const std::vector<VectorGroup>& groups = picture.panes.at(0).groups;
    const auto found = std::ranges::find(groups, name, &VectorGroup::name);
    return found != groups.end() ? *found : missing;
}

// In the units of kFrontView.
inline double drawn_length(const VectorGroup& group) {
    double length = 0;
    for (const VectorStrokes& pen : group.strokes) {
        for (const Polyline& line : pen.lines) {
            for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
        }
    }
    return length / 50;
}

inline double distance_to(const Polyline& line, glm::dvec2 point, bool closed = false) {
    double least = kInfinity;
    for (std::size_t i = closed ? 0 : 1; i < line.size(); ++i) {
        const glm::dvec2 from = line[(i + line.size() - 1) % line.size()];
        const glm::dvec2 run = line[i] - from;
        const double along = std::clamp(glm::dot(point - from, run) / glm::dot(run, run), 0.0, 1.0);
        least = std::min(least, glm::distance(point, from + run * along));
    }
    return least;
}

}  // namespace cleave::testing
