#include "cleave/text/scanner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/fast_numbers.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

constexpr bool is_field_separator(char c) { return c == ',' || c == ';'; }

}  // namespace

std::size_t Scanner::blank_length(const char* at) const {
    if (is_blank(*at)) return 1;
    if (*at == '\\') return continuation_length(at);
    if ((*at & 0x80) == 0) return 0;
    // A byte-order mark turns up inside a text when files have been concatenated.
    for (const std::string_view blank : {kNoBreakSpace, kByteOrderMark}) {
        if (std::string_view(at, end_).starts_with(blank)) return blank.size();
    }
    // Alone, this byte is a no-break space in Latin-1. After another such byte, it is part of a UTF-8 character.
    return *at == kNoBreakSpace.back() && (at == text_.data() || (at[-1] & 0x80) == 0 || at[-1] == *at) ? 1 : 0;
}

std::size_t Scanner::continuation_length(const char* at) const {
    const char* next = std::find_if_not(at + 1, end_, is_blank);
    if (next != end_ && !is_line_end(*next)) return 0;
    while (next != end_ && *next == '\r') ++next;
    if (next != end_ && *next == '\n') ++next;
    return static_cast<std::size_t>(next - at);
}

// The # in 1.#INF, 1.#IND, 1.#QNAN and 1.#SNAN is part of a number, and does not start a comment.
bool Scanner::starts_comment(const char* at) const {
    if (*at != '#') return false;
    if (!std::string_view(text_.data(), at).ends_with("1.")) return true;
    const std::string_view next = std::string_view(at + 1, end_).substr(0, 2);
    return !is_keyword(next, "in") && !is_keyword(next, "qn") && !is_keyword(next, "sn");
}

void Scanner::skip_blanks() {
    for (std::size_t length = 0; at_ != end_ && (length = blank_length(at_)) > 0;) at_ += length;
    if (at_ != end_ && *at_ == '#') skip_line();
}

bool Scanner::find_word() {
    for (;; ++at_) {
        skip_blanks();
        if (at_ == end_) return false;
        if (!is_line_end(*at_)) return true;
    }
}

void Scanner::skip_line() { at_ = std::find_if(at_, end_, is_line_end); }

std::string_view Scanner::word() {
    skip_blanks();
    const char* const start = at_;
    while (at_ != end_ && !is_line_end(*at_) && blank_length(at_) == 0 && !starts_comment(at_)) ++at_;
    return {start, at_};
}

std::string_view Scanner::field() {
    for (skip_blanks(); at_ != end_ && is_field_separator(*at_); skip_blanks()) ++at_;
    const char* const start = at_;
    if (list_end_ == nullptr || start >= list_end_) {
        while (at_ != end_ && *at_ != ';' && !is_line_end(*at_) && blank_length(at_) == 0 && !starts_comment(at_))
            ++at_;
        std::string_view whole(start, at_);
        while (whole.ends_with(',')) whole.remove_suffix(1);
        // A single comma stays in the field. It is either a decimal comma or a thousands separator, which parse_number
        // rejects.
        const auto commas = std::count(whole.begin(), whole.end(), ',');
        if (commas == 0 || (commas == 1 && std::count(whole.begin(), whole.end(), '.') <= 1)) return whole;
        list_end_ = at_;
    }
    at_ = std::find(start, list_end_, ',');
    return {start, at_};
}

std::string_view Scanner::name() {
    const char* const start = at_;
    skip_line();
    std::string_view rest(start, at_);
    for (std::size_t i = 1; i < rest.size(); ++i) {
        if (rest[i] == '#' && is_blank(rest[i - 1]) && (i + 1 == rest.size() || is_blank(rest[i + 1])))
            rest = rest.substr(0, i);
    }
    return trimmed(rest);
}

std::optional<double> Scanner::number() {
    skip_blanks();
    double fast = 0;
    if (const char* next = fast_parse_decimal(at_, end_, fast);
        next != nullptr && (*next == ' ' || is_line_end(*next))) {
        at_ = next;
        return fast;
    }
    const std::string_view text = field();
    if (text.empty()) return std::nullopt;
    const auto value = parse_number(text);
    if (!value)
        fail(on_unterminated_line() && remaining() == 0 ? "the file is cut short inside a number"
                                                        : in_quotes(text) + " is not a number");
    return value;
}

void Scanner::numbers(std::vector<double>& values) {
    values.clear();
    while (const auto value = number()) values.push_back(*value);
}

bool Scanner::on_unterminated_line() const {
    const char* const text_end = text_.data() + text_.size();
    return std::find_if(at_, text_end, is_line_end) == text_end;
}

std::string Scanner::at_line(std::string_view message) const {
    const std::string_view before(text_.data(), at_);
    const auto line_feeds = std::count(before.begin(), before.end(), '\n');
    return fmt::format("line {}: {}",
                       1 + (line_feeds > 0 ? line_feeds : std::count(before.begin(), before.end(), '\r')), message);
}

void Scanner::fail(std::string_view cause) const { throw Error(at_line(cause)); }

}  // namespace cleave
