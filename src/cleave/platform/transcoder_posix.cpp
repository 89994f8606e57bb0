#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "cleave/platform/transcoder.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

const char* iconv_name(Encoding encoding) {
    switch (encoding) {
        case Encoding::utf8: return "UTF-8";
        case Encoding::utf16_little_endian: return "UTF-16LE";
        case Encoding::utf16_big_endian: return "UTF-16BE";
        case Encoding::utf32_little_endian: return "UTF-32LE";
        case Encoding::windows_1252: return "WINDOWS-1252";
    }
    return "";
}

}  // namespace

Transcoder::Transcoder(Encoding from, Encoding to) : handle_(iconv_open(iconv_name(to), iconv_name(from))) {
    if (reinterpret_cast<std::intptr_t>(handle_) != -1) return;
    const std::string cause = std::generic_category().message(errno);
    throw Error(std::string("the system cannot convert text from ") + iconv_name(from) + " to " + iconv_name(to) +
                ": " + cause);
}

Transcoder::~Transcoder() { iconv_close(static_cast<iconv_t>(handle_)); }

std::string_view Transcoder::append(std::string_view input, std::string& output) {
    char* next = const_cast<char*>(input.data());  // iconv only reads through it
    std::size_t bytes_left = input.size();
    std::array<char, std::size_t{32} << 10> buffer;
    for (bool buffer_was_full = !input.empty(); buffer_was_full;) {
        char* end = buffer.data();
        std::size_t room = buffer.size();
        const std::size_t result = iconv(static_cast<iconv_t>(handle_), &next, &bytes_left, &end, &room);
        buffer_was_full = result == static_cast<std::size_t>(-1) && errno == E2BIG;
        output.append(buffer.data(), end);
    }
    return {next, bytes_left};
}

}  // namespace cleave
