#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "scene/census.hpp"
#include "viewer/ui/widgets.hpp"

namespace cleave::ui {

// Clicking a bar sets `marked` to its range, or clears it if it is marked already. True if one was clicked.
bool histogram(std::string_view title, std::span<const Bin> bins, std::string_view unit,
               std::optional<glm::ivec2>& marked, ImU32 mark_colour);

// A line through the values, up from 0, under its label and latest value.
void plot(std::string_view label, std::string_view latest, std::span<const float> values, std::string_view help);

// A table of text, for as long as this lives. The first column is at the left, the others at the right.
class Table {
public:
    Table(const char* id, std::initializer_list<Choice> columns);
    Table(const Table&) = delete;
    ~Table();

    // True if it was clicked.
    bool row(std::span<const std::string> cells, bool selected, std::string_view help);

private:
    void draw_cells(Vec corner, std::span<const std::string> cells, ImU32 colour) const;

    float width_;
    float column_width_;
    int rows_ = 0;
};

}  // namespace cleave::ui
