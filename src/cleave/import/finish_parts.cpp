#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "cleave/import/encoding.hpp"
#include "cleave/import/finish.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/import/picture.hpp"
#include "cleave/import/text.hpp"

namespace cleave {
namespace {

// Renumbers in order of first use, and gives the old number of each new one.
std::vector<std::uint32_t> renumber_parts(std::vector<std::uint32_t>& parts, std::size_t count) {
    if (count == 1) return {0};
    std::vector<std::uint32_t> numbers(count, kAbsentIndex);
    std::vector<std::uint32_t> used;
    for (std::uint32_t& part : parts) {
        if (numbers[part] == kAbsentIndex) {
            numbers[part] = static_cast<std::uint32_t>(used.size());
            used.push_back(part);
        }
        part = numbers[part];
    }
    return used;
}

// Fetches each picture once, however many materials name it.
class TextureShelf {
public:
    TextureShelf(RawModel& raw, const CompanionFinder& companions, Mesh& mesh)
        : companions_(companions), textures_(mesh.textures), warnings_(raw.warnings) {
        for (Texture& picture : raw.embedded) embedded_.emplace(picture.name, std::move(picture.encoded));
    }

    std::optional<std::uint32_t> find(const std::string& path) {
        const auto [entry, added] = known_.try_emplace(path);
        if (added) entry->second = fetch(path);
        return entry->second;
    }

private:
    std::optional<std::uint32_t> fetch(const std::string& path) {
        const auto refuse = [&](std::string_view cause) {
            warnings_.push_back(fmt::format("the texture {} {}", in_quotes(path), cause));
            return std::nullopt;
        };
        const auto inside = embedded_.find(path);
        std::optional<std::string> bytes = inside != embedded_.end() ? std::move(inside->second) : companions_(path);
        if (!bytes) return refuse("was not found");
        const std::optional<PictureHeader> header = read_picture_header(*bytes);
        if (!header) return refuse("is not a PNG, JPEG, BMP or TGA picture");
        if (std::max(header->width, header->height) > kMaxPictureSide)
            return refuse(fmt::format("has more than {} pixels a side, which is the limit", kMaxPictureSide));
        textures_.push_back({free_name(path, header->extension), std::move(*bytes)});
        return static_cast<std::uint32_t>(textures_.size() - 1);
    }

    // Pictures from several folders may be written into one, on a disk that ignores case.
    std::string free_name(std::string_view path, std::string_view true_extension) {
        const std::filesystem::path file = shortened(path.substr(path.find_last_of("/\\:*") + 1), kMaxNameBytes / 2);
        const bool truthful =
            extension_of(file) == true_extension || (extension_of(file) == ".jpeg" && true_extension == ".jpg");
        const std::string extension = truthful ? file.extension().string() : std::string(true_extension);
        std::string stem = file.stem().string();
        while (stem.empty() || !taken_.insert(lower_case(stem + extension)).second)
            stem += fmt::format("_{}", textures_.size());
        return stem + extension;
    }

    const CompanionFinder& companions_;
    std::vector<Texture>& textures_;
    std::vector<std::string>& warnings_;
    std::map<std::string, std::string> embedded_;
    std::map<std::string, std::optional<std::uint32_t>> known_;
    std::set<std::string> taken_;
};

Material settled_material(const RawMaterial& raw, const Mesh& mesh, TextureShelf& shelf) {
    Material material{.name = raw.name.empty() ? "default" : shortened(raw.name, kMaxNameBytes)};
    if (!raw.texture.empty()) material.texture = shelf.find(raw.texture);
    if (mesh.uvs.empty()) material.texture.reset();
    if (!std::isnan(raw.opacity)) material.opacity = std::clamp(raw.opacity, 0.0F, 1.0F);

    const bool has_colour = raw.colour && !glm::any(glm::isnan(*raw.colour));
    if (has_colour) material.colour = glm::clamp(*raw.colour, 0.0F, 1.0F);
    // Exporters write black where a texture is to stand in for the colour.
    const bool hidden =
        material.texture && (!has_colour || raw.texture_hides_colour || material.colour == glm::vec3(0));
    if (hidden || (!has_colour && !mesh.colours.empty())) material.colour = glm::vec3(1);
    return material;
}

}  // namespace

void settle_parts(RawModel& raw, std::string_view default_name, const CompanionFinder& companions, Mesh& mesh) {
    if (raw.objects.empty()) raw.objects.emplace_back();
    for (const std::uint32_t object : renumber_parts(mesh.triangle_objects, raw.objects.size())) {
        const std::string& name = raw.objects[object];
        mesh.objects.push_back(shortened(name.empty() ? default_name : name, kMaxNameBytes));
    }

    if (raw.materials.empty()) raw.materials.emplace_back();
    TextureShelf shelf(raw, companions, mesh);
    for (const std::uint32_t material : renumber_parts(mesh.triangle_materials, raw.materials.size()))
        mesh.materials.push_back(settled_material(raw.materials[material], mesh, shelf));
    if (mesh.uvs.empty() && !mesh.textures.empty()) {
        raw.warnings.emplace_back("has textures, but no texture coordinates to place them");
        mesh.textures.clear();
    }
}

}  // namespace cleave
