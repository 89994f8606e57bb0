#include "workspaces/fleet/flight.hpp"

#include <algorithm>
#include <cmath>

namespace cleave {
namespace {

constexpr auto kFlightStep = static_cast<float>(kFleetStepSeconds);

// Speeds are in ship radii per second, and turn rates in radians per second. They are chosen to be easy to watch.
constexpr float kSlowestShip = 2;
constexpr float kFastestShip = 3.5F;
constexpr float kShipTurn = 1.2F;
constexpr float kShipEasing = 2.5F * kFlightStep;  // the share of a wanted change of turn or bank that one step makes
constexpr float kBanking = 0.9F;                   // the tangent of the bank angle per unit of turn rate
// A waypoint counts as reached within the diameter of the tightest turn. With less, a ship could circle it for ever.
constexpr float kArrival = 2 * kFastestShip / kShipTurn;

constexpr float kMissileSpeed = 12;
constexpr float kMissileTurn = 4;
constexpr float kMuzzle = 1.2F;     // a missile starts this far from its ship's centre, clear of the hull
constexpr float kAimSpread = 0.3F;  // so that impacts are spread over the hull, and some shots miss
constexpr float kSpareFuel = 1.5F;  // relative to the fuel for a straight flight to the target
constexpr int kTargetsTried = 6;

glm::vec3 perpendicular_part(glm::vec3 vector, glm::vec3 unit) { return vector - unit * glm::dot(vector, unit); }

glm::vec3 normalize_or(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : fallback;
}

// Picks the nearest of a few random ships. A ship behind the shooter counts as three times as far as one ahead.
std::uint32_t pick_target(std::span<const ShipFlight> ships, std::uint32_t shooter, Random& random) {
    const auto count = static_cast<std::uint32_t>(ships.size());
    std::uint32_t best = shooter;
    float least = kInfinity;
    for (int i = 0; i < kTargetsTried; ++i) {
        const std::uint32_t other = (shooter + 1 + random.below(count - 1)) % count;
        const glm::vec3 way = ships[other].position() - ships[shooter].position();
        const float cost = 2 * glm::length(way) - glm::dot(way, ships[shooter].heading());
        if (cost < least) {
            least = cost;
            best = other;
        }
    }
    return best;
}

}  // namespace

ShipFlight::ShipFlight(const Box& arena, Random& random)
    : position_(random.between(arena.min, arena.max)),
      waypoint_(position_),
      heading_(normalize_or(perpendicular_part(random.direction(), {0, 1, 0}), {0, 0, 1})),
      speed_(random.between(kSlowestShip, kFastestShip)) {}

void ShipFlight::advance(const Box& range, Random& random) {
    if (glm::distance(position_, waypoint_) < kArrival) waypoint_ = random.between(range.min, range.max);
    const glm::vec3 way = normalize_or(waypoint_ - position_, heading_);
    const glm::vec3 aside = perpendicular_part(way, heading_);
    const glm::vec3 wanted_turn = kShipTurn * (glm::dot(way, heading_) > 0 ? aside : normalize_or(aside, up_));

    turn_ += (wanted_turn - turn_) * kShipEasing;
    heading_ = glm::normalize(heading_ + turn_ * kFlightStep);
    const glm::vec3 wanted_up{kBanking * turn_.x, 1, kBanking * turn_.z};
    up_ = glm::normalize(perpendicular_part(up_ + (wanted_up - up_) * kShipEasing, heading_));
    position_ += velocity() * kFlightStep;
}

// A model's nose is taken to be toward +z, or toward -y where z is up.
Ship ShipFlight::ship(const Hull& hull) const {
    const glm::dvec3 ahead(heading_);
    const glm::dvec3 up(up_);
    const glm::dvec3 port = glm::cross(up, ahead);
    Placement placement{.rotation = hull.up == UpAxis::y ? glm::dmat3(port, up, ahead) : glm::dmat3(port, -ahead, up),
                        .scale = 2 / hull.bounds.diagonal()};
    placement.position = glm::dvec3(position_) - placement.to_world(glm::dvec3(hull.bounds.center()));
    return {placement, {position_, 1}};
}

void launch(Missile& missile, Guidance& guidance, std::span<const ShipFlight> ships, const Box& arena, Random& random) {
    glm::vec3 from = random.between(arena.min, arena.max);
    glm::vec3 to = random.between(arena.min, arena.max);
    guidance = {.aim = random.direction() * kAimSpread};
    if (ships.size() == 1) guidance.target = 0;
    if (ships.size() > 1) {
        const std::uint32_t shooter = random.below(static_cast<std::uint32_t>(ships.size()));
        from = ships[shooter].position();
        guidance.target = pick_target(ships, shooter, random);
    }
    if (guidance.target) to = ships[*guidance.target].position();

    const glm::vec3 way = normalize_or(to - from, {0, 0, 1});
    missile = {from + way * kMuzzle, way * kMissileSpeed};
    guidance.steps_left =
        static_cast<std::uint32_t>(kSpareFuel * glm::distance(from, to) / kMissileSpeed / kFlightStep);
}

void steer(Missile& missile, Guidance& guidance, std::span<const ShipFlight> ships) {
    if (!guidance.target || *guidance.target >= ships.size()) return;
    const ShipFlight& target = ships[*guidance.target];
    const glm::vec3 heading = missile.velocity / kMissileSpeed;
    const glm::vec3 gap = target.position() + guidance.aim - missile.position;
    if (glm::dot(gap, heading) <= 0) {
        guidance.target.reset();
        return;
    }
    const glm::vec3 lead = gap + target.velocity() * (glm::length(gap) / kMissileSpeed);
    const glm::vec3 correction = perpendicular_part(normalize_or(lead, heading), heading);
    constexpr float kMaxTurnPerStep = kMissileTurn * kFlightStep;
    const float share = kMaxTurnPerStep / std::max(glm::length(correction), kMaxTurnPerStep);
    missile.velocity = glm::normalize(heading + correction * share) * kMissileSpeed;
}

}  // namespace cleave
