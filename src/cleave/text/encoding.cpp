#include "cleave/text/encoding.hpp"

#include <bit>
#include <cassert>
#include <optional>

#include "cleave/file/binary.hpp"
#include "cleave/platform/transcoder.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

using namespace std::string_view_literals;

// Recognises UTF-16 by its byte-order mark or, without one, by its first few characters all being Latin-1.
std::optional<std::endian> utf16_order(std::string_view bytes) {
    constexpr std::size_t kSampleBytes = 8;
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const auto unit = [&](std::size_t at) { return load_unaligned<char16_t>(&bytes[at], order); };
        if (bytes.size() >= 2 && unit(0) == u'\uFEFF') return order;
        bool latin = bytes.size() >= kSampleBytes;
        for (std::size_t at = 0; latin && at < kSampleBytes; at += 2) latin = unit(at) >= '\t' && unit(at) <= 0xFF;
        if (latin) return order;
    }
    return std::nullopt;
}

// An unpaired surrogate becomes a question mark, and an odd last byte is dropped.
std::string utf8_from_utf16(std::string_view bytes, std::endian order) {
    Transcoder utf16(order == std::endian::little ? Encoding::utf16_little_endian : Encoding::utf16_big_endian,
                     Encoding::utf8);
    std::string text;
    text.reserve(bytes.size() / 2);
    for (; (bytes = utf16.append(bytes, text)).size() >= 2; bytes.remove_prefix(2)) text += '?';
    return text;
}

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

DecodedText::DecodedText(std::string_view bytes) : view_(bytes) {
    if (const auto order = utf16_order(bytes)) view_ = converted_ = utf8_from_utf16(bytes, *order);
    while (view_.starts_with(kByteOrderMark)) view_.remove_prefix(kByteOrderMark.size());
    padded_end_ = view_.data() + view_.size();
    view_ = without_padding(view_);
}

bool is_utf16(std::string_view bytes) { return utf16_order(bytes).has_value(); }

std::string_view without_padding(std::string_view text) {
    return text.substr(0, text.find_last_not_of("\0\x1A"sv) + 1);
}

bool looks_binary(std::string_view text) {
    constexpr std::size_t kSampleBytes = 512;
    return text.substr(0, kSampleBytes).find_first_of("\0\1\2\3"sv) != std::string_view::npos;
}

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

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = lower_case(c);
    return lower;
}

}  // namespace cleave
