#include "tune/query_files.hpp"

#include <algorithm>

#include "cleave/geometry/box_measures.hpp"

namespace cleave {
namespace {

// From this many diagonals away, a float can no longer tell the distances to a model's triangles apart.
constexpr double kFarthestPoint = 1e7;

auto read_rows(const QueryFile& file, Progress* progress, const auto& parse) {
    const QueryText read = read_query_text(file.path, progress);
    return parse(read.name, read.text, file.warn);
}

}  // namespace

RaySet read_rays(const QueryFile& file, const Model& model, double radius, Progress* progress) {
    const Placement& placement = file.placement;
    const glm::dvec3 center(model.bounds.center());
    const double reach = model.bounds.diagonal() + radius;
    RaySet set;
    for (const RayRow& row : read_rows(file, progress, parse_rays)) {
        glm::dvec3 origin = model.from_file(placement.to_model(row.origin));
        const glm::dvec3 direction = glm::normalize(row.direction * placement.rotation);
        const double length = row.max_distance / placement.scale;
        const double lead = std::clamp(glm::dot(center - origin, direction) - reach, 0.0, length);
        origin += direction * lead;
        double left = length - lead;
        if (!(glm::distance(origin, center) < 4 * reach)) {
            // The ray misses the model, and its origin might overflow a float, so substitute an empty ray.
            origin = center + 2 * reach;
            left = 0;
        }
        set.rays.push_back({origin, direction, left < 8 * reach ? static_cast<float>(left) : kInfinity});
        set.leads.push_back(lead);
    }
    return set;
}

std::vector<Sphere> read_spheres(const QueryFile& file, const Model& model, Progress* progress) {
    const Placement& placement = file.placement;
    const glm::dvec3 center(model.bounds.center());
    const double diagonal = model.bounds.diagonal();
    std::vector<Sphere> spheres;
    for (const SphereRow& row : read_rows(file, progress, parse_spheres)) {
        const glm::dvec3 at = model.from_file(placement.to_model(row.center));
        const double radius = row.radius / placement.scale;
        // A sphere that contains the whole model, or is far from it, is replaced by a small one with the same answer.
        // This keeps squared distances within the range of a float.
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

PointSet read_points(const QueryFile& file, const Model& model, Progress* progress) {
    const glm::dvec3 center(model.bounds.center());
    const double reach = model.bounds.diagonal() * kFarthestPoint;
    PointSet set;
    for (const glm::dvec3& row : read_rows(file, progress, parse_points)) {
        const glm::dvec3 at = model.from_file(file.placement.to_model(row));
        const double farthest = magnitude(at - center);
        set.points.emplace_back(farthest > reach ? center + (at - center) * (reach / farthest) : at);
        set.exact.push_back(at);
    }
    return set;
}

void read_queries(TuneRequest& request, const QueryFile& file, const Model& model, Progress* progress) {
    if (file.path.empty()) return;
    if (request.workload == Workload::rays) request.rays = read_rays(file, model, request.radius, progress).rays;
    if (request.workload == Workload::spheres) request.spheres = read_spheres(file, model, progress);
}

}  // namespace cleave
