#include "level/walk.hpp"

#include <algorithm>

namespace cleave {
namespace {

// The body is two spheres, one above the other, and a smaller one is lowered from the hips to find the floor. Whatever
// passes under the hips is a step. These lengths are in eye heights.
constexpr float kBodyRadius = 0.2F;
constexpr float kFootRadius = 0.16F;
constexpr float kHeadBelowEye = 0.12F;
constexpr float kHipsBelowEye = 0.45F;
constexpr float kDeepestStepDown = 0.45F;
// A stride is shorter than the body's radius, so that no wall is ever passed through.
constexpr float kLongestStride = kBodyRadius / 2;

class Body {
public:
    Body(const Probe& probe, float eye_height) : probe_(probe), height_(eye_height) {}

    // Returns how far the eye must sink to stand on the floor, which is negative on a step up.
    std::optional<float> drop_to_floor(glm::vec3 eye) const {
        const Ray down{eye - probe_.up() * (kHipsBelowEye * height_), -probe_.up()};
        const std::optional<Hit> floor = probe_.queries().first_touch(down, kFootRadius * height_, nullptr).hit;
        if (!floor) return std::nullopt;
        // A foot that starts in contact is caught in something, which is no reason to rise.
        return floor->distance > 0 ? floor->distance + (kHipsBelowEye + kFootRadius - 1) * height_ : 0;
    }

    // Pushes the body sideways out of whatever it overlaps. Returns nothing if there is no room for it.
    std::optional<glm::vec3> pushed_clear(glm::vec3 eye) const {
        constexpr int kRounds = 6;
        for (int round = 0; round < kRounds; ++round) {
            const glm::vec3 before = eye;
            for (const float below : {kHipsBelowEye, kHeadBelowEye}) {
                const std::optional<glm::vec3> push = push_on(eye - probe_.up() * (below * height_));
                if (!push) return std::nullopt;
                eye += *push;
            }
            if (eye == before) return eye;
        }
        return std::nullopt;
    }

private:
    std::optional<glm::vec3> push_on(glm::vec3 center) const {
        // A sphere may sink this far into a wall, so that rounding does not keep it pushing.
        constexpr float kSlack = 0.98F;
        const float radius = kBodyRadius * height_;
        const std::optional<Hit> nearest = probe_.queries().closest_point(center, nullptr).hit;
        if (!nearest || nearest->distance >= radius * kSlack) return glm::vec3(0);
        const glm::vec3 away = (center - nearest->point) / radius;
        const float rise = probe_.height_of(away);
        const glm::vec3 sideways = away - probe_.up() * rise;
        const float apart = glm::length(sideways);
        // No sideways push gets a body out from under a ceiling.
        if (apart < 1 - kSlack) return std::nullopt;
        return sideways * ((std::sqrt(1 - rise * rise) / apart - 1) * radius);
    }

    const Probe& probe_;
    float height_;
};

}  // namespace

Walker walked(const Probe& probe, float eye_height, glm::vec3 eye, glm::vec3 step, float fall) {
    // This bounds the work for a player who is absurdly small or fast.
    constexpr float kMostStrides = 1000;
    const Body body(probe, eye_height);
    const float needed = std::max(std::ceil(glm::length(step) / (kLongestStride * eye_height)), 1.0F);
    const auto strides = static_cast<int>(std::min(needed, kMostStrides));
    Walker walker{eye};
    for (int stride = 0; stride < strides; ++stride) {
        const glm::vec3 wanted = walker.eye + step / needed;
        std::optional<glm::vec3> next = body.pushed_clear(wanted);
        // A player who was put down in a wall, or over nothing, is free to leave.
        if (!next && !body.pushed_clear(walker.eye)) next = wanted;
        if (next && (body.drop_to_floor(*next) || !body.drop_to_floor(walker.eye))) walker.eye = *next;

        const float drop = body.drop_to_floor(walker.eye).value_or(0);
        const float most = drop <= kDeepestStepDown * eye_height ? drop : fall / static_cast<float>(strides);
        walker.eye -= probe.up() * std::min(drop, most);
        walker.falling = drop > most;
    }
    return walker;
}

}  // namespace cleave
