// The steps from a RawModel to a Mesh, which every format shares.
#pragma once

#include "cleave/import/from_memory.hpp"
#include "cleave/import/raw_model.hpp"

namespace cleave {

// Runs them all. Errors and warnings come without the file's name.
LoadedModel finish_model(RawModel raw, std::string_view default_name, const CompanionFinder& companions,
                         Progress& progress);

// Makes every attribute go by position, by repeating the positions whose corners differ, and mends broken values.
void settle_attributes(RawModel& raw);

// Sets the origin and the positions, and leaves only triangles that have finite corners and some area.
void settle_geometry(Mesh& mesh, std::vector<glm::dvec3> exact);

// Fills the mesh's objects, materials and textures with those that its triangles use, and renumbers these.
void settle_parts(RawModel& raw, std::string_view default_name, const CompanionFinder& companions, Mesh& mesh);

}  // namespace cleave
