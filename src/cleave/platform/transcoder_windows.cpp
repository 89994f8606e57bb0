// Windows converts only to and from UTF-16, and does not say where a conversion failed. So the input is decoded to
// UTF-16 one character at a time, and encoded in bulk.
#include <array>
#include <bit>

#include "cleave/file/binary.hpp"
#include "cleave/platform/transcoder.hpp"
#include "cleave/platform/win32.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

struct Conversion {
    Encoding from;
    Encoding to;
};

constexpr UINT kCodePage1252 = 1252;
constexpr std::size_t kUnitsPerBatch = std::size_t{16} << 10;

// A code point from here on is a pair of surrogates in UTF-16, each of which holds 10 of its bits.
constexpr char32_t kFirstPaired = 0x10000;
constexpr char32_t kLastCodePoint = 0x10FFFF;
constexpr int kSurrogateBits = 10;

// Each take_ function appends the first character of `input` to `wide`, and returns its length in bytes. It returns 0
// if the character is invalid or incomplete.
std::size_t take_from_code_page(UINT page, std::size_t length, std::string_view input, std::wstring& wide) {
    if (input.size() < length) return 0;
    std::array<wchar_t, 2> units{};
    const int count =
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, input.data(), static_cast<int>(length), units.data(), 2);
    wide.append(units.data(), count);
    return count > 0 ? length : 0;
}

std::size_t take_utf16(std::endian order, std::string_view input, std::wstring& wide) {
    // Past the end this gives a lone surrogate, which is invalid wherever it stands.
    const auto unit = [&](std::size_t at) {
        return static_cast<wchar_t>(at + 2 <= input.size() ? load_unaligned<char16_t>(&input[at], order)
                                                           : HIGH_SURROGATE_START);
    };
    const wchar_t first = unit(0);
    if (IS_LOW_SURROGATE(first)) return 0;
    if (!IS_HIGH_SURROGATE(first)) {
        wide += first;
        return 2;
    }
    const wchar_t second = unit(2);
    if (!IS_LOW_SURROGATE(second)) return 0;
    wide += {first, second};
    return 4;
}

std::size_t take_utf32(std::string_view input, std::wstring& wide) {
    if (input.size() < sizeof(char32_t)) return 0;
    const auto code = load_unaligned<char32_t>(input.data());
    if (code > kLastCodePoint || IS_HIGH_SURROGATE(code) || IS_LOW_SURROGATE(code)) return 0;
    if (code < kFirstPaired) {
        wide += static_cast<wchar_t>(code);
    } else {
        wide += static_cast<wchar_t>(HIGH_SURROGATE_START + ((code - kFirstPaired) >> kSurrogateBits));
        wide += static_cast<wchar_t>(LOW_SURROGATE_START + code % (1 << kSurrogateBits));
    }
    return sizeof(char32_t);
}

std::size_t take_character(Encoding encoding, std::string_view input, std::wstring& wide) {
    switch (encoding) {
        case Encoding::utf8: {
            // The first byte of a longer sequence starts with a one for each of its bytes.
            const int ones = std::countl_one(static_cast<unsigned char>(input[0]));
            return take_from_code_page(CP_UTF8, ones == 0 ? 1 : ones, input, wide);
        }
        case Encoding::utf16_little_endian: return take_utf16(std::endian::little, input, wide);
        case Encoding::utf16_big_endian: return take_utf16(std::endian::big, input, wide);
        case Encoding::utf32_little_endian: return take_utf32(input, wide);
        case Encoding::windows_1252: return take_from_code_page(kCodePage1252, 1, input, wide);
    }
    return 0;
}

void append_utf8(std::wstring_view wide, std::string& output) {
    constexpr int kMostBytesPerUnit = 3;
    const int units = static_cast<int>(wide.size());
    const std::size_t start = output.size();
    output.resize(start + wide.size() * kMostBytesPerUnit);
    output.resize(start + WideCharToMultiByte(CP_UTF8, 0, wide.data(), units, &output[start], units * kMostBytesPerUnit,
                                              nullptr, nullptr));
}

void append_utf32(std::wstring_view wide, std::string& output) {
    for (std::size_t at = 0; at < wide.size(); ++at) {
        char32_t code = wide[at];
        if (IS_HIGH_SURROGATE(code))
            code = kFirstPaired + ((code - HIGH_SURROGATE_START) << kSurrogateBits) + wide[++at] - LOW_SURROGATE_START;
        output += little_endian_bytes(code);
    }
}

}  // namespace

Transcoder::Transcoder(Encoding from, Encoding to) : handle_(nullptr) {
    if (to != Encoding::utf8 && to != Encoding::utf32_little_endian)
        throw Error("on Windows, text can be converted only to UTF-8 and UTF-32");
    handle_ = new Conversion{from, to};
}

Transcoder::~Transcoder() { delete static_cast<Conversion*>(handle_); }

std::string_view Transcoder::append(std::string_view input, std::string& output) {
    const auto [from, to] = *static_cast<const Conversion*>(handle_);
    for (bool valid = true; valid && !input.empty();) {
        std::wstring wide;
        while (valid && !input.empty() && wide.size() < kUnitsPerBatch) {
            const std::size_t length = take_character(from, input, wide);
            input.remove_prefix(length);
            valid = length > 0;
        }
        (to == Encoding::utf8 ? append_utf8 : append_utf32)(wide, output);
    }
    return input;
}

}  // namespace cleave
