#include "cleave/import/query_file/query_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cleave/support/error.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/scanner.hpp"
#include "cleave/text/text.hpp"

namespace cleave {
namespace {

using Row = std::vector<std::string_view>;

// Columns that only label a row, so that nobody expects them to be read. The first name is the empty one.
constexpr std::string_view kRowLabelNames = "  id index no number row frame name label note comment ";

// Normalises a header cell for look-up in a list of names: "Origin X (m)" becomes " originx ".
std::string header_key(std::string_view cell) {
    std::string key = lower_case(cell.substr(0, cell.find_first_of("([", 1)));
    std::erase_if(key, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
    return ' ' + key + ' ';
}

bool is_listed(std::string_view names, std::string_view cell) { return names.find(header_key(cell)) != names.npos; }

// A name in another script has an empty key, as a column with no name does, but it may mean anything.
bool is_row_label(std::string_view cell) {
    return is_listed(kRowLabelNames, cell) && std::ranges::none_of(cell, [](char c) { return (c & 0x80) != 0; });
}

// Whether the first # begins a code such as #N/A, #REF! or #NAME?, which is a bad cell and not a comment.
bool has_spreadsheet_error(std::string_view text) {
    text.remove_prefix(std::min(text.find('#'), text.size()));
    const std::string_view cell = text.substr(0, text.find_first_of(" \t,;\""));
    const bool capitals = cell.size() > 2 && lower_case(cell[1]) != cell[1] && lower_case(cell[2]) != cell[2];
    return cell == "#N/A" || cell == "#NV" || (capitals && (cell.ends_with('!') || cell.ends_with('?')));
}

std::size_t count_numbers(const Row& cells) {
    return std::ranges::count_if(cells, [](std::string_view cell) { return parse_number(cell).has_value(); });
}

// The cells are trimmed and unquoted. Empty ones are kept, except at the end of the line.
Row split_at(std::string_view line, char separator) {
    Row cells;
    bool quoted = false;
    for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
        if (i < line.size() && line[i] == '"' && trimmed(line.substr(start)).starts_with('"')) quoted = !quoted;
        if (i < line.size() && (quoted || line[i] != separator)) continue;
        const std::string_view cell = trimmed(unquoted(trimmed(line.substr(start, i - start))));
        if (!cell.empty() || separator != ' ') cells.push_back(cell);
        start = i + 1;
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

// Tries each separator, with and without a trailing comment. Returns the first cells that `fit`, or else those with the
// most numbers.
Row split_cells(std::string_view line, const auto& fit) {
    const bool may_have_comment = !has_spreadsheet_error(line);
    std::vector<Row> tried;
    for (const std::string_view text : {line, line.substr(0, may_have_comment ? line.rfind(" #") : line.size())}) {
        for (const char separator : {';', '\t', ',', ' '}) {
            if (separator != ' ' && text.find(separator) == text.npos) continue;
            if (fit(tried.emplace_back(split_at(text, separator)))) return tried.back();
        }
    }
    // A line that was typed by hand may mix its separators, as in "1,2,3 0,0,1".
    Row fields;
    Scanner scanner(line);
    for (std::string_view field; !(field = scanner.field()).empty();) fields.push_back(unquoted(field));
    return may_have_comment && fit(fields) ? fields : std::ranges::max(tried, {}, count_numbers);
}

// Whether the first two cells differ only in that one has x where the other has y, as a header's do.
bool begins_with_axes(const Row& cells) {
    if (cells.size() < 2) return false;
    std::string key = header_key(cells[0]);
    std::ranges::replace(key, 'x', 'y');
    return key != header_key(cells[0]) && key == header_key(cells[1]);
}

// Unlike a title, a header has a cell for each column.
bool is_header_over(std::string_view line, std::size_t columns) {
    const std::size_t listed = 1 + std::ranges::count_if(line, [](char c) { return c == ',' || c == ';'; });
    const auto fits = [&](const Row& names) {
        return names.size() == columns || (names.size() > 1 && listed >= columns) || begins_with_axes(names);
    };
    return fits(split_cells(line, fits));
}

std::string not_understood(std::string_view header) {
    return "the columns " + in_quotes(trimmed(header)) + " are not understood; ";
}

// Takes one line after another. Its errors and warnings name neither the file nor the line.
class QueryTable {
public:
    QueryTable(const QueryColumns& columns, QueryWarning warn) : columns_(columns), warn_(std::move(warn)) {}

    bool has_rows() const { return has_rows_; }

    // Returns no values if the line is a comment, a header or a title.
    std::vector<double> read(std::string_view line) {
        if (line.find_first_not_of(" \t,;\"") == line.npos) return {};
        const Row cells = split_cells(line, [&](const Row& tried) { return is_row(tried); });
        const std::size_t numbers = count_numbers(cells);
        // A spreadsheet puts a comment in quotes if it holds a separator. In a column of names, "#1" is a name.
        const std::string_view text = trimmed(line).substr(trimmed(line).starts_with('"') ? 1 : 0);
        const bool marked = text.starts_with("//") || text.starts_with("```") ||
                            (text.starts_with('#') && !has_spreadsheet_error(text));
        if (marked && !(names_first_ && is_row(cells) && !text.starts_with("# "))) {
            // NumPy writes its header as a comment.
            const std::string_view body = text.substr(text.starts_with('#') ? 1 : 2);
            if (!has_rows_ && header_.empty() && !read_header(body, true) &&
                begins_with_axes(split_cells(body, begins_with_axes)))
                warn_(fmt::format("{}the rows are read as \"{}\"", not_understood(line), columns_.syntax));
            if (!header_.empty() && numbers + 1 >= columns_.required) warn_("skipped, since it is a comment");
            return {};
        }
        // A header may appear anywhere, as happens when files are concatenated.
        if (cells.empty() || (numbers == 0 && read_header(line, false))) return {};
        // A malformed first row, such as "(0,0,0) (0,0,1)", must not be mistaken for a title.
        const bool like_a_row = 2 * numbers >= columns_.required || is_digit(header_key(cells[0])[1]);
        if (!has_rows_ && !like_a_row && (numbers == 0 || header_.empty())) {
            warn_(in_quotes(trimmed(line)) + " is skipped, since it is neither a query nor a known header");
            titles_.push_back(line);
            return {};
        }
        // Columns with unknown names could hold anything, such as end points in place of directions.
        for (const std::string_view title : std::exchange(titles_, {})) {
            if (header_.empty() && is_header_over(title, cells.size()))
                throw Error(fmt::format("{}give \"{}\", with those names or with no header", not_understood(title),
                                        columns_.syntax));
        }
        // R writes a quoted name before each row, and none above those in the header.
        if (!header_.empty() && cells.size() > header_cells_ && line.starts_with('"') && !line.ends_with('"'))
            throw Error("has more values than the header has names; leave the rows' names out, or name their column");
        has_rows_ = true;
        return values_of(cells);
    }

private:
    std::string_view cell_of(const Row& cells, std::size_t column) const {
        const std::size_t index = header_.empty() ? column : header_[column];
        return index < cells.size() ? cells[index] : "";
    }

    bool is_row(const Row& cells) const {
        for (std::size_t column = 0; column < columns_.names.size(); ++column) {
            if (!cell_of(cells, column).empty() && !parse_number(cell_of(cells, column))) return false;
        }
        return cells.size() >= columns_.required && cells.size() <= std::max(header_cells_, columns_.names.size());
    }

    // Returns whether the line names every required column.
    bool read_header(std::string_view line, bool in_comment) {
        std::vector<std::size_t> header;
        const auto names_all = [&](const Row& cells) {
            header.clear();
            for (const std::string_view names : columns_.names) {
                const auto is_named = [&](std::string_view cell) { return is_listed(names, cell); };
                header.push_back(std::ranges::find_if(cells, is_named) - cells.begin());
            }
            return std::ranges::count(std::span(header).first(columns_.required), cells.size()) == 0;
        };
        const Row cells = split_cells(line, names_all);
        const auto is_known = [&](std::size_t cell) {
            return std::ranges::count(header, cell) > 0 || is_row_label(cells[cell]);
        };
        // A comment such as "# columns: x y z" lists the columns, but does not stand above them.
        if (!names_all(cells) || (in_comment && !is_known(0))) return false;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            if (!is_known(cell)) warn_("the column " + in_quotes(cells[cell]) + " is ignored");
        }
        names_first_ = std::ranges::min(header) > 0 && header_key(cells[0]) != " id ";
        header_cells_ = cells.size();
        header_ = std::move(header);
        return true;
    }

    std::vector<double> values_of(const Row& cells) {
        if (cells.size() < columns_.required || cells.size() > std::max(header_cells_, columns_.names.size()))
            throw Error(fmt::format("expected \"{}\", but found {} values", columns_.syntax, cells.size()));
        std::vector<double> values;
        for (std::size_t column = 0; column < columns_.names.size(); ++column) {
            const std::string_view cell = cell_of(cells, column);
            if (cell.empty() && column >= columns_.required) break;
            if (cell.empty()) throw Error(fmt::format("a value of \"{}\" is missing", columns_.syntax));
            const std::optional<double> value = parse_number(cell);
            if (!value || std::isnan(*value)) throw Error(in_quotes(cell) + " is not a number");
            if (std::isinf(*value) && column < columns_.required) throw Error(in_quotes(cell) + " is not finite");
            values.push_back(*value);
            // If a file uses both marks, one separates thousands, and 1,234 would be read 1,000 times too small.
            const std::size_t mark = cell.find_first_of(".,");
            if (mark != cell.npos && std::exchange(decimal_mark_, cell[mark]) == (cell[mark] == '.' ? ',' : '.'))
                throw Error(in_quotes(cell) +
                            " has another decimal mark than earlier numbers; remove thousands separators");
        }
        return values;
    }

    QueryColumns columns_;
    QueryWarning warn_;
    std::vector<std::size_t> header_;  // the cell that holds each column, if a header names them
    std::size_t header_cells_ = 0;
    std::vector<std::string_view> titles_;  // the lines that were skipped above the first row
    bool names_first_ = false;
    bool has_rows_ = false;
    char decimal_mark_ = 0;
};

}  // namespace

void read_query_table(std::string_view name, std::string_view text, const QueryColumns& columns,
                      const QueryWarning& warn, const std::function<void(std::span<const double>)>& take) {
    if (looks_binary(text)) throw Error(printable(name) + ": is not text; save it as CSV");
    std::size_t line = 1;
    const auto at_line = [&](std::string_view cause) {
        return fmt::format("{}: line {}: {}", printable(name), line, cause);
    };
    QueryTable table(columns, [&](std::string_view warning) { warn(at_line(warning)); });
    const char line_end = text.find('\n') != text.npos ? '\n' : '\r';
    try {
        for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
            end = std::find_if(text.begin() + start, text.end(), is_line_end) - text.begin();
            if (const std::vector<double> values = table.read(text.substr(start, end - start)); !values.empty())
                take(values);
            if (end < text.size() && text[end] == line_end) ++line;
        }
    } catch (const Error& error) {
        throw Error(at_line(error.what()));
    }
    if (!table.has_rows())
        throw Error(
            fmt::format("{}: has no {}; a line should be \"{}\"", printable(name), columns.rows, columns.syntax));
}

}  // namespace cleave
