#include "workspaces/tree/panels/race_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "report/number_text.hpp"
#include "tune/verdict.hpp"
#include "ui/widgets.hpp"

namespace cleave {
namespace {

// Both axes are logarithmic.
class TrialAxes {
public:
    explicit TrialAxes(const Tuning& tuning) {
        for (const Trial& trial : tuning.trials) {
            low_ = glm::min(low_, value_of(trial));
            high_ = glm::max(high_, value_of(trial));
        }
        // For rays, brute force often does a thousand times the work. An axis that included it would squash the trials
        // together.
        constexpr double kMostStretch = 4;
        shows_brute_force_ = tuning.brute_force_work <= high_.y * kMostStretch;
        if (!shows_brute_force_) return;
        low_.y = std::min(low_.y, tuning.brute_force_work);
        high_.y = std::max(high_.y, tuning.brute_force_work);
    }

    static glm::dvec2 value_of(const Trial& trial) {
        constexpr double kLeastWork = 0.1;  // 0 has no logarithm
        return {static_cast<double>(trial.bytes), std::max(trial.work.total, kLeastWork)};
    }
    glm::dvec2 low() const { return low_; }
    glm::dvec2 high() const { return high_; }
    bool shows_brute_force() const { return shows_brute_force_; }

    ui::Vec place(glm::dvec2 value, ui::Rect area) const {
        const glm::dvec2 share = glm::log(value / low_) / glm::max(glm::log(high_ / low_), 1e-9);
        return area.corner + area.size * ui::Vec(share.x, 1 - share.y);
    }

private:
    glm::dvec2 low_{1e300};
    glm::dvec2 high_{0};
    bool shows_brute_force_ = false;
};

// Each kind of tree has a shape as well as a colour, so that colour is not the only cue.
class TreeMarker {
public:
    TreeMarker(const TreeType& type, Theme theme) {
        const Palette& palette = palette_of(theme);
        const std::array colours{ui::tones().accent, ui::packed(palette.inside), ui::packed(palette.crossing)};
        const auto row = static_cast<std::size_t>(std::ranges::find(tree_types(), &type) - tree_types().begin());
        colour_ = colours[row % colours.size()];
        constexpr int kRoundCorners = 12;
        corners_ = row == 0 ? kRoundCorners : static_cast<int>(row) + 2;
    }

    ImU32 colour() const { return colour_; }

