#include "cli/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "scene/figures.hpp"

namespace cleave {
namespace {

// "build_ms" reads "build": the figure has its own unit.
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

Figure Figure::count(std::size_t count) { return {std::to_string(count), count_text(count)}; }
Figure Figure::bytes(std::size_t bytes) { return {std::to_string(bytes), bytes_text(bytes)}; }
Figure Figure::time(double milliseconds) { return {fmt::format("{}", milliseconds), time_text(milliseconds)}; }
Figure Figure::share(double share) { return {fmt::format("{}", share), percent_text(share)}; }
Figure Figure::number(double number) { return {fmt::format("{}", number), fmt::format("{:.9g}", number)}; }
Figure Figure::flag(bool flag) { return {flag ? "true" : "false", flag ? "yes" : "no"}; }

Figure Figure::point(glm::dvec3 point, double scale) {
    // As many digits as a float of the model's size has.
    return {fmt::format("[{},{},{}]", point.x, point.y, point.z), point_text(point, scale * 1e-3)};
}

Figure Figure::name(std::string_view name) {
    std::string json = "\"";
    for (const char letter : name) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += letter;
    }
    return {json + '"', std::string(name)};
}

Figure record_figure(const Record& record) {
    std::size_t width = 0;
    for (const Field& field : record) width = std::max(width, heading_of(field.key).size());
    Figure all{"{"};
    for (const auto& [key, figure] : record) {
        all.json += fmt::format("{}\"{}\":{}", all.json.size() > 1 ? "," : "", key, figure.json);
        all.text += figure.text.ends_with('\n') ? fmt::format("{}\n{}", heading_of(key), indented(figure.text))
                                                : fmt::format("{:{}}  {}\n", heading_of(key), width, figure.text);
    }
    all.json += '}';
    return all;
}

Figure table_figure(const std::vector<Record>& records) {
    Figure all{"["};
    std::vector<std::vector<std::string>> rows(1);
    for (const Field& field : records.at(0)) rows[0].push_back(heading_of(field.key));
    for (const Record& record : records) {
        all.json += (all.json.size() > 1 ? "," : "") + record_figure(record).json;
        rows.emplace_back();
        for (const Field& field : record) rows.back().push_back(field.figure.text);
    }
    all.json += ']';

    std::vector<std::size_t> widths(rows[0].size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            all.text += fmt::format("{:>{}}{}", row[column], widths[column], column + 1 < row.size() ? "  " : "\n");
        }
    }
    return all;
}

void print_report(const Record& record, bool json) {
    const Figure all = record_figure(record);
    print_result(json ? all.json + "\n" : all.text);
}

}  // namespace cleave
