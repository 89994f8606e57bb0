// The material library and the textures that go beside an exported OBJ.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"
#include "writers/companion_files.hpp"

namespace cleave {

// Makes each name a single word that is safe in an OBJ, and numbers those that would then be alike.
std::vector<std::string> distinct_obj_words(std::span<const std::string> names, std::string_view fallback);

// Returns whether the mesh has any material data that an OBJ without an MTL file would lose.
bool needs_material_library(const Mesh& mesh);

// They are placed as CompanionFiles are, except that an MTL file from an earlier export to the same name is replaced,
// unless it is one of `inputs`.
class MaterialFiles {
public:
    // Writes temporary files, which get their final names in commit().
    MaterialFiles(const Mesh& mesh, const std::filesystem::path& obj, std::span<const std::filesystem::path> inputs);

    // Each name is a single word, and no two materials have the same name.
    const std::string& library_name() const { return library_name_; }
    const std::string& material_name(std::uint32_t material) const { return material_names_[material]; }

    void commit() { files_.commit(); }

private:
    CompanionFiles files_;
    std::string library_name_;
    std::vector<std::string> material_names_;
};

}  // namespace cleave
