#include "cleave/import/query_file.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"
#include "fuzz.hpp"

// The length chooses among rays, spheres and points.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const DecodedText text(bytes);
    const auto is_finite = [](glm::dvec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); };
    const auto warn = [](std::string_view line) {
        require(printable(line) == line, "a warning is one printable line");
    };
    if (bytes.size() % 3 == 0) {
        for (const RayRow& ray : parse_rays("rays", text.view(), warn))
            require(is_finite(ray.origin) && std::abs(glm::length(ray.direction) - 1) < 1e-12 && ray.max_distance >= 0,
                    "a ray is sound");
    } else if (bytes.size() % 3 == 1) {
        for (const SphereRow& sphere : parse_spheres("spheres", text.view(), warn))
            require(is_finite(sphere.center) && std::isfinite(sphere.radius) && sphere.radius >= 0,
                    "a sphere is sound");
    } else {
        for (const glm::dvec3& point : parse_points("points", text.view(), warn))
            require(is_finite(point), "a point is sound");
    }
}