    // Every shape has the area of a circle with that radius.
    void draw(ui::Vec at, float radius, unsigned alpha = 255) const {
        const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(corners_);
        const float reach = radius * std::sqrt(step / std::sin(step));
        ImDrawList& canvas = *ImGui::GetWindowDrawList();
        for (int corner = 0; corner < corners_; ++corner) {
            const float angle = step * static_cast<float>(corner);
            canvas.PathLineTo(ui::im(at + ui::Vec(std::sin(angle), -std::cos(angle)) * reach));
        }
        canvas.PathFillConvex(ui::with_alpha(colour_, alpha));
    }

private:
    ImU32 colour_;
    int corners_;
};

void draw_scales(const TrialAxes& axes, ui::Rect area) {
    const float em = ui::em();
    const ImU32 dim = ui::tones().dim;
    const float left = area.corner.x - em * 0.7F;
    const float under = area.end().y + em * 0.7F;
    ui::draw_text({left, area.corner.y}, average_text(axes.high().y), dim, {1, 0.5F});
    ui::draw_text({left, area.corner.y + area.size.y / 2}, "work", dim, {1, 0.5F});
    ui::draw_text({left, area.end().y}, average_text(axes.low().y), dim, {1, 0.5F});
    ui::draw_text({left, under}, bytes_text(static_cast<std::size_t>(axes.low().x)), dim);
    ui::draw_text({area.corner.x + area.size.x / 2, under}, "memory", dim, {0.5F, 0});
    ui::draw_text({area.end().x + em / 2, under}, bytes_text(static_cast<std::size_t>(axes.high().x)), dim, {1, 0});
}

void draw_dashes(ui::Vec from, float length, ImU32 colour) {
    const float em = ui::em();
    for (int dash = 0; dash <= static_cast<int>(length / (em / 2)); ++dash) {
        const float x = from.x + static_cast<float>(dash) * em / 2;
        ImGui::GetWindowDrawList()->AddLine({x, from.y}, {x + em / 4, from.y}, colour);
    }
}

// The key lies above the plot, where it hides no trial. Off the scale there is no line, since any height would be
// wrong.
void draw_brute_force(const Tuning& tuning, const TrialAxes& axes, ui::Vec key, ui::Rect area) {
    const float em = ui::em();
    const ImU32 dim = ui::tones().dim;
    if (axes.shows_brute_force()) {
        draw_dashes(axes.place({axes.low().x, tuning.brute_force_work}, area), area.size.x, dim);
        draw_dashes(key + ui::Vec(0, em / 2), em * 0.6F, dim);
        key.x += em * 1.1F;
    }
    ui::draw_text(key,
                  fmt::format("No tree: {}{}", average_text(tuning.brute_force_work),
                              axes.shows_brute_force() ? "" : ", off the scale"),
                  dim);
}

}  // namespace

bool is_in_use(const Trial& trial, const Settings& settings) {
    return trial.type == settings.tree && trial.limits == trial.type->tune_axes.get(settings.trees);
}

std::string trial_text(const Trial& trial, const Tuning& tuning) {
    const bool culling = tuning.workload == Workload::culling;
    const std::string calls = culling ? ", " + average_text(trial.work.draw_calls) + " draw calls" : "";
    return fmt::format(
        "{}{}\nWork {}: {} nodes{} and {} triangles per {}\n{}, built in {}\n{} {} in {}\nClick to apply.",
        trial_name(trial), trial.limited ? ", over budget" : "", average_text(trial.work.total),
        average_text(trial.work.nodes), calls, average_text(trial.work.triangles), culling ? "view" : "query",
        bytes_text(trial.bytes), time_text(trial.build_ms), culling ? "Culls" : "Answers",
        culling ? count_text(tuning.queries, "view") : count_text(tuning.queries, "query", "queries"),
        time_text(trial.query_ms));
}

const Trial* race_chart(const Tuning& tuning, const Settings& settings) {
    const float em = ui::em();
    const ui::Tones& tones = ui::tones();
    const ui::Rect frame{ui::cursor(), {std::max(ui::room().x, em * 4), em * 15}};
    const bool clicked = ImGui::InvisibleButton("trials", ui::im(frame.size));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(ui::im(frame.corner), ui::im(frame.end()), tones.bar, ImGui::GetStyle().FrameRounding);

    // The margin at the left fits the scale's longest label.
    const TrialAxes axes(tuning);
    const float margin = std::max(ui::text_width("work"), ui::text_width(average_text(axes.high().y))) + em * 1.2F;
    const ui::Rect area{frame.corner + ui::Vec(margin, em * 3.7F), frame.size - ui::Vec(margin + em, em * 5.8F)};
    const auto place = [&](const Trial& trial) { return axes.place(TrialAxes::value_of(trial), area); };
    draw_scales(axes, area);
    ui::Vec key = frame.corner + em / 2;
    draw_brute_force(tuning, axes, key + ui::Vec(0, em * 1.15F), area);

    for (const TreeType* type : tree_types()) {
        const std::vector<Trial> own = trials_of(tuning, *type);
        if (own.empty()) continue;
        const TreeMarker marker(*type, settings.theme);
        marker.draw(key + ui::Vec(em * 0.3F, em * 0.55F), em * 0.25F);
        ui::draw_text(key + ui::Vec(em * 0.9F, 0), type->title, tones.text);
        key.x += ui::text_width(type->title) + em * 1.8F;

        for (const Trial& trial : own) marker.draw(place(trial), em * 0.14F, 150);
        const std::vector<Trial> front = pareto_front(own);
        for (std::size_t i = 0; i < front.size(); ++i) {
            if (i > 0) canvas.AddLine(ui::im(place(front[i - 1])), ui::im(place(front[i])), marker.colour());
            marker.draw(place(front[i]), em * 0.2F);
        }
    }
    for (const Trial& trial : tuning.trials) {
        if (is_in_use(trial, settings))
            canvas.AddRect(ui::im(place(trial) - em * 0.55F), ui::im(place(trial) + em * 0.55F), tones.text);
    }
    canvas.AddCircle(ui::im(place(tuning.trials[tuning.best])), em * 0.45F,
                     ui::packed(palette_of(settings.theme).selection), 0, 2);

    const auto gap = [&](const Trial& trial) { return glm::distance(place(trial), ui::vec(ImGui::GetIO().MousePos)); };
    const Trial& nearest = *std::ranges::min_element(tuning.trials, {}, gap);
    if (!ImGui::IsItemHovered() || gap(nearest) > em * 1.5F) return nullptr;
    TreeMarker(*nearest.type, settings.theme).draw(place(nearest), em * 0.33F);
    ui::instant_tooltip(trial_text(nearest, tuning));
    return clicked ? &nearest : nullptr;
}

}  // namespace cleave
