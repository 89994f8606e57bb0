#include "workspaces/common/panels/model_controls.hpp"

#include <fmt/format.h>

#include "cleave/text/printable.hpp"
#include "report/number_text.hpp"
#include "settings/examples.hpp"
#include "workspaces/common/panels/look_controls.hpp"

namespace cleave {
namespace {

// A warning may arrive while a slider is dragged, so the button shares the name's line, where it moves no control.
// Returns the width that is left for the name.
float model_warnings(ViewEditor& editor) {
    std::vector<std::string> warnings = editor.model().warnings;
    for (std::string& warning : editor.bench().warnings()) warnings.push_back(std::move(warning));
    if (warnings.empty()) return ui::room().x;
    return ui::warnings_button(count_text(warnings.size(), "warning"), warnings,
                               "Lists problems in the model's file, and limits that a tree ran into.");
}

}  // namespace

void model_header(ViewEditor& editor) {
    const Model& model = editor.model();
    const float name_width = model_warnings(editor);
    {
        const ui::Bold bold;
        ui::text(ui::shortened(model.name, name_width));
    }
    ui::tooltip(printable(model.source));
    ui::note(count_text(model.mesh.triangles.size(), "triangle") + " in " + count_text(model.object_count(), "object"));
    const Example* example = find_example(model.source);
    if (example != nullptr && starting_settings(model.source).workspace == editor.settings().workspace) {
        ui::note(example->point, 1, ui::tones().accent);
    }
    vantage_controls(editor);
}

void objects_fold(ViewEditor& editor) {
    const std::size_t left_out = editor.settings().leave_out.size();
    const std::string label =
        left_out > 0 ? fmt::format("Objects, {} left out###objects", left_out) : "Objects###objects";
    if (!ui::fold(label, "Lists the model's objects. Leaving out a large one, such as a sky box, shrinks the root."))
        return;
    editor.object_list().draw(editor.bench().whole_model(), editor.settings());
}

}  // namespace cleave
