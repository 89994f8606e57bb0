// Turns the bytes of a file into text that can be parsed.
#pragma once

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

}  // namespace cleave
