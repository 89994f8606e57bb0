#include "cleave/text/encoding.hpp"

#include <bit>
#include <optional>

#include "cleave/file/binary.hpp"
#include "cleave/platform/transcoder.hpp"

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

}  // namespace cleave
