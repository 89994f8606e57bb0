// The one tokeniser of the text formats.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/support/error.hpp"

namespace cleave {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Walks a text line by line. Lines end in any way, # starts a comment, and a backslash at the end of a line joins it to
// the next, except in a comment or a name.
class Scanner {
public:
    explicit Scanner(std::string_view text) : Scanner(text, text) {}
    // Walks `part` alone, but numbers lines as `text` does.
    Scanner(std::string_view text, std::string_view part)
        : text_(text), at_(part.data()), end_(part.data() + part.size()) {}

    // Moves over blanks, comments and line ends. False at the end of the text.
    bool find_word();
    // Moves to the end of this line.
    void skip_line();

    // Each of these takes from the current line, and is empty at its end.
    std::string_view word();
    // A word without the commas or semicolons that part it from others. A decimal comma stays.
    std::string_view field();
    // All the rest, which may hold blanks and, as in "Material #25", a # that starts no comment.
    std::string_view name();
    // The next field, which must be a number if it is there.
    std::optional<double> number();
    // All the remaining fields.
    void numbers(std::vector<double>& values);

    const char* position() const { return at_; }
    void move_to(const char* position) { at_ = position; }
    std::size_t remaining() const { return static_cast<std::size_t>(end_ - at_); }
    // Whether the text stops in this line, with no line end, as one that was cut short does.
    bool on_unfinished_line() const;

    // "line N: message". It counts the lines, so it is slow.
    std::string at_line(std::string_view message) const;
    [[noreturn]] void fail(std::string_view cause) const;
    // Runs `work`, and adds the line to any Error from it.
    auto on_this_line(const auto& work) const {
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
    const char* list_end_ = nullptr;  // of the word that field() is parting at its commas
};

std::string_view trimmed(std::string_view text);
// Without the double quotes around it, if it has them.
std::string_view unquoted(std::string_view text);

}  // namespace cleave
