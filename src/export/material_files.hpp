// The material library and the textures that go beside an exported OBJ.
#pragma once

#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"
#include "export/output_file.hpp"

namespace cleave {

// Whether an OBJ without a material library would lose anything.
bool needs_material_library(const Mesh& mesh);

// No one else's file is replaced: one with the right bytes is used as it is, and any other makes the new file take a
// numbered name. The exception is a library from an earlier export to the same name, unless `model` uses it.
class MaterialFiles {
public:
    // Writes everything, but nothing appears before commit().
    MaterialFiles(const Mesh& mesh, const std::filesystem::path& obj, const std::filesystem::path& model);

    // Each is one word, and materials' names differ.
    const std::string& library_name() const { return library_name_; }
    const std::string& material_name(std::uint32_t material) const { return material_names_[material]; }

    void commit();

private:
    // Returns the name that the file got.
    std::string place(const std::string& stem, const std::string& extension, std::string_view bytes);
    bool is_stale_library(const std::filesystem::path& path) const;

    std::filesystem::path folder_;
    std::filesystem::path model_;
    std::set<std::string> taken_;  // in lower case, for file systems that ignore case
    std::deque<OutputFile> files_;
    std::string library_name_;
    std::vector<std::string> material_names_;
};

}  // namespace cleave
