// Turns a RawModel into a Mesh. All formats share these steps.
#pragma once

#include "cleave/import/common/raw_model.hpp"
#include "cleave/import/from_memory.hpp"

namespace cleave {

// Triangulates the polygons and runs the three steps below. Errors and warnings do not include the file name.
LoadedModel finish_model(RawModel raw, std::string_view default_name, const CompanionFinder& companions,
                         Progress& progress);

// Gives all attributes one shared index buffer, by duplicating each vertex whose corners have different attributes. It
// also applies the materials' texture transforms, replaces non-finite values, normalises the normals and clamps the
// colours.
void finish_attributes(RawModel& raw);

// Chooses the mesh's origin and rounds the `exact` positions to floats relative to it. It removes degenerate and
// non-finite triangles, and unused vertices.
void finish_geometry(Mesh& mesh, std::vector<glm::dvec3> exact);

// Fills in the objects, materials and textures that the mesh's triangles use, and renumbers them in order of first use.
void finish_parts(RawModel& raw, std::string_view default_name, const CompanionFinder& companions, Mesh& mesh);

}  // namespace cleave
