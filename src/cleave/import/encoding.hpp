// From the bytes of a file to text that can be parsed and shown.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace cleave {

// A file's text without byte-order mark or padding, and in UTF-8 if it was UTF-16. It may point into `bytes`.
class DecodedText {
public:
    explicit DecodedText(std::string_view bytes);
    DecodedText(const DecodedText&) = delete;
    DecodedText& operator=(const DecodedText&) = delete;

    std::string_view view() const { return view_; }
    const char* padded_end() const { return padded_end_; }

private:
    std::string converted_;
    std::string_view view_;
    const char* padded_end_;
};

bool is_utf16(std::string_view bytes);
// Some writers pad a text with zeros, and DOS ended one with Ctrl+Z.
std::string_view without_padding(std::string_view text);
// Whether the start of `text` holds bytes that no text file has.
bool looks_binary(std::string_view text);

// printable(text), cut to about `most` bytes.
std::string shortened(std::string_view text, std::size_t most);
// A word from a file, in quotes, for a message.
std::string in_quotes(std::string_view word);

// These three know ASCII alone, whatever the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string lower_case(std::string_view text);

// Whether `word` is `keyword`, which is in lower case, in any case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
    return word.size() == keyword.size() &&
           std::equal(word.begin(), word.end(), keyword.begin(), [](char a, char b) { return lower_case(a) == b; });
}

}  // namespace cleave
