#include "ui/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <vector>

#include "report/number_text.hpp"

namespace cleave::ui {

bool histogram(std::string_view title, std::span<const Bin> bins, std::string_view unit,
               std::optional<glm::ivec2>& marked, ImU32 mark_colour) {
    const std::size_t most = std::ranges::max(bins, {}, &Bin::leaves).leaves;
    value_row(title, "up to " + count_text(most, "leaf", "leaves"));
    const Vec corner = cursor();
    const Vec size(std::max(room().x, 1.0F), em() * 3);
    const float step = size.x / static_cast<float>(std::max<std::size_t>(bins.size(), 6));
    const bool clicked = ImGui::InvisibleButton(std::string(title).c_str(), {size.x, size.y + em() * 1.1F});
    const int hovered = ImGui::IsItemHovered() ? static_cast<int>((ImGui::GetIO().MousePos.x - corner.x) / step) : -1;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    float labelled_to = corner.x - em();
    for (int i = 0; i < std::ssize(bins); ++i) {
        const Bin& bin = bins[i];
        const Vec foot = corner + Vec(step * static_cast<float>(i), size.y);
        const float share = static_cast<float>(bin.leaves) / static_cast<float>(std::max<std::size_t>(most, 1));
        const float height = bin.leaves > 0 ? std::max(share * size.y, 2.0F) : 0;
        const ImU32 colour = marked == bin.range ? mark_colour : i == hovered ? tones().text : tones().accent;
        canvas.AddRectFilled(im(glm::round(foot + Vec(1, -height))), im(glm::round(foot + Vec(step - 1, 0))), colour);

        const std::string label = count_text(bin.range.x);
        const float middle = foot.x + step / 2;
        if (middle - text_width(label) / 2 < labelled_to + em() / 3 ||
            middle + text_width(label) / 2 > corner.x + size.x)
            continue;
        draw_text({middle, foot.y + 2}, label, tones().dim, {0.5F, 0});
        labelled_to = middle + text_width(label) / 2;
    }
    canvas.AddLine(im(corner + Vec(0, size.y)), im(corner + size), tones().line);

    if (hovered < 0 || hovered >= std::ssize(bins)) return false;
    const Bin& bin = bins[hovered];
    instant_tooltip(fmt::format("{} {}: {}. Click to mark.", unit, range_text(bin.range.x, bin.range.y),
                                count_text(bin.leaves, "leaf", "leaves")));
    if (clicked) marked = marked == bin.range ? std::nullopt : std::optional(bin.range);
    return clicked;
}

void plot(std::string_view label, std::string_view latest, std::span<const float> values, std::string_view help) {
    value_row(label, latest, help);
    const Vec corner = cursor();
    const Vec size(room().x, em() * 2.6F);
    ImGui::Dummy(im(size));
    tooltip(help);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(im(corner), im(corner + size), tones().bar, ImGui::GetStyle().FrameRounding);
    if (values.size() < 2) return;
    const float most = std::max(std::ranges::max(values), 1e-6F) * 1.15F;
    std::vector<ImVec2> points;
    for (const float value : values) {
        const float along = static_cast<float>(points.size()) / static_cast<float>(values.size() - 1);
        points.push_back(im(corner + 2.0F + (size - 4.0F) * Vec(along, 1 - value / most)));
    }
    for (std::size_t i = 1; i < points.size(); ++i) canvas.AddLine(points[i - 1], points[i], tones().accent);
}

Table::Table(const char* id, std::initializer_list<Column> columns)
    : width_(room().x - em() / 4),
      column_width_(std::min(em() * 5, width_ / (static_cast<float>(columns.size()) + 0.6F))) {
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, std::floor(em() * 0.2F)));
    std::vector<std::string> labels;
    for (const Column& column : columns) labels.emplace_back(column.label);
    draw_cells(cursor(), labels, tones().dim);
    ImGui::Dummy({width_, em()});
    const auto from_right =
        static_cast<std::size_t>(std::max(cursor().x + width_ - ImGui::GetIO().MousePos.x, 0.0F) / column_width_);
    tooltip(std::data(columns)[columns.size() - 1 - std::min(from_right, columns.size() - 1)].help);
}

Table::~Table() {
    // After an exception, Notices::attempt() pops everything in order.
    if (std::uncaught_exceptions() > 0) return;
    ImGui::PopStyleVar();
    ImGui::PopID();
}

bool Table::row(std::span<const std::string> cells, bool selected, std::string_view help) {
    const Vec corner = cursor();
    ImGui::PushStyleColor(ImGuiCol_Header, tones().field);
    const bool clicked = list_row(rows_++, "", "", selected);
    ImGui::PopStyleColor();
    tooltip(help);
    draw_cells(corner, cells, tones().text);
    return clicked;
}

void Table::draw_cells(Vec corner, std::span<const std::string> cells, ImU32 colour) const {
    // A figure that is wider than its column pushes those before it aside.
    float free_until = width_;
    for (std::size_t i = cells.size() - 1; i > 0; --i) {
        const float end = std::min(width_ - column_width_ * static_cast<float>(cells.size() - 1 - i), free_until);
        draw_text(corner + Vec(end, 0), cells[i], colour, {1, 0});
        free_until = end - text_width(cells[i]) - em() / 2;
    }
    draw_text(corner + Vec(em() / 4, 0), shortened(cells[0], free_until), colour);
}

}  // namespace cleave::ui
