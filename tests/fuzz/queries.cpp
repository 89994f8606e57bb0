#include "cleave/import/encoding.hpp"
#include "cleave/import/query_file.hpp"
#include "fuzz.hpp"

// The length chooses between rays and spheres.
void cleave::fuzz::fuzz_one(std::string_view bytes) {
    const DecodedText text(bytes);
    const auto is_finite = [](glm::dvec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); };
    if (bytes.size() % 2 == 0) {
        for (const RayRow& ray : parse_rays("rays", text.view()))
            require(is_finite(ray.origin) && std::abs(glm::length(ray.direction) - 1) < 1e-12 && ray.max_distance >= 0,
                    "a ray is sound");
    } else {
        for (const SphereRow& sphere : parse_spheres("spheres", text.view()))
            require(is_finite(sphere.center) && std::isfinite(sphere.radius) && sphere.radius >= 0,
                    "a sphere is sound");
    }
}
