#include "cleave/import/mtl.hpp"

#include <algorithm>
#include <array>

#include "cleave/import/encoding.hpp"
#include "cleave/import/scanner.hpp"
#include "cleave/import/text.hpp"

namespace cleave {
namespace {

// One number is a grey. "spectral" and "xyz" colours are not read.
std::optional<glm::vec3> take_mtl_colour(Scanner& scanner) {
    const std::optional<double> red = parse_number(scanner.field());
    if (!red) return std::nullopt;
    const double green = parse_number(scanner.field()).value_or(*red);
    const double blue = parse_number(scanner.field()).value_or(*red);
    return glm::vec3(red.value(), green, blue);
}

std::optional<float> take_mtl_share(Scanner& scanner) {
    std::string_view field = scanner.field();
    if (is_keyword(field, "-halo")) field = scanner.field();
    const std::optional<double> share = parse_number(field);
    return share ? std::optional(static_cast<float>(*share)) : std::nullopt;
}

// The file's name follows any options, and may hold blanks.
std::string_view take_map_file(Scanner& scanner) {
    constexpr std::array<std::string_view, 13> kOptions{"-blendu", "-blendv",  "-bm",  "-boost", "-cc",
                                                        "-clamp",  "-imfchan", "-mm",  "-o",     "-s",
                                                        "-t",      "-texres",  "-type"};
    for (;;) {
        Scanner ahead = scanner;
        if (std::find(kOptions.begin(), kOptions.end(), lower_case(ahead.word())) == kOptions.end()) break;
        ahead.word();  // each has one value, and some have more numbers
        do scanner = ahead;
        while (parse_number(ahead.word()));
    }
    return unquoted(scanner.name());
}

}  // namespace

std::vector<RawMaterial> parse_mtl(std::string_view path, std::string_view bytes) {
    const std::string folder(path.substr(0, path.find_last_of("/\\") + 1));
    const DecodedText text(bytes);
    std::vector<RawMaterial> materials;
    // Exporters disagree about which way Tr runs, so d wins where there are both.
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
            material.colour = take_mtl_colour(scanner);
        } else if (keyword == "d") {
            material.opacity = take_mtl_share(scanner).value_or(1);
            has_dissolve = true;
        } else if (keyword == "tr" && !has_dissolve) {
            // No one means a material to be invisible: a Tr of 1 was meant as opacity.
            const float transparency = take_mtl_share(scanner).value_or(0);
            material.opacity = transparency < 1 ? 1 - transparency : 1;
        } else if (keyword == "map_kd") {
            const std::string_view file = take_map_file(scanner);
            if (!file.empty()) material.texture = (file.starts_with('/') ? "" : folder) + std::string(file);
        }
    }
    return materials;
}

}  // namespace cleave
