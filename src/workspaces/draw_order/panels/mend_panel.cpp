#include "workspaces/draw_order/panels/mend_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/widgets.hpp"

namespace cleave {
namespace {

// Both axes are linear. The triangles start at the plain sort's, or at the exact order's if it has fewer.
class CurveAxes {
public:
    CurveAxes(std::span<const CurvePoint> points, ui::Rect frame)
        : fewest_(std::ranges::min(points, {}, &CurvePoint::triangles).triangles),
          most_(std::ranges::max(points, {}, &CurvePoint::triangles).triangles),
          worst_(std::ranges::max(points, {}, &CurvePoint::wrong).wrong) {
        const float em = ui::em();
        const float margin = ui::text_width(percent_text(worst_)) + em * 1.1F;
        area_ = {frame.corner + ui::Vec(margin, em * 2.2F), frame.size - ui::Vec(margin + em, em * 4)};
    }

    ui::Vec place(const CurvePoint& point) const {
        const double across = (static_cast<double>(point.triangles) - static_cast<double>(fewest_)) /
                              static_cast<double>(std::max<std::size_t>(most_ - fewest_, 1));
        const ui::Vec share(across, worst_ > 0 ? 1 - point.wrong / worst_ : 1);
        return area_.corner + area_.size * glm::clamp(share, 0.0F, 1.0F);
    }

    void draw(ui::Rect frame) const {
        const float em = ui::em();
        const ImU32 dim = ui::tones().dim;
        const float left = area_.corner.x - em * 0.6F;
        const float under = area_.end().y + em * 0.5F;
        ImGui::GetWindowDrawList()->AddLine({area_.corner.x, area_.end().y}, ui::im(area_.end()),
                                            ui::with_alpha(dim, 90));
        ui::draw_text(frame.corner + em / 2, "wrong pixels", dim);
        if (worst_ > 0) ui::draw_text({left, area_.corner.y}, percent_text(worst_), dim, {1, 0.5F});
        ui::draw_text({left, area_.end().y}, "0%", dim, {1, 0.5F});
        ui::draw_text({left, under}, count_text(fewest_), dim);
        ui::draw_text({area_.corner.x + area_.size.x / 2, under}, "triangles", dim, {0.5F, 0});
        if (most_ > fewest_) ui::draw_text({area_.end().x + em / 2, under}, count_text(most_), dim, {1, 0});
    }

private:
    std::size_t fewest_;
    std::size_t most_;
    double worst_;
    ui::Rect area_;
};

// No mesh lies between the end of the curve and the exact order, so that stretch is dotted.
void draw_dotted(ui::Vec from, ui::Vec to) {
    const auto dots = static_cast<int>(glm::distance(from, to) / (ui::em() * 0.35F));
    for (int dot = 1; dot < dots; ++dot) {
        const ui::Vec at = glm::mix(from, to, static_cast<float>(dot) / static_cast<float>(dots));
        ImGui::GetWindowDrawList()->AddCircleFilled(ui::im(at), ui::em() * 0.06F, ui::tones().dim);
    }
}

void draw_curve(const CurveAxes& axes, std::span<const CurvePoint> mended, const CurvePoint* exact) {
    const float em = ui::em();
    const ui::Tones& tones = ui::tones();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const CurvePoint& point : mended) canvas.PathLineTo(ui::im(axes.place(point)));
    canvas.PathStroke(tones.accent, 0, em * 0.1F);
    for (const CurvePoint& point : mended) canvas.AddCircleFilled(ui::im(axes.place(point)), em * 0.17F, tones.accent);
    if (exact == nullptr) return;
    const ui::Vec at = axes.place(*exact);
    if (exact->triangles > mended.back().triangles) draw_dotted(axes.place(mended.back()), at);
    canvas.AddRectFilled(ui::im(at - em * 0.22F), ui::im(at + em * 0.22F), tones.text);
    ui::draw_text(at - ui::Vec(0, em * 0.4F), "BSP", tones.text, {0.5F, 1});
}

std::string point_figures(const CurvePoint& point) {
    return count_text(point.triangles, "triangle") + ", " + percent_text(point.wrong) + " wrong";
}

void show_mended(Settings& settings, double growth) {
    settings.left_order = mended_order(settings);
    settings.growth = growth;
    // The curve counts triangles, so the pictures beside it must too.
    settings.trees.bsp.max_corners = 3;
}

void mend_chart(Settings& settings, MendCurve& curve, const CurvePoint* chosen) {
    const float em = ui::em();
    const ui::Rect frame{ui::cursor(), {std::max(ui::room().x, em * 4), em * 10}};
    const bool clicked = ImGui::InvisibleButton("curve", ui::im(frame.size));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(ui::im(frame.corner), ui::im(frame.end()), ui::tones().bar, ImGui::GetStyle().FrameRounding);
    const Shared<std::vector<CurvePoint>> mended = curve.points(settings);
    const Shared<CurvePoint> exact = curve.exact(settings);
    if (!mended)
        return ui::draw_text(frame.corner + frame.size / 2.0F, "Not measured yet", ui::tones().dim, ui::Vec(0.5F));

    std::vector<CurvePoint> points = *mended;
    if (exact) points.push_back(*exact);
    const CurveAxes axes(points, frame);
    axes.draw(frame);
    draw_curve(axes, *mended, exact.get());
    if (chosen != nullptr)
        canvas.AddCircle(ui::im(axes.place(*chosen)), em * 0.42F, ui::packed(palette_of(settings.theme).selection), 0,
                         2);
    if (!ImGui::IsItemHovered()) return;

    const auto gap = [&](const CurvePoint& p) {
        return glm::distance(axes.place(p), ui::vec(ImGui::GetIO().MousePos));
    };
    const CurvePoint& nearest = *std::ranges::min_element(points, {}, gap);
    const bool is_exact = exact && &nearest == &points.back();
    canvas.AddCircleFilled(ui::im(axes.place(nearest)), em * 0.28F, ui::tones().text);
    std::string name((is_exact ? exact_order() : mended_order(settings))->title);
    if (!is_exact && nearest.growth > 1) name += fmt::format(", mended with growth {}", nearest.growth);
    ui::instant_tooltip(
        fmt::format("{}\n{}\nClick to show it on the {}.", name, point_figures(nearest), is_exact ? "right" : "left"));
    if (!clicked) return;
    settings.cut_edges = true;
    if (is_exact) {
        settings.right_order = exact_order();
    } else {
        show_mended(settings, nearest.growth);
    }
}

}  // namespace

void mend_fold(ViewEditor& editor, MendCurve& curve) {
    if (!ui::fold("Mend", "Cuts the mesh only where a sort goes most wrong, and plots what each growth gives.")) return;
    Settings& settings = editor.settings();
    const bool was_uncut = settings.growth == 1;
    if (editor.control("growth")) {
        show_mended(settings, settings.growth);
        if (was_uncut) settings.cut_edges = true;
    }
    editor.control("t-junctions");
    const Shared<CurvePoint> chosen = curve.chosen(settings);
    mend_chart(settings, curve, is_sort(settings.left_order) ? chosen.get() : nullptr);

    const CameraSource cameras = draw_order_plan(editor.bench().model(), settings, editor.path()).cameras;
    const char* const places = cameras.stands_on_floors() ? "the floors" : "all around";
    ui::note(fmt::format("{}, from {}:\n{}", mended_order(settings)->title, cameras.path ? "the path" : places,
                         chosen ? point_figures(*chosen) : "…"),
             2);
}

}  // namespace cleave
