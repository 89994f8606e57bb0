// The files that go beside an export, such as its textures.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "cleave/mesh/mesh.hpp"
#include "writers/output_file.hpp"

namespace cleave {

// These never overwrite an unrelated file. An existing file with the right contents is reused, and any other makes the
// new file take a numbered name. They are temporary files until commit().
class CompanionFiles {
public:
    explicit CompanionFiles(const std::filesystem::path& output);

    // Writes or reuses a file with these contents, and returns its name. It replaces an existing file only if
    // `may_replace` says so.
    std::string place(const std::string& stem, const std::string& extension, std::string_view bytes,
                      const std::function<bool(const std::filesystem::path&)>& may_replace = {});
    // Places the textures that the mesh's triangles use, and returns a name for each of Mesh::textures. It is empty for
    // one that is not used. The names have none of the characters in `refused`.
    std::vector<std::string> place_textures(const Mesh& mesh, std::string_view refused = {});

    void commit();

private:
    std::filesystem::path folder_;
    std::set<std::string> taken_;  // in lower case, for file systems that ignore case
    std::deque<OutputFile> files_;
};

// Returns "stem" for the number 1, then "stem-2" and so on.
std::string numbered_name(const std::string& stem, int number);

// Returns a name that cannot be mistaken for a path or an option, with `_` for those characters and for any of `also`.
std::string safe_name(std::string_view name, std::string_view fallback, std::string_view also = {});

bool file_starts_with(const std::filesystem::path& path, std::string_view bytes);

}  // namespace cleave
