// Parses query files, which hold one ray, sphere, point or camera per line, typed by hand or saved by a spreadsheet.
#pragma once

#include <filesystem>
#include <functional>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/support/progress.hpp"

namespace cleave {

// Queries are in the model file's coordinates, which may need double precision.
struct RayRow {
    glm::dvec3 origin;
    glm::dvec3 direction;  // normalised
    double max_distance;   // infinite if not given
};

struct SphereRow {
    glm::dvec3 center;
    double radius;
};

struct CameraRow {
    glm::dvec3 eye;
    glm::dvec3 target;

    bool operator==(const CameraRow&) const = default;
};

// A file of cameras may begin with this line, and those that cleave writes do.
inline constexpr std::string_view kPathFormat = "# cleave-path ";
inline constexpr int kPathVersion = 1;

struct QueryText {
    std::string name;  // for messages
    std::string text;
};

// The path "-" reads standard input. Throws Error, naming the file and the cause.
QueryText read_query_text(const std::filesystem::path& path, Progress* progress = nullptr);

// Receives a line of text that names the file, and a row or a column of it that was not read.
using QueryWarning = std::function<void(std::string_view)>;

// `text` comes from read_query_text. A bad line throws Error with `name` and the line number.
std::vector<RayRow> parse_rays(std::string_view name, std::string_view text, const QueryWarning& warn);
std::vector<SphereRow> parse_spheres(std::string_view name, std::string_view text, const QueryWarning& warn);
std::vector<glm::dvec3> parse_points(std::string_view name, std::string_view text, const QueryWarning& warn);
std::vector<CameraRow> parse_cameras(std::string_view name, std::string_view text, const QueryWarning& warn);

}  // namespace cleave
