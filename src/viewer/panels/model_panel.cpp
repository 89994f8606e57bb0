#include <fmt/format.h>

#include <algorithm>

#include "scene/examples.hpp"
#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/panels/shared_controls.hpp"

namespace cleave {
namespace {

void object_row(App& app, std::uint32_t object) {
    const Model& whole = *app.bench.whole_model();
    std::vector<std::uint32_t>& left_out = app.settings.leave_out;
    bool shown = std::ranges::find(left_out, object) == left_out.end();
    const std::size_t kept = whole.object_count() - left_out.size();
    ImGui::PushID(static_cast<int>(object));
    ImGui::BeginDisabled(shown && kept <= 1);
    if (ui::checkbox("##shown", shown, "Untick to leave this object out of the picture and the tree.")) {
        std::erase(left_out, object);
        if (!shown) left_out.insert(std::ranges::lower_bound(left_out, object), object);
        // Triangles are numbered anew.
        app.settings.bsp.root_splitter.reset();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    const std::string& name = whole.mesh.objects[object];
    ui::fact(name.empty() ? "(no name)" : name, count_text(whole.object_triangles[object]), name);
    ImGui::PopID();
}

}  // namespace

void model_header(App& app) {
    const Model& model = app.model();
    ui::heading(model.name);
    ui::note(count_text(model.mesh.triangles.size(), "triangle") + " in " + count_text(model.object_count(), "object"));
    const Example* example = find_example(model.source);
    if (example != nullptr && starting_settings(model.source).workspace == app.settings.workspace) {
        ui::note(example->point, 1, ui::tones().accent);
    }
    std::vector<std::string> warnings = model.warnings;
    for (std::string& warning : app.bench.warnings()) warnings.push_back(std::move(warning));
    if (warnings.empty()) return;
    const std::string label = count_text(warnings.size(), "warning") + "###warnings";
    if (!ui::fold(label, "What was amiss in the file, or stopped a tree.", ui::tones().warning)) return;
    for (const std::string& warning : warnings) ui::note(warning, 1, ui::tones().warning);
}

void objects_fold(App& app) {
    const auto count = static_cast<int>(app.model().mesh.objects.size());
    const std::size_t left_out = app.settings.leave_out.size();
    const std::string label =
        left_out > 0 ? fmt::format("Objects, {} left out###objects", left_out) : "Objects###objects";
    if (!ui::fold(label, "The model's objects. Leave out a sky box, and the root shrinks.")) return;
    const float row = ui::em() + 2 * std::round(ui::em() * 0.08F) + ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("object list", {0, row * static_cast<float>(std::min(count, 9))});
    ImGuiListClipper clipper;
    clipper.Begin(count, row);
    while (clipper.Step()) {
        for (int object = clipper.DisplayStart; object < clipper.DisplayEnd; ++object) object_row(app, object);
    }
    ImGui::EndChild();
}

}  // namespace cleave
