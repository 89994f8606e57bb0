#include "cleave/text/printable.hpp"

#include <algorithm>
#include <cassert>

#include "cleave/file/binary.hpp"
#include "cleave/platform/transcoder.hpp"

namespace cleave {
namespace {

// Decodes UTF-8. A byte that is not valid there is read as Windows-1252, which older exporters write names in.
std::string utf32_from_utf8_or_windows_1252(std::string_view text) {
    Transcoder utf8(Encoding::utf8, Encoding::utf32_little_endian);
    Transcoder windows_1252(Encoding::windows_1252, Encoding::utf32_little_endian);
    std::string utf32;
    for (; !(text = utf8.append(text, utf32)).empty(); text.remove_prefix(1)) {
        const bool undefined = !windows_1252.append(text.substr(0, 1), utf32).empty();
        if (undefined) utf32 += little_endian_bytes(U'?');
    }
    return utf32;
}

// Replaces control codes, line separators, bidirectional overrides and the two code points that XML forbids.
constexpr char32_t printable_code_point(char32_t code) {
    if (code == '\t' || code == '\n' || code == '\r') return ' ';
    const bool unprintable = code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
                             (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
    return unprintable ? '?' : code;
}

}  // namespace

std::string printable(std::string_view text) {
    // Nearly every name is printable ASCII, which is not worth opening a converter for.
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
    const std::string decoded = utf32_from_utf8_or_windows_1252(text);
    std::string replaced;
    for (std::size_t at = 0; at < decoded.size(); at += sizeof(char32_t))
        replaced += little_endian_bytes(printable_code_point(load_unaligned<char32_t>(&decoded[at])));
    std::string result;
    [[maybe_unused]] const auto rest =
        Transcoder(Encoding::utf32_little_endian, Encoding::utf8).append(replaced, result);
    assert(rest.empty());
    return result;
}

std::string shortened(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) return printable(text);
    // Backs up over UTF-8 continuation bytes, so that the cut falls between characters.
    while (max_bytes > 0 && (text[max_bytes] & 0xC0) == 0x80) --max_bytes;
    return printable(text.substr(0, max_bytes)) + "...";
}

std::string in_quotes(std::string_view word) {
    constexpr std::size_t kQuotedBytes = 80;
    return '"' + shortened(word, kQuotedBytes) + '"';
}

}  // namespace cleave
