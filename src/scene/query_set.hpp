// A query file's rays and spheres, brought into a mesh's space.
#pragma once

#include <filesystem>
#include <vector>

#include "cleave/geometry/placement.hpp"
#include "scene/model.hpp"
#include "scene/tuner.hpp"

namespace cleave {

struct RaySet {
    std::vector<Ray> rays;
    // For each ray, how far along it `rays` starts: a distant origin is moved up to the model, where floats are finer.
    std::vector<double> leads;
};

// `placement` takes the model file's coordinates into the queries'. `radius` is that of a flying sphere, in the mesh's
// units. Both throw Error, naming the file and the line.
RaySet read_rays(const std::filesystem::path& path, const Model& model, const Placement& placement, double radius);
std::vector<Sphere> read_spheres(const std::filesystem::path& path, const Model& model, const Placement& placement);

// For the queries in `file` or, if that is empty, generated ones. `radius` is in the queries' units.
TuneRequest tune_request(const Model& model, const OctreeSettings& base, Workload workload,
                         const std::filesystem::path& file, const Placement& placement = {}, double radius = 0);

}  // namespace cleave
