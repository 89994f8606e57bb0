#include "writers/companion_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "cleave/platform/browser.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "writers/attributes.hpp"

namespace cleave {

CompanionFiles::CompanionFiles(const std::filesystem::path& output)
    : folder_(output.parent_path()), taken_{lower_case(output.filename().string())} {}

std::string CompanionFiles::place(const std::string& stem, const std::string& extension, std::string_view bytes,
                                  const std::function<bool(const std::filesystem::path&)>& may_replace) {
    for (int number = 1;; ++number) {
        std::string name = numbered_name(stem, number) + extension;
        if (!taken_.insert(lower_case(name)).second) continue;
        const std::filesystem::path path = folder_ / name;
        std::error_code ignored;
        if (std::filesystem::file_size(path, ignored) == bytes.size() && file_starts_with(path, bytes)) {
            // A page's folder is in its memory, so the user has no copy of this beside the export yet.
            if constexpr (kInBrowser) deliver_file(path);
            return name;
        }
        const bool exists = std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
        if (exists && !(may_replace && may_replace(path))) continue;
        OutputFile& file = files_.emplace_back(path);
        file.write(bytes);
        file.finish();
        return name;
    }
}

std::vector<std::string> CompanionFiles::place_textures(const Mesh& mesh, std::string_view refused) {
    std::vector<std::string> names(mesh.textures.size());
    if (!has_materials(mesh)) return names;
    std::vector<bool> used(mesh.materials.size());
    for (const std::uint32_t material : mesh.triangle_materials) used[material] = true;
    for (std::size_t i = 0; i < used.size(); ++i) {
        for (const std::optional<std::uint32_t> index : {mesh.materials[i].texture, mesh.materials[i].alpha_texture}) {
            if (!used[i] || !index || !names[*index].empty()) continue;
            const Texture& texture = mesh.textures[*index];
            const std::filesystem::path wanted = safe_name(printable(texture.name), "texture", refused);
            names[*index] = place(wanted.stem().string(), wanted.extension().string(), texture.encoded);
        }
    }
    return names;
}

void CompanionFiles::commit() {
    for (OutputFile& file : files_) file.commit();
}

std::string numbered_name(const std::string& stem, int number) {
    return number == 1 ? stem : fmt::format("{}-{}", stem, number);
}

std::string safe_name(std::string_view name, std::string_view fallback, std::string_view also) {
    // Leaves room for a number and an extension in a file name of 255 bytes.
    constexpr std::size_t kLongest = 200;
    const std::string refused = R"(\/:*?"<>|)" + std::string(also);
    std::string word = shortened(name, kLongest);
    std::ranges::replace_if(
        word, [&](char letter) { return refused.find(letter) != std::string::npos; }, '_');
    if (word.starts_with('-') || word.starts_with('.')) word.front() = '_';
    return word.empty() ? std::string(fallback) : word;
}

bool file_starts_with(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::string start(bytes.size(), '\0');
    return std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) && start == bytes;
}

}  // namespace cleave
