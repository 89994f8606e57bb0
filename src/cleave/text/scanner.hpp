// The tokeniser that all text formats share.
#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/support/error.hpp"
#include "cleave/text/blanks.hpp"

namespace cleave {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Scans a text line by line. A line may end in LF, CR or both, and # starts a comment. A backslash at the end of a line
// continues it on the next, except in a comment or a name.
class Scanner {
public:
    explicit Scanner(std::string_view text) : Scanner(text, text) {}
    // Scans only `part`, but counts line numbers from the start of `text`, which must contain it.
    Scanner(std::string_view text, std::string_view part)
        : text_(text), at_(part.data()), end_(part.data() + part.size()) {
        assert(text.data() <= at_ && end_ <= text.data() + text.size());
    }

    // Skips whitespace, comments and line ends. Returns false at the end of the text.
    bool find_word();
    // Moves to the end of this line.
    void skip_line();

    // Each of the next five consumes from the current line only, and returns nothing once the line has ended.
    std::string_view word();
    // The next word, without the commas or semicolons that separate it from others. A decimal comma is kept.
    std::string_view field();
    // The rest of the line. It may contain spaces, and a # that does not start a comment, as in "Material #25".
    std::string_view name();
    // The next field as a number. Throws Error if there is a field and it is not a number.
    std::optional<double> number();
    // Replaces `values` with all the remaining fields, as numbers.
    void numbers(std::vector<double>& values);

    const char* position() const { return at_; }
    void move_to(const char* position) { at_ = position; }
    std::size_t remaining() const { return static_cast<std::size_t>(end_ - at_); }
    // Whether this is the last line and has no line end, which suggests a truncated file.
    bool on_unterminated_line() const;

    // Returns "line N: message". It counts the lines from the start, so it is slow.
    std::string at_line(std::string_view message) const;
    [[noreturn]] void fail(std::string_view cause) const;
    // Runs `work`, and adds the line number to any Error that it throws.
    auto with_line_number(const auto& work) const {
        try {
            return work();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

private:
    std::size_t blank_length(const char* at) const;
    std::size_t continuation_length(const char* at) const;
    bool starts_comment(const char* at) const;
    void skip_blanks();

    std::string_view text_;
    const char* at_;
    const char* end_;
    const char* list_end_ = nullptr;  // the end of the comma-separated list that field() is splitting
};

}  // namespace cleave
