#include "cleave/import/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "cleave/import/assimp/assimp.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/import/detect/file_type.hpp"
#include "cleave/import/obj/obj.hpp"
#include "cleave/import/off/off.hpp"
#include "cleave/import/ply/ply.hpp"
#include "cleave/import/stl/stl.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

struct NativeFormat {
    std::string_view extension;
    RawModel (*read)(const ModelSource&);
    HeaderCounts (*header_counts)(std::string_view prefix);  // null if the format has no header
};

constexpr std::array kNativeFormats{
    NativeFormat{".obj", read_obj, nullptr},
    NativeFormat{".off", read_off, off_header_counts},
    NativeFormat{".ply", read_ply, ply_header_counts},
    NativeFormat{".stl", read_stl, stl_header_counts},
};

// Formats that Assimp reads and that may be compressed.
constexpr std::array kCompressedFormats{".3mf", ".amf", ".blend", ".ifczip", ".pk3", ".zae"};

// Large enough for any header, comments included.
constexpr std::size_t kMaxHeaderBytes = std::size_t{1} << 20;

const NativeFormat* find_native_format(std::string_view extension) {
    const auto found = std::ranges::find(kNativeFormats, extension, &NativeFormat::extension);
    return found != kNativeFormats.end() ? &*found : nullptr;
}

HeaderCounts counts_in_header(std::string_view extension, const ByteSource& input) {
    const NativeFormat* const format = find_native_format(extension);
    if (format == nullptr || format->header_counts == nullptr) return {};
    try {
        ByteSource::Buffer buffer;
        return format->header_counts(input.part(0, kMaxHeaderBytes, buffer));
    } catch (const Error&) {
        return {};  // the reader will report it
    }
}

RawModel read_by_extension(const ModelSource& source) {
    const std::string extension = extension_of(source.file_name);
    if (const NativeFormat* const format = find_native_format(extension)) return format->read(source);
    if (std::ranges::count(assimp_extensions(), extension) > 0) return read_with_assimp(source);
    throw Error(
        fmt::format("{}; a model's name ends in .obj, .stl, .ply, .off, .3ds, .gltf, .glb, .fbx, .dae or the like",
                    extension.empty() ? "has no extension" : "has an unknown extension"));
}

// The type that the file's signature shows, if that contradicts its extension.
std::optional<FileType> conflicting_file_type(const ModelSource& source) {
    const std::optional<FileType> type = detect_file_type(source.input);
    if (!type) return std::nullopt;
    const std::string extension = extension_of(source.file_name);
    if (type->is_step && extension == ".ifc") return std::nullopt;
    const bool agrees = type->is_archive ? std::ranges::count(kCompressedFormats, extension) > 0
                                         : !extension.empty() && type->extension == extension;
    return agrees ? std::nullopt : type;
}

}  // namespace

RawModel read_raw_model(const ModelSource& source) {
    if (source.input.size() == 0) throw Error("is empty");
    check_header_counts(source.file_name, source.input);
    std::optional<FileType> actual;
    try {
        RawModel raw = read_by_extension(source);
        if (raw.triangles.empty()) actual = conflicting_file_type(source);
        if (!actual) return raw;
    } catch (const Error&) {
        actual = conflicting_file_type(source);
        if (!actual) throw;
    }
    if (actual->extension.empty()) throw Error(fmt::format("is {}", actual->description));
    RawModel raw = read_by_extension(
        {source.file_name + std::string(actual->extension), source.input, source.companions, source.progress});
    raw.warnings.push_back(fmt::format("is {} despite its name, and was read as one", actual->description));
    return raw;
}

void check_header_counts(std::string_view file_name, const ByteSource& input) {
    if (input.size() <= kMaxHeaderBytes) return;
    // A misnamed file is read as its actual format, so the signature takes precedence over the extension.
    const std::optional<FileType> type = detect_file_type(input);
    const HeaderCounts counts = counts_in_header(type ? std::string(type->extension) : extension_of(file_name), input);
    const auto check = [](std::uint64_t count, std::uint64_t limit, std::string_view what) {
        if (count > limit) throw Error(fmt::format("its header counts {} {}, but {} is the limit", count, what, limit));
    };
    check(counts.vertices, kMaxModelVertices, "vertices");
    check(counts.faces, kMaxModelTriangles, "faces");
}

std::vector<std::string> model_extensions() {
    std::vector<std::string> extensions = assimp_extensions();
    for (const NativeFormat& format : kNativeFormats) extensions.emplace_back(format.extension);
    std::sort(extensions.begin(), extensions.end());
    extensions.erase(std::unique(extensions.begin(), extensions.end()), extensions.end());
    return extensions;
}

}  // namespace cleave
