#include "cleave/import/query_file.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <limits>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/import/query_file/query_table.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/blanks.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

constexpr std::array<std::string_view, 7> kRayNames{
    " ox x originx startx fromx px posx positionx x0 ",
    " oy y originy starty fromy py posy positiony y0 ",
    " oz z originz startz fromz pz posz positionz z0 ",
    " dx dirx directionx xdir xdirection vx u ",
    " dy diry directiony ydir ydirection vy v ",
    " dz dirz directionz zdir zdirection vz w ",
    " max maxdistance maximumdistance maxdist maxlength maxrange maxt distance dist tmax tfar far limit range length "};
constexpr std::array<std::string_view, 4> kSphereNames{" x cx centerx centrex px posx positionx ",
                                                       " y cy centery centrey py posy positiony ",
                                                       " z cz centerz centrez pz posz positionz ", " r radius rad "};
constexpr std::array<std::string_view, 6> kCameraNames{" ex eyex x camerax camx fromx px posx positionx ",
                                                       " ey eyey y cameray camy fromy py posy positiony ",
                                                       " ez eyez z cameraz camz fromz pz posz positionz ",
                                                       " tx targetx lookatx atx tox ",
                                                       " ty targety lookaty aty toy ",
                                                       " tz targetz lookatz atz toz "};

}  // namespace

std::vector<RayRow> parse_rays(std::string_view name, std::string_view text, const QueryWarning& warn) {
    std::vector<RayRow> rays;
    read_query_table(
        name, text, {kRayNames, 6, "ox oy oz dx dy dz [max distance]"}, warn, [&](std::span<const double> v) {
            // The direction is scaled before it is normalised, so that its squared length neither overflows nor
            // underflows.
            const double largest = magnitude(glm::dvec3(v[3], v[4], v[5]));
            if (largest == 0) throw Error("the direction is zero");
            const double max_distance = v.size() > 6 ? v[6] : std::numeric_limits<double>::infinity();
            if (max_distance < 0) throw Error("the max distance is negative");
            rays.push_back({{v[0], v[1], v[2]}, glm::normalize(glm::dvec3(v[3], v[4], v[5]) / largest), max_distance});
        });
    return rays;
}

std::vector<SphereRow> parse_spheres(std::string_view name, std::string_view text, const QueryWarning& warn) {
    std::vector<SphereRow> spheres;
    read_query_table(name, text, {kSphereNames, 4, "x y z radius"}, warn, [&](std::span<const double> v) {
        if (v[3] < 0) throw Error("the radius is negative");
        spheres.push_back({{v[0], v[1], v[2]}, v[3]});
    });
    return spheres;
}

std::vector<glm::dvec3> parse_points(std::string_view name, std::string_view text, const QueryWarning& warn) {
    std::vector<glm::dvec3> points;
    read_query_table(name, text, {std::span(kSphereNames).first(3), 3, "x y z"}, warn,
                     [&](std::span<const double> v) { points.emplace_back(v[0], v[1], v[2]); });
    return points;
}

std::vector<CameraRow> parse_cameras(std::string_view name, std::string_view text, const QueryWarning& warn) {
    // The limit keeps a point finite when it becomes floats.
    constexpr double kLargestCoordinate = 1e30;
    const std::string_view first = text.substr(0, text.find_first_of("\r\n"));
    if (first.starts_with(kPathFormat) &&
        parse_number(trimmed(first.substr(kPathFormat.size()))).value_or(0) > kPathVersion)
        throw Error(printable(name) + ": line 1: it was written by a newer version of cleave");
    std::vector<CameraRow> cameras;
    read_query_table(name, text, {kCameraNames, 6, "ex ey ez tx ty tz", "cameras"}, warn,
                     [&](std::span<const double> v) {
                         if (std::ranges::any_of(v, [](double value) { return std::abs(value) > kLargestCoordinate; }))
                             throw Error("a coordinate is beyond 1e30");
                         cameras.push_back({{v[0], v[1], v[2]}, {v[3], v[4], v[5]}});
                         if (glm::distance(cameras.back().eye, cameras.back().target) == 0)
                             throw Error("the eye and the target are the same point");
                     });
    return cameras;
}

}  // namespace cleave
