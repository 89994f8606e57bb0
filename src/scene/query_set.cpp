#include "scene/query_set.hpp"

#include <algorithm>

#include "cleave/import/query_file.hpp"
#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"

namespace cleave {

RaySet read_rays(const std::filesystem::path& path, const Model& model, const Placement& placement, double radius) {
    const glm::dvec3 center(model.bounds.center());
    const double reach = model.bounds.diagonal() + radius;
    RaySet set;
    for (const RayRow& row : parse_rays(printable(path.string()), read_text_file(path))) {
        glm::dvec3 origin = model.from_file(placement.to_model(row.origin));
        const glm::dvec3 direction = glm::normalize(row.direction * placement.rotation);
        const double length = row.max_distance / placement.scale;
        const double lead = std::clamp(glm::dot(center - origin, direction) - reach, 0.0, length);
        origin += direction * lead;
        double left = length - lead;
        if (!(glm::distance(origin, center) < 4 * reach)) {
            // It misses, and might not fit a float.
            origin = center + 2 * reach;
            left = 0;
        }
        set.rays.push_back({origin, direction, left < 8 * reach ? static_cast<float>(left) : kInfinity});
        set.leads.push_back(lead);
    }
    return set;
}

std::vector<Sphere> read_spheres(const std::filesystem::path& path, const Model& model, const Placement& placement) {
    const glm::dvec3 center(model.bounds.center());
    const double diagonal = model.bounds.diagonal();
    std::vector<Sphere> spheres;
    for (const SphereRow& row : parse_spheres(printable(path.string()), read_text_file(path))) {
        const glm::dvec3 at = model.from_file(placement.to_model(row.center));
        const double radius = row.radius / placement.scale;
        // One that holds all of the model, or none, has a stand-in of the model's own size, which floats can square.
        const double beyond = radius - glm::distance(at, center);
        if (beyond > diagonal) {
            spheres.push_back({center, static_cast<float>(diagonal)});
        } else if (beyond < -diagonal) {
            spheres.push_back({center + diagonal, 0});
        } else {
            spheres.push_back({at, static_cast<float>(radius)});
        }
    }
    return spheres;
}

TuneRequest tune_request(const Model& model, const OctreeSettings& base, Workload workload,
                         const std::filesystem::path& file, const Placement& placement, double radius) {
    TuneRequest request{.base = base, .workload = workload, .radius = static_cast<float>(radius / placement.scale)};
    if (file.empty() || workload == Workload::culling) return request;
    if (workload == Workload::rays) {
        request.rays = read_rays(file, model, placement, request.radius).rays;
    } else {
        request.spheres = read_spheres(file, model, placement);
    }
    if (request.rays.empty() && request.spheres.empty())
        throw Error(printable(file.string()) + ": it holds no queries");
    return request;
}

}  // namespace cleave
