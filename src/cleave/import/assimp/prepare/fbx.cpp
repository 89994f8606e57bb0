#include <fmt/format.h>

#include <cmath>

#include "cleave/file/binary.hpp"
#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/scanner.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

using namespace std::string_view_literals;

// What follows the first `key`, which is empty if there is none.
std::string_view text_after(std::string_view text, std::string_view key) {
    const std::size_t at = text.find(key);
    return at == text.npos ? "" : text.substr(at + key.size());
}

// The value of the first record with this name. In a binary file, the letter D announces a double and I an integer.
template <class Number>
std::optional<double> fbx_number(std::string_view bytes, bool binary, const std::string& name) {
    if (!binary) return parse_number(Scanner(text_after(bytes, name + ':')).word());
    const std::string_view value = text_after(bytes, name + (std::is_integral_v<Number> ? 'I' : 'D'));
    return value.size() < sizeof(Number) ? std::nullopt : std::optional<double>(load_unaligned<Number>(value.data()));
}

// Finds a channel's name at the end of the bytes that come before its type.
std::optional<std::string_view> channel_name(std::string_view before, bool binary) {
    if (binary) {
        constexpr std::string_view kClass = "\0\1SubDeformerS\x11\0\0\0"sv;
        if (!before.ends_with(kClass)) return std::nullopt;
        before.remove_suffix(kClass.size());
        return before.substr(before.rfind('\0') + 1);  // the last byte of the name's length is zero
    }
    const std::string_view name = text_after(before.substr(before.rfind('\n') + 1), "SubDeformer::");
    return name.ends_with('"') ? std::optional(name.substr(0, name.find('"'))) : std::nullopt;
}

}  // namespace

PreparedFile inspect_fbx(std::string_view bytes) {
    const bool binary = bytes.starts_with("Kaydara FBX");
    constexpr double kOldestReadVersion = 7100;
    if (const auto version = fbx_number<std::int32_t>(bytes, binary, "FBXVersion");
        version && *version < kOldestReadVersion) {
        throw Error(
            fmt::format("is FBX {:.1f}, which Assimp cannot read; export it again as FBX 2011 (7.1) or later, "
                        "or as glTF 2",
                        *version / 1000));
    }

    PreparedFile file{".fbx"};
    for (const std::string_view key : {"NurbsSurfaceOrder", "NurbOrder"}) {
        for (std::string_view rest = bytes; !(rest = text_after(rest, key)).empty();) ++file.curved_surfaces;
    }
    constexpr std::string_view kChannel = "BlendShapeChannel";
    for (std::size_t at = 0; (at = bytes.find(kChannel)) != bytes.npos;) {
        const std::optional<std::string_view> name = channel_name(bytes.substr(0, at), binary);
        bytes.remove_prefix(at + kChannel.size());
        if (!name) continue;
        const double percent =
            fbx_number<double>(bytes.substr(0, bytes.find(kChannel)), binary, "DeformPercent").value_or(0);
        file.fbx_morph_weights.emplace(*name, std::isfinite(percent) ? static_cast<float>(percent / 100) : 0);
    }
    return file;
}

}  // namespace cleave
