// Reads a query file's rays, spheres or points, and transforms them into a mesh's space.
#pragma once

#include <filesystem>
#include <vector>

#include "cleave/geometry/placement.hpp"
#include "cleave/import/query_file.hpp"
#include "model/model.hpp"
#include "tune/tuner.hpp"

namespace cleave {

struct RaySet {
    std::vector<Ray> rays;
    // A distant origin is advanced along its ray toward the model, for float precision. These are the distances
    // advanced, which must be added to the hit distances.
    std::vector<double> leads;
};

struct PointSet {
    std::vector<glm::vec3> points;  // a very distant point is drawn toward the model, so that a float holds it
    std::vector<glm::dvec3> exact;  // as the file gave them, in the mesh's space; distances are measured from these
};

struct QueryFile {
    std::filesystem::path path;  // "-" is standard input
    Placement placement;         // maps the model file's coordinates to the queries' coordinates
    QueryWarning warn;
};

// These throw Error, naming the file and the line. `radius` is the swept sphere's radius, in the mesh's units.
RaySet read_rays(const QueryFile& file, const Model& model, double radius, Progress* progress = nullptr);
std::vector<Sphere> read_spheres(const QueryFile& file, const Model& model, Progress* progress = nullptr);
PointSet read_points(const QueryFile& file, const Model& model, Progress* progress = nullptr);

// Gives the request the file's rays or spheres, whichever its workload takes. An empty path gives it none.
void read_queries(TuneRequest& request, const QueryFile& file, const Model& model, Progress* progress = nullptr);

}  // namespace cleave
