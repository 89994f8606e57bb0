// A command's result, as a table for people or as one JSON object.
#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace cleave {

// One value in both forms. Names and keys are plain words, or printable.
struct Figure {
    std::string json;
    std::string text;

    static Figure count(std::size_t count);
    static Figure bytes(std::size_t bytes);
    static Figure time(double milliseconds);
    static Figure share(double share);
    static Figure number(double number);
    static Figure point(glm::dvec3 point, double scale);
    static Figure flag(bool flag);
    static Figure name(std::string_view name);
};

struct Field {
    std::string_view key;
    Figure figure;
};

using Record = std::vector<Field>;

// A line for each field.
Figure record_figure(const Record& record);
// A row for each record, under the keys of the first.
Figure table_figure(const std::vector<Record>& records);

// Nested records and tables stand under their keys.
void print_report(const Record& record, bool json);

}  // namespace cleave
