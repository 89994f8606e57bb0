#include "cleave/import/recognise.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "cleave/import/binary.hpp"
#include "cleave/import/encoding.hpp"
#include "cleave/import/picture.hpp"
#include "cleave/import/stl_layout.hpp"

namespace cleave {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view start;
    Recognition kind;
};

constexpr Recognition kObjectCode{"a compiler's object file or a program, not a model"};
constexpr Recognition kArchive{"a compressed archive; unpack it, and open the model inside", "", true};

constexpr Signature kBinarySignatures[] = {
    {"\177ELF", kObjectCode},
    {"\x64\x86", kObjectCode},  // COFF starts with its machine: x64, x86, Arm64, or none in the large form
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

constexpr Recognition kWebPage{"a web page (HTML), not a model; download the raw file instead"};

// In lower case, after any blanks.
constexpr Signature kTextSignatures[] = {
    {"<!doctype html", kWebPage},
    {"<html", kWebPage},
    {"<head", kWebPage},
    {"version https://git-lfs", {"a Git LFS pointer, not the model; run \"git lfs pull\" to fetch it"}},
    {"{\\rtf", {"rich text (RTF); save it as plain text"}},
    {"iso-10303-21", {"a STEP file, which holds curved surfaces; export it as triangles"}},
    {"ply\n", {"a PLY file", ".ply"}},
    {"ply\r", {"a PLY file", ".ply"}},
    {"off\n", {"an OFF file", ".off"}},
    {"off\r", {"an OFF file", ".off"}},
    {"solid", {"an STL file", ".stl"}},
};

}  // namespace

std::optional<Recognition> recognise(const ByteSource& input) {
    constexpr std::size_t kOpeningBytes = 64 << 10;
    ByteSource::Buffer buffer;
    const std::string_view bytes = input.part(0, kOpeningBytes, buffer);
    if (is_whole_binary_stl(bytes, input.size())) return Recognition{"an STL file", ".stl"};
    if (bytes.size() > 6 && bytes.starts_with("MM") && input.size() == stored_number<std::uint32_t>(&bytes[2]))
        return Recognition{"a 3DS file", ".3ds"};
    for (const Signature& signature : kBinarySignatures) {
        if (bytes.starts_with(signature.start)) return signature.kind;
    }
    if (const auto picture = read_picture_header(bytes); picture && picture->extension != ".tga")
        return Recognition{"a picture, not a model"};

    std::string opening = lower_case(DecodedText(bytes).view());
    opening.erase(0, opening.find_first_not_of(" \t\r\n"));
    for (const Signature& signature : kTextSignatures) {
        if (opening.starts_with(signature.start)) return signature.kind;
    }
    if (opening.starts_with('<') && opening.find("<html") != std::string::npos) return kWebPage;
    if (bytes.find_first_not_of('\0') == std::string_view::npos)
        return Recognition{"full of zero bytes, as a download that never finished leaves it"};
    return std::nullopt;
}

}  // namespace cleave
