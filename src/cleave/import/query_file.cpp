#include "cleave/import/query_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <span>

#include "cleave/import/encoding.hpp"
#include "cleave/import/scanner.hpp"
#include "cleave/import/table.hpp"
#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

struct QueryLayout {
    std::span<const std::string_view> columns;  // each with the names that a header may give it, between blanks
    std::size_t needed;                         // the rest may be left out
    std::string_view form;
};

constexpr std::array<std::string_view, 7> kRayColumns{
    " ox x originx startx px x0 ",
    " oy y originy starty py y0 ",
    " oz z originz startz pz z0 ",
    " dx dirx directionx ",
    " dy diry directiony ",
    " dz dirz directionz ",
    " max maxdistance maximumdistance maxdist maxlength maxrange maxt distance dist tmax tfar far limit range length "};
constexpr std::array<std::string_view, 4> kSphereColumns{" x cx centerx centrex ", " y cy centery centrey ",
                                                         " z cz centerz centrez ", " r radius rad "};

constexpr std::string_view kRowLabelNames = " id index no number row ";

// " originx " for "Origin X (m)".
std::string heading_key(std::string_view cell) {
    std::string key = " ";
    for (const char c : lower_case(cell.substr(0, cell.find_first_of("([", 1)))) {
        if (is_digit(c) || (c >= 'a' && c <= 'z')) key += c;
    }
    return key + ' ';
}

// Gives a query file's rows as numbers in the layout's order.
class QueryTable {
public:
    QueryTable(std::string_view text, const QueryLayout& layout) : scanner_(text), layout_(layout) {}

    // False at the end. The optional numbers that a row lacks are not among values().
    bool next_row() {
        while (scanner_.remaining() > 0) {
            std::vector<std::string_view> cells = split_cells(take_line());
            if (cells.empty() || take_heading(cells)) continue;
            take_values(places_.empty() ? in_order(cells) : by_heading(cells));
            has_rows_ = true;
            return true;
        }
        if (!has_rows_) throw Error(fmt::format("has no queries; a line should be \"{}\"", layout_.form));
        return false;
    }

    std::span<const double> values() const { return values_; }
    [[noreturn]] void fail(std::string_view cause) const { scanner_.fail(cause); }

private:
    using Row = std::vector<std::string_view>;

    // With its leading tabs, which may be empty cells. Empty if it is a comment.
    std::string_view take_line() {
        while (scanner_.remaining() > 0 && is_line_end(*scanner_.position())) scanner_.move_to(scanner_.position() + 1);
        const char* const start = scanner_.position();
        scanner_.skip_line();
        const std::string_view line(start, scanner_.position());
        return is_comment_row(line) ? "" : line;
    }

