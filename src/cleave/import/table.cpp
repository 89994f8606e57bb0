#include "cleave/import/table.hpp"

#include <algorithm>

#include "cleave/import/encoding.hpp"
#include "cleave/import/scanner.hpp"
#include "cleave/import/text.hpp"

namespace cleave {
namespace {

using Cells = std::vector<std::string_view>;

Cells split_at(std::string_view line, char separator) {
    Cells cells;
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size() && line[i] == '"') quoted = !quoted;
        if (i < line.size() && (quoted || line[i] != separator)) continue;
        cells.push_back(trimmed(unquoted(trimmed(line.substr(start, i - start)))));
        start = i + 1;
    }
    return cells;
}

// #N/A, and capitals that end in ! or ?, as #REF!, #DIV/0! and #NAME? do.
bool starts_with_spreadsheet_error(std::string_view text) {
    const std::string_view cell = text.substr(0, text.find_first_of(" \t,;\""));
    const bool capitals = cell.size() > 2 && lower_case(cell[1]) != cell[1] && lower_case(cell[2]) != cell[2];
    return cell == "#N/A" || cell == "#NV" || (capitals && (cell.ends_with('!') || cell.ends_with('?')));
}

Cells typed_fields(std::string_view text) {
    Cells fields;
    Scanner scanner(text);
    for (std::string_view field; !(field = scanner.field()).empty();) fields.push_back(unquoted(field));
    // The scanner took it for a comment.
    const std::size_t mark = text.find('#');
    if (mark != std::string_view::npos && starts_with_spreadsheet_error(text.substr(mark)))
        fields.push_back(text.substr(mark));
    return fields;
}

// Such as "1 2 3" in a line that has a tab or a comma only between its points.
bool holds_several_numbers(std::string_view cell) {
    if (cell.find_first_of(" \t,") == std::string_view::npos) return false;
    const Cells fields = typed_fields(cell);
    return fields.size() > 1 &&
           std::all_of(fields.begin(), fields.end(), [](auto field) { return parse_number(field).has_value(); });
}

std::string_view without_comment(std::string_view line) {
    for (std::size_t at = 0; (at = line.find('#', at + 1)) != std::string_view::npos;) {
        const bool after_blank = line[at - 1] == ' ' || line[at - 1] == '\t';
        if (after_blank && !starts_with_spreadsheet_error(line.substr(at))) return line.substr(0, at);
    }
    return line;
}

}  // namespace

bool is_comment_row(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with('"')) line.remove_prefix(1);
    return line.starts_with("//") || line.starts_with("```") ||
           (line.starts_with('#') && !starts_with_spreadsheet_error(line));
}

std::vector<std::string_view> split_cells(std::string_view line) {
    line = without_comment(line);
    Cells cells;
    for (const char separator : {';', '\t', ','}) {
        if (cells.size() < 2 && line.find(separator) != std::string_view::npos) cells = split_at(line, separator);
    }
    const auto ends_in_comma = [](std::string_view cell) { return cell.ends_with(','); };
    if (cells.size() < 2 || std::any_of(cells.begin(), cells.end(), holds_several_numbers) ||
        std::any_of(cells.begin(), cells.end(), ends_in_comma))
        cells = typed_fields(line);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

}  // namespace cleave
