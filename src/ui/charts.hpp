#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "report/histogram.hpp"
#include "ui/widgets.hpp"

namespace cleave::ui {

// Draws a histogram. Clicking a bar sets `marked` to its range, or clears it if that bar was marked. Returns true if a
// bar was clicked.
bool histogram(std::string_view title, std::span<const Bin> bins, std::string_view unit,
               std::optional<glm::ivec2>& marked, ImU32 mark_colour);

// Draws a line chart whose axis starts at 0, below its label and latest value.
void plot(std::string_view label, std::string_view latest, std::span<const float> values, std::string_view help);

// A scoped table of text. The first column is left-aligned, and the others are right-aligned.
class Table {
public:
    struct Column {
        std::string_view label;
        std::string_view help;
    };

    Table(const char* id, std::initializer_list<Column> columns);
    Table(const Table&) = delete;
    ~Table();

    // Returns true if the row was clicked.
    bool row(std::span<const std::string> cells, bool selected, std::string_view help);

private:
    void draw_cells(Vec corner, std::span<const std::string> cells, ImU32 colour) const;

    float width_;
    float column_width_;
    int rows_ = 0;
};

}  // namespace cleave::ui
