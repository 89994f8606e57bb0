#include "cleave/import/obj/mtl.hpp"

#include <algorithm>
#include <array>

#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/scanner.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

// One number is a grey. "spectral" and "xyz" colours are not read.
std::optional<glm::vec3> parse_mtl_colour(Scanner& scanner) {
    const std::optional<double> red = parse_number(scanner.field());
    if (!red) return std::nullopt;
    const double green = parse_number(scanner.field()).value_or(*red);
    const double blue = parse_number(scanner.field()).value_or(*red);
    return glm::vec3(red.value(), green, blue);
}

std::optional<float> parse_mtl_factor(Scanner& scanner) {
    std::string_view field = scanner.field();
    if (is_keyword(field, "-halo")) field = scanner.field();
    const std::optional<double> factor = parse_number(field);
    return factor ? std::optional(static_cast<float>(*factor)) : std::nullopt;
}

struct MtlMap {
    std::string_view file;  // which may contain spaces
    bool clamp = false;
    glm::vec2 scale{1};
    glm::vec2 offset{0};
};

MtlMap parse_map(Scanner& scanner) {
    constexpr std::array<std::string_view, 13> kOptions{"-blendu", "-blendv",  "-bm",  "-boost", "-cc",
                                                        "-clamp",  "-imfchan", "-mm",  "-o",     "-s",
                                                        "-t",      "-texres",  "-type"};
    MtlMap map;
    for (;;) {
        Scanner ahead = scanner;
        const std::string option = lower_case(ahead.word());
        if (std::find(kOptions.begin(), kOptions.end(), option) == kOptions.end()) break;
        std::string_view argument = ahead.word();  // every option has one, and some have further numbers
        if (option == "-clamp") map.clamp = is_keyword(argument, "on");
        for (int axis = 0; axis == 0 || parse_number(argument); ++axis, argument = ahead.word()) {
            scanner = ahead;
            const std::optional<double> number = parse_number(argument);
            if (number && axis < 2 && option == "-s") map.scale[axis] = static_cast<float>(*number);
            if (number && axis < 2 && option == "-o") map.offset[axis] = static_cast<float>(*number);
        }
    }
    map.file = unquoted(scanner.name());
    return map;
}

void add_map(RawMaterial& material, bool is_alpha, const MtlMap& map, const std::string& folder) {
    if (map.file.empty()) return;
    (is_alpha ? material.alpha_texture : material.texture) =
        (map.file.starts_with('/') ? "" : folder) + std::string(map.file);
    if (is_alpha) material.alpha_mode = AlphaMode::blend;
    // The two maps share one placement, and the colour's takes precedence.
    if (is_alpha && !material.texture.empty()) return;
    material.wrap_u = material.wrap_v = map.clamp ? TextureWrap::clamp : TextureWrap::repeat;
    material.uv_transform = {{map.scale.x, 0}, {0, map.scale.y}, map.offset};
}

}  // namespace

std::vector<RawMaterial> parse_mtl(std::string_view path, std::string_view bytes) {
    const std::string folder(path.substr(0, path.find_last_of("/\\") + 1));
    const DecodedText text(bytes);
    std::vector<RawMaterial> materials;
    // Exporters disagree on whether Tr is transparency or opacity, so d takes precedence if both are given.
    bool has_dissolve = false;
    for (Scanner scanner(text.view()); scanner.find_word(); scanner.skip_line()) {
        const std::string keyword = lower_case(scanner.word());
        if (keyword == "newmtl") {
            materials.push_back({.name = std::string(scanner.name())});
            has_dissolve = false;
        }
        if (materials.empty()) continue;
        RawMaterial& material = materials.back();
        if (keyword == "kd") {
            material.colour = parse_mtl_colour(scanner);
        } else if (keyword == "d") {
            material.opacity = parse_mtl_factor(scanner).value_or(1);
            has_dissolve = true;
        } else if (keyword == "tr" && !has_dissolve) {
            // A fully invisible material is never intended, so a Tr of 1 is read as opaque.
            const float transparency = parse_mtl_factor(scanner).value_or(0);
            material.opacity = transparency < 1 ? 1 - transparency : 1;
        } else if (keyword == "map_kd" || keyword == "map_d") {
            add_map(material, keyword == "map_d", parse_map(scanner), folder);
        }
        // Exporters write "d 0" when the map is meant to replace it.
        if (material.opacity == 0 && !material.alpha_texture.empty()) material.opacity = 1;
    }
    return materials;
}

}  // namespace cleave
