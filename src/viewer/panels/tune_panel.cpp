#include "viewer/panels/tune_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/import/text.hpp"
#include "scene/figures.hpp"
#include "scene/query_set.hpp"
#include "viewer/app.hpp"

namespace cleave {
namespace {

// Both axes are logarithmic.
class TrialAxes {
public:
    TrialAxes(const Tuning& tuning, ui::Rect rect) : rect_(rect) {
        for (const Trial& trial : tuning.trials) {
            low_ = glm::min(low_, value_of(trial));
            high_ = glm::max(high_, value_of(trial));
        }
    }

    static glm::dvec2 value_of(const Trial& trial) {
        return {static_cast<double>(trial.bytes), std::max(trial.query_ms, 1e-6)};
    }
    glm::dvec2 low() const { return low_; }
    glm::dvec2 high() const { return high_; }

    ui::Vec place(glm::dvec2 value) const {
        const glm::dvec2 share = glm::log(value / low_) / glm::max(glm::log(high_ / low_), 1e-9);
        return rect_.corner + rect_.size * ui::Vec(share.x, 1 - share.y);
    }

private:
    ui::Rect rect_;
    glm::dvec2 low_{1e300};
    glm::dvec2 high_{0};
};

std::string trial_text(const Trial& trial) {
    return fmt::format("Max triangles {}, max depth {}{}\n{}, queries {}, built in {}", count_text(trial.max_triangles),
                       trial.max_depth, trial.limited ? ", over budget" : "", bytes_text(trial.bytes),
                       time_text(trial.query_ms), time_text(trial.build_ms));
}

}  // namespace

TunePanel::TunePanel(App& app) : app_(app), sweep_(app.jobs, "Tuning") {}

bool TunePanel::still_holds(const Question& question) const {
    OctreeSettings base = octree_settings(app_.settings);
    base.max_triangles = question.base.max_triangles;
    base.max_depth = question.base.max_depth;
    return question.model.lock() == app_.bench.model() && base == question.base && question.workload == workload_ &&
           question.file == file_;
}

void TunePanel::ask_controls() {
    constexpr std::array<ui::Choice, 3> kWorkloads{
        {{"Rays", "Times nearest hits."},
         {"Spheres", "Times finding every triangle that a sphere touches."},
         {"Culling", "Times frustums, with the triangles that they leave to draw."}}};
    auto chosen = static_cast<int>(workload_);
    if (ui::segments("workload", kWorkloads, chosen)) file_.clear();
    workload_ = static_cast<Workload>(chosen);

    ui::fact("Queries", file_.empty() ? "generated" : printable(file_.filename().string()));
    if (ui::button("Use my file…", "Times your own rays or spheres, one a line.", 0.5F,
                   workload_ != Workload::culling)) {
        app_.dialog.ask({workload_ == Workload::rays ? "Open rays: ox oy oz dx dy dz" : "Open spheres: x y z radius",
                         {},
                         "",
                         [this](const std::filesystem::path& path) { file_ = path; }});
    }
    if (ui::button("Generate", "Times queries made up for this model.", 1, !file_.empty())) file_.clear();

    if (!ui::button(sweep_.busy() ? "Cancel" : "Try the settings",
                    "Builds and times an octree for many settings of the two limits."))
        return;
    if (sweep_.busy()) return sweep_.cancel();
    const Shared<Model> model = app_.bench.model();
    sweep_.start(
        [model, question = Question{model, octree_settings(app_.settings), workload_, file_}](Progress& progress) {
            const TuneRequest request = tune_request(*model, question.base, question.workload, question.file);
            return Answer{question, tune(model->mesh, request, &progress)};
        });
}

void TunePanel::apply(const Trial& trial) {
    if (app_.settings.tree != TreeKind::octree) app_.choose_tree(TreeKind::octree);
    app_.settings.octree.max_triangles = trial.max_triangles;
    app_.settings.octree.max_depth = trial.max_depth;
}

void TunePanel::draw_plot(const Tuning& tuning) {
    const float em = ui::em();
    const ui::Tones& tones = ui::tones();
    const ui::Rect frame{ui::cursor(), {std::max(ui::room().x, em * 4), em * 15}};
    const bool clicked = ImGui::InvisibleButton("trials", ui::im(frame.size));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(ui::im(frame.corner), ui::im(frame.end()), tones.bar, ImGui::GetStyle().FrameRounding);

    // Brute force is far slower, so it has a line of its own above the scale.
    const float brute_y = frame.corner.y + em * 1.5F;
    for (float x = frame.corner.x + em / 2; x < frame.end().x - em; x += em / 2)
        canvas.AddLine({x, brute_y}, {x + em / 4, brute_y}, tones.warning);
    ui::draw_text({frame.end().x - em / 2, brute_y - 2}, "brute force " + time_text(tuning.brute_force_ms),
                  tones.warning, {1, 1});

    const ui::Rect area{frame.corner + em * ui::Vec(3.8F, 2.6F), frame.size - em * ui::Vec(4.8F, 4.6F)};
    const TrialAxes axes(tuning, area);
    const float left = area.corner.x - em * 0.6F;
    const float under = area.end().y + em * 0.7F;
    ui::draw_text({left, area.corner.y}, time_text(axes.high().y), tones.dim, {1, 0.5F});
    ui::draw_text({left, area.corner.y + area.size.y / 2}, "time", tones.dim, {1, 0.5F});
    ui::draw_text({left, area.end().y}, time_text(axes.low().y), tones.dim, {1, 0.5F});
    ui::draw_text({left, under}, bytes_text(static_cast<std::size_t>(axes.low().x)), tones.dim);
    ui::draw_text({area.corner.x + area.size.x / 2, under}, "memory", tones.dim, {0.5F, 0});
    ui::draw_text({area.end().x + em / 2, under}, bytes_text(static_cast<std::size_t>(axes.high().x)), tones.dim,
                  {1, 0});

    std::vector<Trial> front;
    std::ranges::copy_if(tuning.trials, std::back_inserter(front), &Trial::pareto);
    std::ranges::sort(front, {}, &Trial::bytes);
    const auto place = [&](const Trial& trial) { return axes.place(TrialAxes::value_of(trial)); };
    for (std::size_t i = 1; i < front.size(); ++i)
        canvas.AddLine(ui::im(place(front[i - 1])), ui::im(place(front[i])), tones.accent);

    const OctreeSettings& now = app_.settings.octree;
    for (const Trial& trial : tuning.trials) {
        const ImVec2 at = ui::im(place(trial));
        canvas.AddCircleFilled(at, em * (trial.pareto ? 0.24F : 0.14F), trial.pareto ? tones.accent : tones.dim);
        if (trial.max_triangles != now.max_triangles || trial.max_depth != now.max_depth) continue;
        canvas.AddRect({at.x - em * 0.55F, at.y - em * 0.55F}, {at.x + em * 0.55F, at.y + em * 0.55F}, tones.text);
    }
    canvas.AddCircle(ui::im(place(tuning.trials[tuning.best])), em * 0.45F,
                     ui::packed(palette_of(app_.settings.theme).selection), 0, 2);

    const auto gap = [&](const Trial& trial) { return glm::distance(place(trial), ui::vec(ImGui::GetIO().MousePos)); };
    const Trial& nearest = *std::ranges::min_element(tuning.trials, {}, gap);
    if (!ImGui::IsItemHovered() || gap(nearest) > em * 1.5F) return;
    canvas.AddCircleFilled(ui::im(place(nearest)), em * 0.3F, tones.text);
    ui::readout(trial_text(nearest) + "\nClick to apply.");
    if (clicked) apply(nearest);
}

void TunePanel::draw() {
    if (Shared<Answer> answer = sweep_.take()) answer_ = std::move(answer);
    ui::note("Which octree is fastest for its size, on this model and these queries?");
    ask_controls();
    if (!answer_ || !still_holds(answer_->question)) return;

    const Tuning& tuning = answer_->tuning;
    const Trial& best = tuning.trials[tuning.best];
    draw_plot(tuning);
    ui::note("The line joins the best trade-offs. The ring is recommended; the square is in use.");
    ui::heading("Recommended");
    ui::fact("Max triangles", count_text(best.max_triangles));
    ui::fact("Max depth", count_text(best.max_depth));
    ui::fact("Memory", bytes_text(best.bytes));
    ui::fact(count_text(tuning.queries) + " queries", time_text(best.query_ms));
    ui::note(tuning.reason);
    if (ui::button("Apply", "Sets both limits to the recommended ones.")) apply(best);
}

}  // namespace cleave