    // Titles may come before the first row, and a header anywhere, as when files are joined.
    bool take_heading(const Row& cells) {
        const auto is_number = [](std::string_view cell) { return parse_number(cell).has_value(); };
        const auto numbers = static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), is_number));
        if (numbers == 0 && take_header(cells)) return true;
        // A first row that is spelled wrongly, such as "(0,0,0) (0,0,1)", must not pass for a title.
        const bool like_a_row = 2 * numbers >= layout_.needed || is_digit(heading_key(cells[0])[1]);
        return !has_rows_ && !like_a_row && (numbers == 0 || places_.empty());
    }

    bool take_header(const Row& cells) {
        std::vector<std::size_t> places;
        for (const std::string_view names : layout_.columns) {
            const auto named = [&](std::string_view cell) {
                return names.find(heading_key(cell)) != std::string_view::npos;
            };
            places.push_back(static_cast<std::size_t>(std::find_if(cells.begin(), cells.end(), named) - cells.begin()));
        }
        const auto absent = [&](std::size_t place) { return place == cells.size(); };
        if (std::any_of(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(layout_.needed), absent)) {
            // Other names will do for columns in the usual order, but not if those that we know say otherwise.
            bool disordered = kRowLabelNames.find(heading_key(cells[0])) != std::string_view::npos;
            for (std::size_t i = 0; i < places.size(); ++i) disordered |= !absent(places[i]) && places[i] != i;
            if (disordered && cells.size() >= layout_.needed && places_.empty()) {
                fail(fmt::format("name the columns \"{}\", or put them in that order", layout_.form));
            }
            return false;
        }
        places_ = std::move(places);
        header_cells_ = cells.size();
        return true;
    }

    Row by_heading(const Row& cells) const {
        if (cells.size() > std::max(header_cells_, layout_.columns.size()))
            fail("there are more cells than the header has");
        Row row;
        row.reserve(places_.size());
        for (const std::size_t place : places_) row.push_back(place < cells.size() ? cells[place] : "");
        if (row.size() > layout_.needed && row.back().empty()) row.pop_back();
        return row;
    }

    // Empty cells may indent a row, or align one that would otherwise be too long.
    Row in_order(Row cells) const {
        if (cells.size() > layout_.columns.size() ||
            cells.size() - std::count(cells.begin(), cells.end(), "") == layout_.columns.size())
            std::erase(cells, "");
        if (cells.size() < layout_.needed || cells.size() > layout_.columns.size())
            fail(fmt::format("expected \"{}\", but found {} values", layout_.form, cells.size()));
        return cells;
    }

    void take_values(const Row& row) {
        values_.clear();
        for (const std::string_view cell : row) {
            if (cell.empty()) fail(fmt::format("a value of \"{}\" is missing", layout_.form));
            const std::optional<double> value = parse_number(cell);
            if (!value || std::isnan(*value)) fail(in_quotes(cell) + " is not a number");
            if (std::isinf(*value) && values_.size() < layout_.needed) fail(in_quotes(cell) + " is not finite");
            check_decimal_mark(cell);
            values_.push_back(*value);
        }
    }

    // With both in one file, one of them groups thousands: 1,234 or 1.234 would be read a thousand times too small.
    void check_decimal_mark(std::string_view cell) {
        const std::size_t at = cell.find_first_of(".,");
        if (at == std::string_view::npos) return;
        if (decimal_mark_ != 0 && decimal_mark_ != cell[at])
            fail(in_quotes(cell) +
                 " has another decimal mark than the numbers before it; save them without thousands separators");
        decimal_mark_ = cell[at];
    }

    Scanner scanner_;
    QueryLayout layout_;
    std::vector<std::size_t> places_;  // of the layout's columns, if a header names them
    std::size_t header_cells_ = 0;
    bool has_rows_ = false;
    char decimal_mark_ = 0;
    std::vector<double> values_;
};

template <class Query>
std::vector<Query> parse_queries(std::string_view name, std::string_view text, const QueryLayout& layout,
                                 const auto& make) {
    try {
        if (looks_binary(text)) throw Error("is not text; save it as CSV");
        std::vector<Query> queries;
        for (QueryTable table(text, layout); table.next_row();) queries.push_back(make(table, table.values()));
        return queries;
    } catch (const Error& error) {
        throw Error(printable(name) + ": " + error.what());
    }
}

}  // namespace

std::vector<RayRow> parse_rays(std::string_view name, std::string_view text) {
    const QueryLayout layout{kRayColumns, 6, "ox oy oz dx dy dz [max distance]"};
    return parse_queries<RayRow>(name, text, layout, [](const QueryTable& table, std::span<const double> v) {
        // Scaled first, so that its square neither overflows nor vanishes.
        const double largest = std::max({std::abs(v[3]), std::abs(v[4]), std::abs(v[5])});
        if (largest == 0) table.fail("the direction is zero");
        const double max_distance = v.size() > 6 ? v[6] : std::numeric_limits<double>::infinity();
        if (max_distance < 0) table.fail("the max distance is negative");
        return RayRow{{v[0], v[1], v[2]}, glm::normalize(glm::dvec3(v[3], v[4], v[5]) / largest), max_distance};
    });
}

std::vector<SphereRow> parse_spheres(std::string_view name, std::string_view text) {
    const QueryLayout layout{kSphereColumns, 4, "x y z radius"};
    return parse_queries<SphereRow>(name, text, layout, [](const QueryTable& table, std::span<const double> v) {
        if (v[3] < 0) table.fail("the radius is negative");
        return SphereRow{{v[0], v[1], v[2]}, v[3]};
    });
}

}  // namespace cleave
