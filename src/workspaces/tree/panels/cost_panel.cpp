#include "workspaces/tree/panels/cost_panel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/widgets.hpp"

namespace cleave {
namespace {

// An object that spans more than this fraction of the model, such as all its walls, is too large to fly to.
constexpr double kLargestFramed = 0.25;

double triangle_share(const Model& model, const ObjectCost& cost) {
    return static_cast<double>(model.object_triangles[cost.object]) / static_cast<double>(model.mesh.triangles.size());
}

std::string cost_sentence(const Model& model, const ObjectCost& cost, std::string_view name) {
    return fmt::format("{} causes {} of the cost, with {} of the triangles.", name, percent_text(cost.share),
                       percent_text(triangle_share(model, cost)));
}

}  // namespace

CostPanel::CostPanel(ViewEditor& editor)
    : editor_(editor),
      rays_(editor.bench().jobs(), "Making rays", Pace::optional, make_cost_rays),
      costs_(editor.bench().jobs(), "Ranking objects", Pace::optional, rank_objects) {}

// The ranking may be of an earlier tree while a slider moves, but is never of another model or kind of tree.
Shared<ObjectCosts> CostPanel::costs() {
    const Shared<Model>& model = editor_.bench().model();
    const Shared<PreparedTree> prepared = editor_.bench().prepared(editor_.settings());
    const Shared<CostRays> rays = rays_.current(model, up_axis(*model, editor_.settings()));
    const Shared<ObjectCosts> costs = prepared && rays ? costs_.latest(prepared, rays) : nullptr;
    return costs && costs->tree->model() == model && &costs->tree->type() == editor_.settings().tree ? costs : nullptr;
}

void CostPanel::fly_to(const ObjectCosts& costs, const ObjectCost& object) {
    chosen_ = object.object;
    editor_.clear_selection();
    Box box = object.bounds;
    if (object.costliest_node != kNoNode) {
        const NodeTable& nodes = costs.tree->nodes();
        editor_.settings().select = nodes.path_to(object.costliest_node);
        if (box.diagonal() > editor_.model().bulk.diagonal() * kLargestFramed) box = nodes[object.costliest_node].box;
    }
    chosen_node_ = editor_.settings().select;
    editor_.frame_box(box);
}

void CostPanel::object_list(const ObjectCosts& costs) {
    const Model& model = *costs.tree->model();
    ImGui::BeginChild("objects", {0, std::max(ui::room().y, ui::em() * 8)});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(costs.objects.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const ObjectCost& cost = costs.objects[row];
            const std::string& name = model.mesh.objects[cost.object];
            const ui::Vec foot = ui::cursor() + ui::Vec(0, ui::em());
            const ui::Vec bar(ui::room().x * static_cast<float>(cost.share), std::round(ui::em() / 7));
            if (ui::list_row(row, name, percent_text(cost.share), chosen_ == cost.object)) fly_to(costs, cost);
            ui::tooltip(fmt::format("{}: {}. Click to fly there.", name,
                                    count_text(model.object_triangles[cost.object], "triangle")));
            ImGui::GetWindowDrawList()->AddRectFilled(ui::im(foot), ui::im(foot + bar), ui::tones().accent);
        }
    }
    ImGui::EndChild();
}

void CostPanel::draw() {
    const Shared<ObjectCosts> shown = costs();
    if (!shown) return ui::note("Tracing rays through the whole model…");
    const Model& model = *shown->tree->model();
    if (chosen_model_.lock() != shown->tree->model() || editor_.settings().select != chosen_node_) chosen_.reset();
    chosen_model_ = shown->tree->model();

    const auto chosen = std::ranges::find(shown->objects, chosen_, &ObjectCost::object);
    const ObjectCost& subject = chosen != shown->objects.end() ? *chosen : shown->objects.front();
    // The name is kept to one line, so that the list below never moves.
    const std::string name = ui::shortened(model.mesh.objects[subject.object], ui::room().x * 0.9F);
    ui::note(cost_sentence(model, subject, name), 3, ui::tones().text);

    ui::heading("Nodes and triangles tested per ray");
    const std::string rays =
        fmt::format("Over {} {}.", count_text(shown->rays, "ray"),
                    rays_.made()->inside ? "from where a player could stand" : "aimed at the model");
    ui::value_row("Mean", average_text(shown->mean), rays);
    ui::value_row("99th percentile", count_text(shown->p99), "Only one ray in a hundred costs more.");
    ui::value_row("Costliest ray", count_text(shown->max), rays);

    ui::heading("Objects by share of the cost");
    ui::note("Click one to fly there, and to select the node that tests it most.", 2);
    object_list(*shown);
}

}  // namespace cleave
