#include "report/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/number_text.hpp"

namespace cleave {
namespace {

// Turns a key into a heading. "build_ms" becomes "build", because the value is printed with its unit.
std::string heading_of(std::string_view key) {
    std::string heading(key.ends_with("_ms") ? key.substr(0, key.size() - 3) : key);
    std::ranges::replace(heading, '_', ' ');
    return heading;
}

std::string indented(std::string_view lines) {
    std::string text;
    for (const char letter : lines) {
        if (text.empty() || text.back() == '\n') text += "  ";
        text += letter;
    }
    return text;
}

}  // namespace

Figure Figure::count(std::size_t count) { return {count, count_text(count)}; }
Figure Figure::bytes(std::size_t bytes) { return {bytes, bytes_text(bytes)}; }
Figure Figure::time(double milliseconds) { return {milliseconds, time_text(milliseconds)}; }
Figure Figure::share(double share) { return {share, percent_text(share)}; }
Figure Figure::number(double number) { return {number, fmt::format("{:.9g}", number)}; }
Figure Figure::average(double average) { return {average, average_text(average)}; }
Figure Figure::flag(bool flag) { return {flag, flag ? "yes" : "no"}; }
Figure Figure::name(std::string_view name) { return {std::string(name), std::string(name)}; }

// The text shows about a millionth of the model's size, which is as much as a float resolves.
Figure Figure::point(glm::dvec3 point, double scale) { return {point, point_text(point, scale * 1e-3)}; }

Figure Figure::ids(std::vector<std::uint32_t> ids) {
    std::string text = fmt::format("{}", fmt::join(ids, " "));
    return {std::move(ids), std::move(text)};
}

Figure Figure::record(Record record) {
    std::size_t width = 0;
    for (const Field& field : record) width = std::max(width, heading_of(field.key).size());
    std::string text;
    for (const Field& field : record) {
        const std::string& own = field.figure.text;
        text += own.ends_with('\n') ? fmt::format("{}\n{}", heading_of(field.key), indented(own))
                                    : fmt::format("{:{}}  {}\n", heading_of(field.key), width, own);
    }
    return {std::move(record), std::move(text)};
}

Figure Figure::table(std::vector<Record> records) {
    std::vector<std::vector<std::string>> rows(1);
    for (const Field& field : records.at(0)) rows[0].push_back(heading_of(field.key));
    for (const Record& record : records) {
        rows.emplace_back();
        for (const Field& field : record) rows.back().push_back(field.figure.text);
    }
    std::vector<std::size_t> widths(rows[0].size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += fmt::format("{:>{}}{}", row[column], widths[column], column + 1 < row.size() ? "  " : "\n");
        }
    }
    return {std::move(records), std::move(text)};
}

}  // namespace cleave
