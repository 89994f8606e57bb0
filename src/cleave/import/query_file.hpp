// Query files: one ray or sphere a line, as typed or as a spreadsheet saves them.
#pragma once

#include <glm/vec3.hpp>
#include <string_view>
#include <vector>

namespace cleave {

// In the file's own coordinates, which may need doubles.
struct RayRow {
    glm::dvec3 origin;
    glm::dvec3 direction;  // made unit length
    double max_distance;   // infinite if not given
};

struct SphereRow {
    glm::dvec3 center;
    double radius;
};

// `text` is from read_text_file. A bad line throws Error with `name` and its number.
std::vector<RayRow> parse_rays(std::string_view name, std::string_view text);
std::vector<SphereRow> parse_spheres(std::string_view name, std::string_view text);

}  // namespace cleave
