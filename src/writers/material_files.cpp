#include "writers/material_files.hpp"

#include <algorithm>
#include <map>

#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "image/image.hpp"
#include "writers/attributes.hpp"
#include "writers/text_output.hpp"

namespace cleave {
namespace {

constexpr std::string_view kLibraryOpening =
    "# Materials for an ordered OBJ. Made by cleave, and replaced by its next export.\n";

constexpr std::string_view kNotInObjWord = " #";

// Makes the name a single word that cannot be mistaken for an OBJ comment, option or line continuation, or for a path.
std::string obj_word(std::string_view name, std::string_view fallback) {
    return safe_name(name, fallback, kNotInObjWord);
}

std::vector<std::string> distinct_material_names(const Mesh& mesh) {
    std::vector<std::string> names(mesh.materials.size());
    std::ranges::transform(mesh.materials, names.begin(), &Material::name);
    return distinct_obj_words(names, "material");
}

bool has_transparent_pixels(const Texture& texture) {
    const std::optional<Image> image = decode_image(texture.encoded, kLargestShownSide);
    return image && std::ranges::any_of(image->pixels, [](Colour pixel) { return pixel.a < 255; });
}

// A picture without transparent pixels must not become a map_d, or its brightness would be taken for alpha. Many
// materials may share an atlas, so what is found is kept in `transparent`.
std::optional<std::uint32_t> alpha_map_of(const Mesh& mesh, const Material& material,
                                          std::map<std::uint32_t, bool>& transparent) {
    if (material.alpha_mode == AlphaMode::opaque) return std::nullopt;
    if (material.alpha_texture || !material.texture) return material.alpha_texture;
    const auto [known, added] = transparent.try_emplace(*material.texture);
    if (added) known->second = has_transparent_pixels(mesh.textures[*material.texture]);
    return known->second ? material.texture : std::nullopt;
}

}  // namespace

std::vector<std::string> distinct_obj_words(std::span<const std::string> names, std::string_view fallback) {
    std::vector<std::string> words;
    std::set<std::string> taken;
    std::map<std::string, int> uses;
    for (const std::string& name : names) {
        const std::string stem = obj_word(name, fallback);
        std::string word;
        do {
            word = numbered_name(stem, ++uses[stem]);
        } while (!taken.insert(lower_case(word)).second);
        words.push_back(word);
    }
    return words;
}

bool needs_material_library(const Mesh& mesh) {
    if (!has_materials(mesh)) return false;
    const Material plain;
    const Material& first = mesh.materials.front();
    return mesh.materials.size() > 1 || first.colour != plain.colour || first.opacity != plain.opacity ||
           first.texture || first.alpha_texture;
}

MaterialFiles::MaterialFiles(const Mesh& mesh, const std::filesystem::path& obj,
                             std::span<const std::filesystem::path> inputs)
    : files_(obj), material_names_(distinct_material_names(mesh)) {
    const std::vector<std::string> texture_names = files_.place_textures(mesh, kNotInObjWord);
    std::map<std::uint32_t, bool> transparent;
    TextBuffer text;
    text << kLibraryOpening;
    for (std::size_t i = 0; i < mesh.materials.size(); ++i) {
        const Material& material = mesh.materials[i];
        (text << "\nnewmtl " << material_names_[i] << "\nKd ").join(material.colour, " ") << '\n';
        text << "d " << material.opacity << '\n';
        const bool clamps = material.wrap_u == TextureWrap::clamp && material.wrap_v == TextureWrap::clamp;
        const auto add_map = [&](std::string_view keyword, std::optional<std::uint32_t> index) {
            if (index && !texture_names[*index].empty())
                text << keyword << (clamps ? " -clamp on " : " ") << texture_names[*index] << '\n';
        };
        add_map("map_Kd", material.texture);
        // The user may have the picture elsewhere, or in a format that cleave does not read.
        if (!material.texture && !material.missing_texture.empty())
            text << "map_Kd " << printable(material.missing_texture) << '\n';
        add_map("map_d", alpha_map_of(mesh, material, transparent));
    }
    // The model may itself be an earlier export, since renamed.
    const auto is_stale = [&](const std::filesystem::path& path) {
        return file_starts_with(path, kLibraryOpening) && !is_among(path, inputs);
    };
    library_name_ = files_.place(obj_word(obj.stem().string(), "materials"), ".mtl", text.view(), is_stale);
}

}  // namespace cleave
