#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <set>

#include "cleave/import/common/limits.hpp"
#include "cleave/import/detect/image_header.hpp"
#include "cleave/import/finish/finish.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

// Renumbers the indices in order of first use, and returns the old index for each new one.
std::vector<std::uint32_t> renumber_parts(std::vector<std::uint32_t>& parts, std::size_t count) {
    if (count == 1) return {0};
    std::vector<std::uint32_t> new_indices(count, kAbsentIndex);
    std::vector<std::uint32_t> used;
    for (std::uint32_t& part : parts) {
        assert(part < count);
        if (new_indices[part] == kAbsentIndex) {
            new_indices[part] = static_cast<std::uint32_t>(used.size());
            used.push_back(part);
        }
        part = new_indices[part];
    }
    return used;
}

// Loads each texture once, however many materials refer to it.
class TextureCache {
public:
    TextureCache(RawModel& raw, const CompanionFinder& companions, Mesh& mesh)
        : companions_(companions), textures_(mesh.textures), warnings_(raw.warnings) {
        for (Texture& image : raw.embedded) embedded_.emplace(image.name, std::move(image.encoded));
    }

    std::optional<std::uint32_t> find(const std::string& path) {
        const auto [entry, added] = known_.try_emplace(path);
        if (added) entry->second = fetch(path);
        return entry->second;
    }

    // A level often comes without any of its textures, so they all share one warning.
    void warn_of_missing() const {
        constexpr std::size_t kMostNamed = 3;
        if (missing_.empty()) return;
        if (missing_.size() == 1)
            return warnings_.push_back(fmt::format("the texture {} was not found or cannot be read", missing_[0]));
        const std::size_t named = std::min(missing_.size(), kMostNamed);
        warnings_.push_back(
            fmt::format("{} textures were not found or cannot be read: {}{}", missing_.size(),
                        fmt::join(std::span(missing_).first(named), ", "),
                        named < missing_.size() ? fmt::format(" and {} more", missing_.size() - named) : ""));
    }

private:
    std::optional<std::uint32_t> fetch(const std::string& path) {
        const auto refuse = [&](std::string_view cause) {
            warnings_.push_back(fmt::format("the texture {} {}", in_quotes(path), cause));
            return std::nullopt;
        };
        const auto inside = embedded_.find(path);
        std::optional<std::string> bytes = inside != embedded_.end() ? std::move(inside->second) : companions_(path);
        if (!bytes) {
            missing_.push_back(in_quotes(path));
            return std::nullopt;
        }
        const std::optional<ImageHeader> header = read_image_header(*bytes);
        if (!header) return refuse("is not a PNG, JPEG, BMP or TGA picture");
        if (std::max(header->width, header->height) > kLargestTextureSide)
            return refuse(fmt::format("has more than {} pixels a side, which is the limit", kLargestTextureSide));
        textures_.push_back({unique_name(path, header->extension), std::move(*bytes)});
        return static_cast<std::uint32_t>(textures_.size() - 1);
    }

    // Makes a unique file name, since textures from several folders may be exported into one folder on a
    // case-insensitive file system.
    std::string unique_name(std::string_view path, std::string_view detected_extension) {
        const std::filesystem::path file = shortened(path.substr(path.find_last_of("/\\:*") + 1), kMaxNameBytes / 2);
        const bool extension_matches =
            extension_of(file) == detected_extension || (extension_of(file) == ".jpeg" && detected_extension == ".jpg");
        const std::string extension = extension_matches ? file.extension().string() : std::string(detected_extension);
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
    std::vector<std::string> missing_;  // each in quotes
};

Material finished_material(const RawMaterial& raw, const Mesh& mesh, TextureCache& cache) {
    Material material{.name = raw.name.empty() ? "default" : shortened(raw.name, kMaxNameBytes)};
    if (!raw.texture.empty()) material.texture = cache.find(raw.texture);
    if (!raw.alpha_texture.empty()) material.alpha_texture = cache.find(raw.alpha_texture);
    if (mesh.uvs.empty()) material.texture = material.alpha_texture = std::nullopt;
    if (!material.texture) material.missing_texture = printable(raw.texture);
    if (raw.alpha_texture.empty() ? material.texture : material.alpha_texture) material.alpha_mode = raw.alpha_mode;
    if (std::isfinite(raw.alpha_cutoff)) material.alpha_cutoff = raw.alpha_cutoff;
    material.wrap_u = raw.wrap_u;
    material.wrap_v = raw.wrap_v;
    if (!std::isnan(raw.opacity)) material.opacity = std::clamp(raw.opacity, 0.0F, 1.0F);

    // Exporters write a black diffuse colour when the texture is meant to replace it, so black is no colour even if
    // the texture is lost.
    const bool has_colour = raw.colour && !glm::any(glm::isnan(*raw.colour)) &&
                            (raw.texture.empty() || glm::any(glm::greaterThan(*raw.colour, glm::vec3(0))));
    if (has_colour) material.colour = glm::clamp(*raw.colour, 0.0F, 1.0F);
    const bool texture_only = material.texture && (!has_colour || raw.texture_replaces_colour);
    if (texture_only || (!has_colour && !mesh.colours.empty())) material.colour = glm::vec3(1);
    return material;
}

}  // namespace

void finish_parts(RawModel& raw, std::string_view default_name, const CompanionFinder& companions, Mesh& mesh) {
    if (raw.objects.empty()) raw.objects.emplace_back();
    for (const std::uint32_t object : renumber_parts(mesh.triangle_objects, raw.objects.size())) {
        const std::string& name = raw.objects[object];
        mesh.objects.push_back(shortened(name.empty() ? default_name : name, kMaxNameBytes));
    }

    if (raw.materials.empty()) raw.materials.emplace_back();
    TextureCache cache(raw, companions, mesh);
    for (const std::uint32_t material : renumber_parts(mesh.triangle_materials, raw.materials.size()))
        mesh.materials.push_back(finished_material(raw.materials[material], mesh, cache));
    cache.warn_of_missing();
    if (mesh.uvs.empty() && !mesh.textures.empty()) {
        raw.warnings.emplace_back("has textures, but no texture coordinates to place them");
        mesh.textures.clear();
    }
}

}  // namespace cleave
