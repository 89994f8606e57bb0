#include "workspaces/culling/panels/culling_charts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frame/words.hpp"
#include "report/number_text.hpp"
#include "ui/drawing.hpp"
#include "workspaces/culling/culling_colours.hpp"

namespace cleave {
namespace {

struct Segment {
    std::string_view name;
    std::size_t count;
    ImU32 colour;
    std::string_view help;
};

std::vector<Segment> segments_of(const CullCounts& counts, Theme theme) {
    const CullingColours colours = culling_colours(theme);
    return {
        {"Seen", counts.seen, ui::packed(colours.seen), "Drawn triangles that own a pixel of the camera's picture."},
        {"Hidden", counts.hidden, ui::packed(colours.hidden),
         "Drawn and in the frustum, but behind others, facing away, or too small to own a pixel."},
        {"Outside", counts.outside_frustum, ui::packed(colours.outside),
         "Drawn although wholly outside the frustum, because their node touches it. Smaller nodes draw fewer."}};
}

void fill_between(ui::Vec from, ui::Vec to, ImU32 colour) {
    ImGui::GetWindowDrawList()->AddRectFilled(ui::im(glm::round(glm::min(from, to))),
                                              ui::im(glm::round(glm::max(from, to))), colour);
}

float ratio_of(std::size_t part, std::size_t whole) {
    return static_cast<float>(part) / static_cast<float>(std::max<std::size_t>(whole, 1));
}

std::string frame_text(const PathCounts& counts, std::size_t frame) {
    const CullCounts& at = counts.frames[frame];
    std::string text = fmt::format("Frame {}: {} drawn", count_text(frame), count_text(at.drawn, "triangle"));
    if (counts.rasterised) {
        text += fmt::format("\n{} seen, {} hidden, {} outside", count_text(at.seen), count_text(at.hidden),
                            count_text(at.outside_frustum));
    }
    if (at.lost_pixels > 0) text += "\n" + count_text(at.lost_pixels, "pixel") + " lost";
    return text + fmt::format("\n{} submitted, in {}\nClick to go there.", count_text(at.submitted),
                              count_text(at.draw_calls, "draw call"));
}

// The frames that share the graph's columns.
class GraphColumns {
public:
    GraphColumns(std::span<const CullCounts> frames, PathFigure figure, float width)
        : frames_(frames),
          figure_(figure),
          count_(std::clamp<std::size_t>(static_cast<std::size_t>(width / kLeastWidth), 1, frames.size())) {}

    std::size_t count() const { return count_; }

    // A column shows its worst frame, so that no peak is lost.
    std::size_t frame_in(std::size_t column) const {
        const std::size_t first = column * frames_.size() / count_;
        const std::size_t end = (column + 1) * frames_.size() / count_;
        return first + worst_frame(frames_.subspan(first, end - first), figure_);
    }

private:
    static constexpr float kLeastWidth = 2;

    std::span<const CullCounts> frames_;
    PathFigure figure_;
    std::size_t count_;
};

}  // namespace

void seen_bar(const CullCounts& counts, bool has_sets, Theme theme) {
    std::vector<Segment> segments = segments_of(counts, theme);
    if (has_sets) {
        segments.push_back(
            {"Saved", counts.omitted, ui::tones().field_hovered,
             "Not drawn: their clusters touch the frustum, but are not in the set of the camera's cell."});
    }
    std::size_t total = 0;
    for (const Segment& segment : segments) total += segment.count;
    const float em = ui::em();
    const float width = std::max(ui::room().x, 1.0F);
    const ui::Vec corner = ui::cursor();
    fill_between(corner, corner + ui::Vec(width, em), ui::tones().field);
    ImGui::Dummy({width, em});

    // Each entry of the key has a column of its own, so that none moves as the counts change.
    const std::size_t across = width >= em * 7.5F * static_cast<float>(segments.size()) ? segments.size()
                               : width >= em * 15                                       ? 2
                                                                                        : 1;
    const float column = width / static_cast<float>(across);
    std::size_t before = 0;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const Segment& segment = segments[i];
        fill_between(corner + ui::Vec(width * ratio_of(before, total), 0),
                     corner + ui::Vec(width * ratio_of(before + segment.count, total), em), segment.colour);
        before += segment.count;

        if (i % across > 0) ImGui::SameLine(0, 0);
        const ui::Vec at = ui::cursor();
        fill_between(at + ui::Vec(0, 0.2F) * em, at + ui::Vec(0.65F, 0.85F) * em, segment.colour);
        ui::draw_text(at + ui::Vec(em, 0), segment.name, ui::tones().dim);
        ui::draw_text(at + ui::Vec(em * 1.35F + ui::text_width(segment.name), 0), count_text(segment.count),
                      ui::tones().text);
        ImGui::Dummy({column, em});
        ui::tooltip(fmt::format("{} of the bar. {}", percent_text(ratio_of(segment.count, total)), segment.help));
    }
}

