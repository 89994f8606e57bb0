// Conversion between text encodings, done by the system.
#pragma once

#include <string>
#include <string_view>

namespace cleave {

enum class Encoding { utf8, utf16_little_endian, utf16_big_endian, utf32_little_endian, windows_1252 };

// A byte-order mark is converted like any other character. One object serves one thread at a time.
class Transcoder {
public:
    // Throws Error if the system cannot convert between the two.
    Transcoder(Encoding from, Encoding to);
    Transcoder(const Transcoder&) = delete;
    Transcoder& operator=(const Transcoder&) = delete;
    ~Transcoder();

    // Converts `input` up to its first invalid or incomplete sequence, and appends the result to `output`. Returns the
    // rest of the input, which is empty if all of it was valid.
    std::string_view append(std::string_view input, std::string& output);

private:
    void* handle_;
};

}  // namespace cleave
