#include "cleave/import/encoding.hpp"

#include <bit>
#include <cstdint>
#include <optional>

#include "cleave/import/binary.hpp"
#include "cleave/import/text.hpp"

namespace cleave {
namespace {

using namespace std::string_view_literals;

void append_utf8(std::string& text, char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const char32_t lead = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(lead | code >> (6 * following));
    for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

constexpr bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }
constexpr bool continues_utf8(char c) { return (c & 0xC0) == 0x80; }

// Takes one character off `text`. A byte that starts no valid UTF-8 is read as Windows-1252, which extends Latin-1.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length >= 2 && length <= 4 && length <= text.size() &&
        std::all_of(text.begin() + 1, text.begin() + length, continues_utf8)) {
        char32_t code = lead & (0x7FU >> length);
        for (const char c : text.substr(1, length - 1)) code = code << 6 | (c & 0x3F);
        const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
        if (code >= least && code <= 0x10FFFF && !is_surrogate(code)) {
            text.remove_prefix(length);
            return code;
        }
    }
    text.remove_prefix(1);
    constexpr std::u16string_view kWindows1252 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    return lead >= 0x80 && lead < 0xA0 ? kWindows1252[lead - 0x80] : lead;
}

// Control codes, line separators, the overrides of writing direction, and the two codes that XML forbids.
constexpr bool is_unprintable(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

// By the byte-order mark or, without one, by a first few characters that are all Latin.
std::optional<std::endian> utf16_order(std::string_view bytes) {
    constexpr std::size_t kTellingBytes = 8;
    for (const std::endian order : {std::endian::little, std::endian::big}) {
        const auto unit = [&](std::size_t at) { return stored_number<char16_t>(&bytes[at], order); };
        if (bytes.size() >= 2 && unit(0) == u'\uFEFF') return order;
        bool latin = bytes.size() >= kTellingBytes;
        for (std::size_t at = 0; latin && at < kTellingBytes; at += 2) latin = unit(at) >= '\t' && unit(at) <= 0xFF;
        if (latin) return order;
    }
    return std::nullopt;
}

std::string from_utf16(std::string_view bytes, std::endian order) {
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 2 <= bytes.size(); at += 2) {
        char32_t code = stored_number<char16_t>(&bytes[at], order);
        if (is_surrogate(code) && code < 0xDC00 && at + 4 <= bytes.size()) {
            if (const char32_t low = stored_number<char16_t>(&bytes[at + 2], order); low >= 0xDC00 && low < 0xE000) {
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
                at += 2;
            }
        }
        append_utf8(text, is_surrogate(code) ? U'?' : code);
    }
    return text;
}

}  // namespace

DecodedText::DecodedText(std::string_view bytes) : view_(bytes) {
    if (const auto order = utf16_order(bytes)) view_ = converted_ = from_utf16(bytes, *order);
    while (view_.starts_with("\xEF\xBB\xBF")) view_.remove_prefix(3);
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
    std::string shown;
    while (!text.empty()) {
        const char32_t code = take_character(text);
        const bool spacing = code == '\t' || code == '\n' || code == '\r';
        append_utf8(shown, spacing ? U' ' : is_unprintable(code) ? U'?' : code);
    }
    return shown;
}

std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) return printable(text);
    while (most > 0 && continues_utf8(text[most])) --most;
    return printable(text.substr(0, most)) + "...";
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
