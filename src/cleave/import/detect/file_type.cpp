#include "cleave/import/detect/file_type.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "cleave/file/binary.hpp"
#include "cleave/import/detect/image_header.hpp"
#include "cleave/import/stl/binary_layout.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"

namespace cleave {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view start;
    FileType type;
};

constexpr FileType kObjectCode{"a compiler's object file or a program, not a model"};
constexpr FileType kArchive{"a compressed archive; unpack it, and open the model inside", "", true};

constexpr Signature kBinarySignatures[] = {
    {"\177ELF", kObjectCode},
    {"\x64\x86", kObjectCode},  // COFF starts with a machine type: x64, x86, Arm64, or none for bigobj
    {"\x4C\x01", kObjectCode},
    {"\x64\xAA", kObjectCode},
    {"\0\0\xFF\xFF"sv, kObjectCode},
    {"\xCF\xFA\xED\xFE", kObjectCode},  // Mach-O
    {"BC\xC0\xDE", kObjectCode},        // LLVM
    {"MZ\x90", kObjectCode},
    {"PK\3\4", kArchive},
    {"\x1F\x8B", kArchive},
    {"Rar!", kArchive},
    {"7z\xBC\xAF", kArchive},
    {"\3757zXZ", kArchive},
    {"%PDF", {"a PDF document, not a model"}},
    {"\0\5\26\7"sv, {"the notes that macOS keeps beside a file, not the model itself"}},
    {"\xFF\xFE\0\0"sv, {"text in UTF-32; save it as UTF-8"}},
    {"glTF", {"a binary glTF file", ".glb"}},
    {"Kaydara FBX", {"an FBX file", ".fbx"}},
};

constexpr std::string_view kOffKeywords[] = {"off", "coff", "noff", "cnoff", "stoff"};
constexpr FileType kWebPage{"a web page (HTML), not a model; download the raw file instead"};

// These are matched in lower case, after any leading whitespace.
constexpr Signature kTextSignatures[] = {
    {"<!doctype html", kWebPage},
    {"<html", kWebPage},
    {"<head", kWebPage},
    {"version https://git-lfs", {"a Git LFS pointer, not the model; run \"git lfs pull\" to fetch it"}},
    {"{\\rtf", {"rich text (RTF); save it as plain text"}},
    {"iso-10303-21", {"a STEP file, which holds curved surfaces; export it as triangles", "", false, true}},
    {"ply\n", {"a PLY file", ".ply"}},
    {"ply\r", {"a PLY file", ".ply"}},
    {"; fbx", {"an FBX file", ".fbx"}},
    {"solid", {"an STL file", ".stl"}},
};

}  // namespace

std::optional<FileType> detect_file_type(const ByteSource& input) {
    constexpr std::size_t kPrefixBytes = 64 << 10;
    ByteSource::Buffer buffer;
    const std::string_view bytes = input.part(0, kPrefixBytes, buffer);
    if (has_binary_stl_size(bytes, input.size())) return FileType{"an STL file", ".stl"};
    if (bytes.size() > 6 && bytes.starts_with("MM") && input.size() == load_unaligned<std::uint32_t>(&bytes[2]))
        return FileType{"a 3DS file", ".3ds"};
    for (const Signature& signature : kBinarySignatures) {
        if (bytes.starts_with(signature.start)) return signature.type;
    }
    if (const auto picture = read_image_header(bytes); picture && picture->extension != ".tga")
        return FileType{"a picture, not a model"};

    std::string prefix = lower_case(DecodedText(bytes).view());
    prefix.erase(0, prefix.find_first_not_of(" \t\r\n"));
    for (const Signature& signature : kTextSignatures) {
        if (prefix.starts_with(signature.start)) return signature.type;
    }
    if (std::ranges::count(kOffKeywords, prefix.substr(0, prefix.find_first_of(" \t\r\n"))) > 0 &&
        !looks_binary(prefix))
        return FileType{"an OFF file", ".off"};
    if (prefix.starts_with('<') && prefix.find("<html") != std::string::npos) return kWebPage;
    if (bytes.find_first_not_of('\0') == std::string_view::npos)
        return FileType{"full of zero bytes, as a download that never finished leaves it"};
    return std::nullopt;
}

}  // namespace cleave
