// A record is a list of named values. One record feeds a command's table, its JSON and the lines of a panel.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace cleave {

struct Field;
using Record = std::vector<Field>;

// One value: exact for JSON, and formatted for people.
struct Figure {
    std::variant<bool, std::size_t, double, std::string, glm::dvec3, std::vector<std::uint32_t>, Record,
                 std::vector<Record>>
        value;
    std::string text;  // if it has several lines, each ends in a line break

    static Figure count(std::size_t count);
    static Figure bytes(std::size_t bytes);
    static Figure time(double milliseconds);
    static Figure share(double share);
    static Figure number(double number);
    static Figure average(double average);
    // `scale` is the size of the model that the point belongs to.
    static Figure point(glm::dvec3 point, double scale);
    static Figure flag(bool flag);
    static Figure name(std::string_view name);
    static Figure ids(std::vector<std::uint32_t> ids);
    // The text has one line per field.
    static Figure record(Record record);
    // The text has one row per record, with the first record's keys as headings. There must be at least one record.
    static Figure table(std::vector<Record> records);
};

struct Field {
    std::string_view key;  // the JSON key; a command's table shows it with spaces for underscores
    Figure figure;
    // A panel shows only the fields that have a label.
    std::string_view label;
    std::string_view help;
};

}  // namespace cleave
