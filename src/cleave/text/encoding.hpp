// Turns the bytes of a file into text that can be parsed and shown.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace cleave {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";  // in UTF-8

// A file's text, without its byte-order mark or trailing padding. UTF-16 is converted to UTF-8; any other text is not
// copied, so `bytes` must outlive this.
class DecodedText {
public:
    explicit DecodedText(std::string_view bytes);
    DecodedText(const DecodedText&) = delete;
    DecodedText& operator=(const DecodedText&) = delete;

    std::string_view view() const { return view_; }
    // The end of the text if the trailing padding is included.
    const char* padded_end() const { return padded_end_; }

private:
    std::string converted_;
    std::string_view view_;
    const char* padded_end_;
};

bool is_utf16(std::string_view bytes);
// Removes trailing zero bytes, which some exporters pad with, and the Ctrl+Z that ended DOS text files.
std::string_view without_padding(std::string_view text);
// Whether the start of `text` holds bytes that no text file has.
bool looks_binary(std::string_view text);

// Returns printable(text), truncated to about `max_bytes` and then ending in "...".
std::string shortened(std::string_view text, std::size_t max_bytes);
// Quotes a word from a file for use in a message.
std::string in_quotes(std::string_view word);

// These three handle ASCII only, and ignore the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string lower_case(std::string_view text);

// Compares without regard to letter case. `keyword` must be in lower case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
    return word.size() == keyword.size() &&
           std::equal(word.begin(), word.end(), keyword.begin(), [](char a, char b) { return lower_case(a) == b; });
}

}  // namespace cleave
