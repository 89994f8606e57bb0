#include "scene/standpoint.hpp"

#include <algorithm>
#include <numbers>

#include "cleave/support/random.hpp"

namespace cleave {
namespace {

// In diagonals of the model.
constexpr double kEyeHeight = 0.015;
constexpr double kClearance = 1e-4;

struct Stand {
    Camera camera;
    double view = 0;  // how far it sees before a wall
    bool roofed = false;
};

bool faces(const PackedTree& packed, TriangleId id, glm::dvec3 direction) {
    return glm::dot(Surface(packed.tree->mesh()).facing(id), direction) < 0;
}

Stand stand_on(const PackedTree& packed, glm::dvec3 floor, Camera camera) {
    constexpr int kHeadings = 48;
    const double size = packed.tree->model()->bounds.diagonal();
    const glm::dvec3 up = glm::normalize(camera.up);
    const glm::dvec3 right = camera.right();
    const std::optional<Hit> ceiling = packed.queries.nearest_hit({floor + up * (size * kClearance), up}).hit;
    camera.eye = floor + up * std::min(size * kEyeHeight, ceiling ? ceiling->distance * 0.55 : size);

    Stand stand{camera, 0, ceiling && faces(packed, ceiling->triangle, up)};
    for (int i = 0; i < kHeadings; ++i) {
        const double angle = 2 * std::numbers::pi * i / kHeadings;
        const glm::dvec3 heading = glm::cross(up, right) * std::cos(angle) + right * std::sin(angle);
        const std::optional<Hit> wall = packed.queries.nearest_hit({camera.eye, heading}).hit;
        // A way that meets nothing shows nothing.
        const double view = wall ? wall->distance : 0;
        if (i > 0 && view <= stand.view) continue;
        stand.view = view;
        stand.camera.target = camera.eye + heading * (size * kEyeHeight);
    }
    return stand;
}

}  // namespace

std::optional<Camera> standing_where(const PackedTree& packed, Ray ray, Camera like) {
    constexpr int kMostSurfacesPassed = 16;
    const auto clearance = static_cast<float>(packed.tree->model()->bounds.diagonal() * kClearance);
    const std::optional<Hit> first = packed.queries.nearest_hit(ray).hit;
    if (!first) return std::nullopt;
    std::optional<Hit> hit = first;
    for (int passed = 0; hit && passed < kMostSurfacesPassed && !faces(packed, hit->triangle, ray.direction);
         ++passed) {
        ray.origin = hit->point + ray.direction * clearance;
        hit = packed.queries.nearest_hit(ray).hit;
    }
    // From a wall, it steps back and drops to the floor.
    const glm::vec3 before = hit.value_or(*first).point - ray.direction * clearance * 50.0F;
    const std::optional<Hit> floor = packed.queries.nearest_hit({before, -glm::normalize(like.up)}).hit;
    return stand_on(packed, floor ? floor->point : before, like).camera;
}

std::optional<Camera> standing_indoors(const PackedTree& packed, const Camera& like) {
    constexpr int kTries = 400;
    // Less is the space between two parts of an object, and no room.
    constexpr double kLeastView = 0.15;
    const Box& bounds = packed.tree->model()->bounds;
    const glm::dvec3 down = -glm::normalize(like.up);
    Random random(1);
    Stand best{.view = bounds.diagonal() * kLeastView};
    int floors = 0;
    int roofed = 0;
    for (int i = 0; i < kTries; ++i) {
        const std::optional<Hit> floor = packed.queries.nearest_hit({random.between(bounds.min, bounds.max), down}).hit;
        if (!floor || !faces(packed, floor->triangle, down)) continue;
        const Stand stand = stand_on(packed, floor->point, like);
        ++floors;
        roofed += stand.roofed ? 1 : 0;
        if (stand.roofed && stand.view > best.view) best = stand;
    }
    return best.roofed && roofed * 4 > floors ? std::optional(best.camera) : std::nullopt;
}

Camera with_clear_view(const PackedTree& packed, Camera camera, const Box& box) {
    constexpr int kDirections = 64;
    const double distance = glm::distance(camera.eye, camera.target);
    const double reach = box.diagonal() / 2;
    std::vector<glm::dvec3> directions{-camera.ahead()};
    Random random(1);
    while (directions.size() < kDirections) directions.emplace_back(random.direction());
    std::ranges::stable_sort(directions, {}, [ahead = camera.ahead()](glm::dvec3 way) { return glm::dot(way, ahead); });
    const auto free = std::ranges::find_if(directions, [&](glm::dvec3 way) {
        return !packed.queries
                    .nearest_hit(
                        {camera.target + way * distance, -way, static_cast<float>(std::max(distance - reach, 0.0))})
                    .hit;
    });
    if (free != directions.end()) camera.eye = camera.target + *free * distance;
    return camera;
}

}  // namespace cleave
