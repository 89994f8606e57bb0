// Reads the rows of a query file as numbers. The file may be CSV from a spreadsheet, or typed by hand.
#pragma once

#include <span>
#include <string>

#include "cleave/import/query_file.hpp"

namespace cleave {

struct QueryColumns {
    // For each column, in the default order, the names that it may have. Each name has a space on both sides.
    std::span<const std::string_view> names;
    std::size_t required;  // the number of mandatory columns; the rest are optional
    std::string_view syntax;
    std::string_view rows = "queries";
};

// Calls `take` with each row's values in the default order, leaving out the optional ones that the row omits. An Error
// from `take` is given the file's name and the line's number, as the table's own are.
void read_query_table(std::string_view name, std::string_view text, const QueryColumns& columns,
                      const QueryWarning& warn, const std::function<void(std::span<const double>)>& take);

}  // namespace cleave
