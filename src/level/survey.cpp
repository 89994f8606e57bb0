#include "level/survey.hpp"

#include <algorithm>
#include <set>

#include "level/footing.hpp"

namespace cleave {
namespace {

// Terrain has no flat floors, but at least this share of its surface faces up.
constexpr double kTerrainShare = 0.45;

float quantile_of(std::vector<float> values, double share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

// A file does not say what its unit is, but levels are built in few, and the height of the lower ceilings tells which.
std::optional<float> usual_eye_height(float low_ceiling) {
    struct Scale {
        float eye;
        float lowest_ceiling;
        float highest_ceiling;
    };
    constexpr std::array<Scale, 6> kScales{{{1.6F, 2.1F, 8},         // metres
                                            {5.3F, 8, 22},           // feet
                                            {14, 22, 95},            // the Cube engines' units
                                            {56, 95, 220},           // inches, and Quake's units
                                            {160, 220, 1000},        // centimetres
                                            {1600, 2100, 10'000}}};  // millimetres
    for (const Scale& scale : kScales) {
        if (low_ceiling >= scale.lowest_ceiling && low_ceiling < scale.highest_ceiling) return scale.eye;
    }
    return std::nullopt;
}

// A point of the floor that has a ceiling above it and walls around it.
struct RoomSample {
    float headroom;
    float width;  // the median distance to the walls
    float walls;  // the share of the horizontal rays that meet a wall
    float backs;  // the share of the walls that are seen from behind
    bool solid;   // by the way its faces are turned, it lies inside solid matter
};

constexpr int kRoomTries = 1500;

std::vector<RoomSample> sample_rooms(const Probe& probe, const Floors& floors) {
    // Lower spaces, as a share of the model's diagonal, are gaps between surfaces that nearly coincide.
    constexpr double kLeastHeadroom = 1e-3;
    Random random(1);
    std::vector<RoomSample> rooms;
    for (int i = 0; i < kRoomTries; ++i) {
        const glm::vec3 floor = floors.random_point(random);
        const Sight ceiling = probe.look_from_surface(floor, probe.up());
        if (!ceiling.hit() || ceiling.distance < probe.model().bulk.diagonal() * kLeastHeadroom) continue;
        const Surroundings around = probe.look_around(floor + probe.up() * (ceiling.distance * 0.4F));
        // A space that is far wider than it is high lies between two slabs.
        if (around.walls < 0.75F || around.median > ceiling.distance * 12) continue;
        rooms.push_back({ceiling.distance, around.median, around.walls, around.backs, ceiling.back || around.buried()});
    }
    return rooms;
}

struct Interior {
    float eye_height = 0;
    bool usual_scale = false;
    double share = 0;  // of the floors
    double area = 0;   // in squares of the eye height; a room of 4 by 4 metres has 6
    double walls = 0;  // the share of the horizontal rays that meet a wall
    double backs = 0;  // the share of the walls that are seen from behind
};

Interior measure_interior(const std::vector<RoomSample>& rooms, const Floors& floors) {
    if (rooms.empty()) return {};
    std::vector<float> headrooms(rooms.size());
    std::ranges::transform(rooms, headrooms.begin(), &RoomSample::headroom);
    // The spaces under furniture and stairs say nothing about a player's size.
    std::erase_if(headrooms, [least = quantile_of(headrooms, 0.75) / 3](float headroom) { return headroom < least; });
    const float low_ceiling = quantile_of(headrooms, 0.1);
    const std::optional<float> usual = usual_eye_height(low_ceiling);
    Interior interior{usual.value_or(low_ceiling * 0.55F), usual.has_value()};
    double count = 0;
    for (const RoomSample& room : rooms) {
        if (room.headroom < interior.eye_height * kHeadroom || room.width < interior.eye_height) continue;
        ++count;
        interior.backs += room.backs;
        interior.walls += room.walls;
    }
    interior.backs /= std::max(count, 1.0);
    interior.walls /= std::max(count, 1.0);
    interior.share = count / kRoomTries;
    interior.area = interior.share * floors.area() / interior.eye_height / interior.eye_height;
    return interior;
}

// The bulk's sizes along the up axis and across it.
struct Extent {
    Extent(const Model& model, UpAxis up) {
        const glm::dvec3 size(model.bulk.size());
        height = size[axis_of(up)];
        width = std::max(size.x, size[3 - axis_of(up)]);
        footprint = size.x * size[3 - axis_of(up)];
    }

    double height;
    double width;
    double footprint;
};

// Ground is wide and low, and faces up. A plate or a machine part may too, but it is one piece with a whole underside.
bool is_open_ground(const Model& model, const Floors& floors, const Extent& extent) {
    const bool paved = floors.paved() && floors.area() > extent.footprint * 0.25;
    const bool terrain =
        floors.area() > floors.surface_area() * kTerrainShare && floors.area() > extent.footprint * 0.7;
    const bool one_solid = model.object_count() == 1 && floors.underside_area() > floors.area() * 0.8;
    return extent.height < extent.width * 0.45 && (paved || terrain) && !one_solid;
}

// Finds the kind of level, and the size of its player.
Level classify(const Probe& probe, const Floors& floors, UpAxis up) {
    const std::vector<RoomSample> enclosed = sample_rooms(probe, floors);
    std::vector<RoomSample> rooms = enclosed;
    std::erase_if(rooms, [](const RoomSample& room) { return room.solid; });
    // Either the rooms are much of the model, or there are many of them beside a large roof or garden.
    const Interior interior = measure_interior(rooms, floors);
    const bool many_rooms =
        interior.usual_scale && interior.area > 50 && interior.share > (interior.walls > 0.95 ? 0.01 : 0.05);
    if ((interior.share > 0.25 && interior.area > 4) || many_rooms)
        return {LevelKind::indoors, up, interior.backs < 0.1, interior.eye_height};

    // A building may be modelled from the outside alone, with floors in it. So may a stack of solids, which is taller.
    const Extent extent(probe.model(), up);
    const Interior hollow = measure_interior(enclosed, floors);
    if (hollow.share > 0.35 && hollow.area > 20 && extent.height < extent.width)
        return {LevelKind::indoors, up, false, hollow.eye_height};

    if (!is_open_ground(probe.model(), floors, extent)) return {};
    // With no ceiling to go by, the unit is taken for a metre, unless that makes the player a speck or a giant.
    return {LevelKind::open_air, up, false, static_cast<float>(std::clamp(1.6, extent.width / 125, extent.width / 30))};
}

// Chooses the view that has the most different surfaces in it, and is deep all across.
Standpoint best_view(const Probe& probe, std::span<const Footing> footings, float eye_height) {
    constexpr int kHeadings = 32;
    constexpr int kHalfView = 3;  // headings to each side of the view's middle
    constexpr std::array kSlopes{-0.3F, -0.12F, 0.02F, 0.25F};
    // In eye heights. A view gains nothing by being deeper, since what is farther is too small to make out.
    constexpr float kDeepEnough = 12;
    Standpoint best{footings[0].eye};
    float best_score = 0;
    for (const Footing& footing : footings) {
        std::array<std::array<Sight, kSlopes.size()>, kHeadings> panorama;
        for (int column = 0; column < kHeadings; ++column) {
            const glm::vec3 ahead = probe.heading(static_cast<float>(column) / kHeadings);
            for (std::size_t row = 0; row < kSlopes.size(); ++row)
                panorama[column][row] = probe.look(footing.eye, glm::normalize(ahead + probe.up() * kSlopes[row]));
        }
        for (int middle = 0; middle < kHeadings; ++middle) {
            std::set<TriangleId> seen;
            float depth = 0;
            float nearest = 2;
            for (int column = middle - kHalfView; column <= middle + kHalfView; ++column) {
                for (const Sight& sight : panorama[(column + kHeadings) % kHeadings]) {
                    if (!sight.hit()) continue;
                    seen.insert(sight.triangle);
                    depth += std::min(sight.distance / eye_height, kDeepEnough);
                    nearest = std::min(nearest, sight.distance / eye_height);
                }
            }
            const float score = depth * nearest * static_cast<float>(seen.size());
            if (score <= best_score) continue;
            best_score = score;
            best = {footing.eye, probe.heading(static_cast<float>(middle) / kHeadings)};
        }
    }
    return best;
}

// The heights between which a horizontal section shows a footing from above.
struct Opening {
    float low;
    float high;

    bool holds(float cut) const { return low < cut && cut < high; }
};

Opening opening_of(const Probe& probe, const Footing& footing, const Level& level) {
    // Without back faces a ceiling hides nothing from above, but the floor or the roof over it does.
    Sight cover = probe.look(footing.eye, probe.up());
    while (level.one_sided && cover.hit() && !cover.back) cover = probe.look_from_surface(cover.point, probe.up());
    return {probe.height_of(footing.eye), cover.hit() ? probe.height_of(cover.point) : kInfinity};
}

// Chooses the lowest section through which nearly as many footings are seen as through any.
float best_cut(std::span<const Opening> openings, float eye_height) {
    constexpr double kNearlyAll = 0.95;
    std::vector<float> cuts;
    cuts.reserve(openings.size());
    // Each lies above a player's eye, and below the lowest ceiling that the player fits under.
    for (const Opening opening : openings) cuts.push_back(opening.low + eye_height * (kHeadroom - 1) * 0.9F);
    const auto shown = [&](float cut) {
        return static_cast<double>(std::ranges::count_if(openings, [&](Opening o) { return o.holds(cut); }));
    };
    std::ranges::sort(cuts);
    const double most = shown(std::ranges::max(cuts, {}, shown));
    return *std::ranges::find_if(cuts, [&](float cut) { return shown(cut) >= most * kNearlyAll; });
}

std::vector<glm::vec3> outline_of(std::span<const Footing> footings) {
    std::vector<glm::vec3> points;
    for (const Footing& footing : footings) {
        points.push_back(footing.floor);
        for (const Sight& sight : footing.around.sights) {
            if (sight.hit() && !sight.back) points.push_back(sight.point);
        }
    }
    return extremes_of(points);
}

}  // namespace

bool may_be_level(const Floors& floors) {
    return floors.flat_area() > floors.surface_area() * 0.03 || floors.area() > floors.surface_area() * kTerrainShare;
}

Level object_level(const Model& model, UpAxis up) {
    constexpr double kEyeShare = 0.02;
    const glm::vec3 size = model.bulk.size();
    const int across = 3 - axis_of(up);
    glm::vec3 ahead(0);
    ahead[size.x > size[across] ? 0 : across] = 1;
    return {.up = up,
            .eye_height = static_cast<float>(model.bulk.diagonal() * kEyeShare),
            .entrance = {model.bulk.center(), ahead},
            .cut_height = model.bulk.center()[axis_of(up)]};
}

Level survey_level(const PreparedTree& prepared, const Floors& floors, UpAxis up) {
    constexpr std::size_t kFootings = 300;
    constexpr std::size_t kViewsTried = 100;
    const Probe probe(prepared, up);
    Level level = classify(probe, floors, up);
    if (!level.is_level()) return object_level(probe.model(), up);
    Random random(1);
    const std::vector<Footing> footings = find_footings(probe, floors, level, kFootings, random);
    if (footings.size() < kFootings) return object_level(probe.model(), up);
    std::vector<Opening> openings;
    openings.reserve(footings.size());
    for (const Footing& footing : footings) openings.push_back(opening_of(probe, footing, level));
    level.cut_height = best_cut(openings, level.eye_height);

    // The entrance should have elbow room, and be in sight in the cutaway.
    std::vector<Footing> good;
    for (std::size_t i = 0; i < footings.size() && good.size() < kViewsTried; ++i) {
        if (openings[i].holds(level.cut_height) && footings[i].around.nearest > level.eye_height)
            good.push_back(footings[i]);
    }
    level.entrance = best_view(probe, good.empty() ? footings : good, level.eye_height);
    level.outline = outline_of(footings);
    return level;
}

}  // namespace cleave
