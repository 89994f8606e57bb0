#include "level/footing.hpp"

#include <algorithm>

namespace cleave {
namespace {

// Whether the floor goes on under both feet, as a table, a beam or the top of a wall does not.
bool is_broad(const Probe& probe, const Footing& footing, float eye_height) {
    const float stride = std::min(eye_height / 2, footing.around.nearest * 0.8F);
    return std::ranges::all_of(std::array{0.0F, 0.25F, 0.5F, 0.75F}, [&](float turns) {
        const float drop = probe.look(footing.eye + probe.heading(turns) * stride, -probe.up()).distance;
        return std::abs(drop - eye_height) < eye_height * 0.4F;
    });
}

// Whether there is another storey below. Under the open sky, that makes this floor a roof.
bool covers_a_storey(const Probe& probe, glm::vec3 floor, float eye_height) {
    const Sight below = probe.first_front_face(floor, -probe.up());
    return below.hit() && below.distance > eye_height * kHeadroom;
}

// Whether a horizontal line of sight leads under a ceiling, as it does from a courtyard but not from behind a parapet.
bool opens_onto_a_room(const Probe& probe, const Footing& footing) {
    return std::ranges::any_of(footing.around.sights, [&](const Sight& sight) {
        if (!sight.hit()) return false;
        const Sight ceiling = probe.look(glm::mix(footing.eye, sight.point, 0.8F), probe.up());
        return ceiling.hit() && !ceiling.back;
    });
}

// A house on flat ground may have no floor in it. Its roof stands well above the ground, and slopes or tops the model.
bool is_high_roof(const Probe& probe, const Floors& floors, glm::vec3 eye, float eye_height) {
    // The cosine of two degrees.
    constexpr float kLevelCosine = 0.9994F;
    if (!floors.paved() || probe.height_of(eye) < floors.mean_height() + 2 * eye_height) return false;
    return probe.height_of(eye) > probe.height_of(probe.model().bulk.max) ||
           probe.height_of(probe.look(eye, -probe.up()).normal) < kLevelCosine;
}

std::optional<Footing> footing_at(const Probe& probe, const Floors& floors, const Level& level, glm::vec3 floor) {
    const float height = level.eye_height;
    const Sight ceiling = probe.look_from_surface(floor, probe.up());
    if (ceiling.distance < height * kHeadroom) return std::nullopt;
    const bool indoors = level.kind == LevelKind::indoors;
    const bool backs_are_solid = level.one_sided || !indoors;
    const bool roofed = ceiling.hit() && !(ceiling.back && backs_are_solid);
    // In the open, a surface that is seen from behind overhead is the ground, or the water, that this floor lies under.
    if (!indoors && ceiling.back) return std::nullopt;
    if (!roofed && covers_a_storey(probe, floor, height)) return std::nullopt;

    const glm::vec3 eye = floor + probe.up() * height;
    if (!roofed && is_high_roof(probe, floors, eye, height)) return std::nullopt;
    const Footing footing{floor, eye, probe.look_around(eye)};
    const Surroundings& around = footing.around;
    if (around.nearest < height * 0.3F || around.median < height) return std::nullopt;
    if (backs_are_solid && around.buried()) return std::nullopt;
    if (indoors && (around.walls < (roofed ? 0.5F : 0.75F) || !(roofed || opens_onto_a_room(probe, footing))))
        return std::nullopt;
    return is_broad(probe, footing, height) ? std::optional(footing) : std::nullopt;
}

}  // namespace

std::vector<Footing> find_footings(const Probe& probe, const Floors& floors, const Level& level, std::size_t count,
                                   Random& random) {
    // The search gives up after this many points in a row are no good.
    constexpr int kMostFailures = 4000;
    std::vector<Footing> footings;
    for (int failures = 0; footings.size() < count && failures < kMostFailures;) {
        const std::optional<Footing> footing = footing_at(probe, floors, level, floors.random_point(random));
        if (footing) footings.push_back(*footing);
        failures = footing ? 0 : failures + 1;
    }
    return footings;
}

}  // namespace cleave
