// Rows of cells, as a spreadsheet saves them or a person types them.
#pragma once

#include <string_view>
#include <vector>

namespace cleave {

// A comment, or the fence around a table pasted from Markdown. A row that starts with #N/A or #REF! is neither.
bool is_comment_row(std::string_view line);

// The cells of one line, trimmed and without quotes. They are parted by semicolons, or else by tabs, or else by commas
// and blanks. Empty cells are kept, except at the end.
std::vector<std::string_view> split_cells(std::string_view line);

}  // namespace cleave
