#include "export/material_files.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "cleave/import/encoding.hpp"
#include "cleave/import/text.hpp"
#include "export/attributes.hpp"
#include "export/text_output.hpp"

namespace cleave {
namespace {

constexpr std::string_view kLibraryOpening =
    "# Materials for an ordered OBJ. Made by cleave, and replaced by its next export.\n";

// One word that no OBJ reader takes for a comment, an option or a continued line, and no system for a path.
std::string obj_word(std::string_view name, std::string_view fallback) {
    // Leaves room for a number and an extension in a file name of 255 bytes.
    constexpr std::size_t kLongest = 200;
    std::string word = shortened(name, kLongest);
    std::ranges::replace_if(
        word, [](char letter) { return std::string_view(R"( #\/:*?"<>|)").find(letter) != std::string_view::npos; },
        '_');
    if (word.starts_with('-') || word.starts_with('.')) word.front() = '_';
    return word.empty() ? std::string(fallback) : word;
}

std::string numbered_name(const std::string& stem, int number) {
    return number == 1 ? stem : fmt::format("{}-{}", stem, number);
}

bool file_starts_with(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::string start(bytes.size(), '\0');
    return std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) && start == bytes;
}

std::vector<std::string> distinct_material_names(const Mesh& mesh) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    std::map<std::string, int> uses;
    for (const Material& material : mesh.materials) {
        const std::string word = obj_word(material.name, "material");
        std::string name;
        do {
            name = numbered_name(word, ++uses[word]);
        } while (!taken.insert(lower_case(name)).second);
        names.push_back(name);
    }
    return names;
}

}  // namespace

bool needs_material_library(const Mesh& mesh) {
    if (!has_materials(mesh)) return false;
    const Material plain;
    const Material& first = mesh.materials.front();
    return mesh.materials.size() > 1 || first.colour != plain.colour || first.opacity != plain.opacity || first.texture;
}

MaterialFiles::MaterialFiles(const Mesh& mesh, const std::filesystem::path& obj, const std::filesystem::path& model)
    : folder_(obj.parent_path()),
      model_(model),
      taken_{lower_case(obj.filename().string())},
      material_names_(distinct_material_names(mesh)) {
    std::vector<std::string> texture_names(mesh.textures.size());
    TextBuffer text;
    text << kLibraryOpening;
    for (std::size_t i = 0; i < mesh.materials.size(); ++i) {
        const Material& material = mesh.materials[i];
        (text << "\nnewmtl " << material_names_[i] << "\nKd ").join(material.colour, " ") << '\n';
        text << "d " << material.opacity << '\n';
        if (!material.texture) continue;
        std::string& name = texture_names[*material.texture];
        if (name.empty()) {
            const Texture& texture = mesh.textures[*material.texture];
            const std::filesystem::path wanted = obj_word(texture.name, "texture");
            name = place(wanted.stem().string(), wanted.extension().string(), texture.encoded);
        }
        text << "map_Kd " << name << '\n';
    }
    library_name_ = place(obj_word(obj.stem().string(), "materials"), ".mtl", text.view());
}

std::string MaterialFiles::place(const std::string& stem, const std::string& extension, std::string_view bytes) {
    for (int number = 1;; ++number) {
        std::string name = numbered_name(stem, number) + extension;
        if (!taken_.insert(lower_case(name)).second) continue;
        const std::filesystem::path path = folder_ / name;
        std::error_code ignored;
        if (std::filesystem::file_size(path, ignored) == bytes.size() && file_starts_with(path, bytes)) return name;
        if (std::filesystem::exists(std::filesystem::symlink_status(path, ignored)) &&
            !(bytes.starts_with(kLibraryOpening) && is_stale_library(path))) {
            continue;
        }
        OutputFile& file = files_.emplace_back(path);
        file.write(bytes);
        file.finish();
        return name;
    }
}

bool MaterialFiles::is_stale_library(const std::filesystem::path& path) const {
    if (!file_starts_with(path, kLibraryOpening)) return false;
    // The model may itself be an earlier export, since renamed.
    std::error_code ignored;
    if (extension_of(model_) != ".obj" || !std::filesystem::is_regular_file(model_, ignored)) return true;
    return lower_case(read_text_file(model_)).find(lower_case(path.filename().string())) == std::string::npos;
}

void MaterialFiles::commit() {
    for (OutputFile& file : files_) file.commit();
}

}  // namespace cleave