std::span<const Choice> path_figures(bool has_sets) {
    static constexpr std::array<Choice, 4> kFigures{
        {{.label = "Triangles drawn", .help = "Each counted once, and divided as in the bar."},
         {.label = "Triangles submitted", .help = "With the repeats and pieces that the tree's ranges hold."},
         {.label = "Draw calls", .help = "The runs of one material in the tree's ranges."},
         {.label = "Lost pixels", .help = "Where the baked sets leave out something that should be seen."}}};
    return std::span(kFigures).first(kFigures.size() - (has_sets ? 0 : 1));
}

std::size_t figure_of(const CullCounts& counts, PathFigure figure) {
    return std::array{counts.drawn, counts.submitted, counts.draw_calls, counts.lost_pixels}.at(
        static_cast<std::size_t>(figure));
}

std::size_t worst_frame(std::span<const CullCounts> frames, PathFigure figure) {
    const auto value = [figure](const CullCounts& counts) { return figure_of(counts, figure); };
    return std::ranges::max_element(frames, {}, value) - frames.begin();
}

void empty_graph(ui::Vec size, std::string_view words) {
    const ui::Vec corner = ui::cursor();
    ImGui::Dummy(ui::im(size));
    ImGui::GetWindowDrawList()->AddRect(ui::im(corner), ui::im(corner + size), ui::tones().line);
    const std::vector<std::string_view> lines =
        wrapped(words, std::min(size.x - ui::em() * 2, ui::em() * 20), ui::text_metrics());
    const float step = ui::em() * 1.2F;
    ui::Vec at = corner + size / 2.0F - ui::Vec(0, step * static_cast<float>(lines.size() - 1) / 2);
    for (const std::string_view line : lines) {
        ui::draw_text(at, line, ui::tones().dim, {0.5F, 0.5F});
        at.y += step;
    }
}

std::optional<std::size_t> path_graph(ui::Vec size, const PathCounts& counts, PathFigure figure,
                                      std::optional<double> position, Theme theme) {
    const float em = ui::em();
    const std::span<const CullCounts> frames = counts.frames;
    const ui::Vec corner = ui::cursor();
    ImGui::InvisibleButton("graph", ui::im(size));
    const ui::Vec foot = corner + ui::Vec(0, size.y);
    const float top = corner.y + em * 1.3F;
    const std::size_t worst = worst_frame(frames, figure);
    const std::size_t most = figure_of(frames[worst], figure);
    const auto y_of = [&](std::size_t value) { return glm::mix(foot.y, top, ratio_of(value, most)); };
    const auto x_of = [&](double frame) {
        return corner.x + size.x * static_cast<float>((frame + 0.5) / static_cast<double>(frames.size()));
    };

    const GraphColumns columns(frames, figure, size.x);
    const float step = size.x / static_cast<float>(columns.count());
    for (std::size_t column = 0; column < columns.count(); ++column) {
        const CullCounts& at = frames[columns.frame_in(column)];
        const float left = corner.x + step * static_cast<float>(column);
        const float right = left + step - (step > 5 ? 1.0F : 0.0F);
        if (figure != PathFigure::drawn || !counts.rasterised) {
            fill_between({left, foot.y}, {right, y_of(figure_of(at, figure))}, ui::tones().accent);
            continue;
        }
        std::size_t below = 0;
        for (const Segment& segment : segments_of(at, theme)) {
            fill_between({left, y_of(below)}, {right, y_of(below + segment.count)}, segment.colour);
            below += segment.count;
        }
    }
    fill_between(foot, foot + ui::Vec(size.x, -1), ui::tones().line);
    fill_between({corner.x, top - 1}, {corner.x + size.x, top}, ui::tones().line);

    double sum = 0;
    for (const CullCounts& at : frames) sum += static_cast<double>(figure_of(at, figure));
    const std::string summary =
        fmt::format("Worst {}  ·  mean {}  ·  {}", count_text(most),
                    average_text(sum / static_cast<double>(frames.size())), count_text(frames.size(), "frame"));
    ui::draw_text(corner, ui::shortened(summary, size.x), ui::tones().dim);
    if (position) {
        const float x = x_of(*position);
        fill_between({x - 1, top}, {x + 1, foot.y}, ui::packed(palette_of(theme).selection));
    }

    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return std::nullopt;
    const float along = std::clamp((ImGui::GetIO().MousePos.x - corner.x) / size.x, 0.0F, 1.0F);
    const auto column = static_cast<std::size_t>(along * static_cast<float>(columns.count()));
    const std::size_t frame = columns.frame_in(std::min(column, columns.count() - 1));
    if (ImGui::IsItemActive()) return frame;
    const float x = x_of(static_cast<double>(frame));
    fill_between({x - 0.5F, top}, {x + 0.5F, foot.y}, ui::tones().text);
    ui::instant_tooltip(frame_text(counts, frame));
    return std::nullopt;
}

}  // namespace cleave
