#include "workspaces/common/panels/tree_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/slider.hpp"

namespace cleave {
namespace {

// Draws a slider for a small length, such as a tolerance. Its left end means "automatic".
void length_slider(const Setting& setting, const Model& model) {
    const double size = model.bulk.diagonal();
    const ui::Scale scale{size * 1e-7, size * 1e-2, false, true, setting.limits.max};
    const Value given = setting.get();
    double value = given.empty() ? scale.min : given[0];
    if (ui::slider(setting.label, value, scale, setting.help, given.empty() ? "auto" : ""))
        setting.set(value > scale.min ? Value{value} : Value{});
}

// Draws a control with a note at the right end of its row.
void control_with_note(const Setting& setting, const std::string& note) {
    const ui::Vec end = ui::cursor() + ui::Vec(ui::room().x, ui::em() * 0.08F);
    ui::control(setting);
    if (note.empty()) return;
    ui::draw_text(end, ui::shortened(note, end.x - ImGui::GetItemRectMax().x - ui::em() / 2), ui::tones().dim, {1, 0});
}

}  // namespace

void tree_choice(ViewEditor& editor) {
    const Setting& setting = editor.setting("tree");
    auto chosen = static_cast<int>(setting.get().at(0));
    if (ui::segments("tree", setting.choices, chosen)) editor.choose_tree(*tree_types()[chosen]);
}

void tree_settings(ViewEditor& editor, const TreeType& type, std::span<const std::string_view> names,
                   std::span<const std::string_view> except) {
    // Only the chosen tree has notes, because asking for another would build it.
    const Shared<Tree> tree = &type == editor.settings().tree ? editor.tree() : nullptr;
    // Two kinds may have controls with the same label.
    ImGui::PushID(&type);
    for (const std::string_view name : names) {
        const Setting& setting = editor.setting(name);
        if (std::ranges::count(except, name) > 0 || (setting.applies && !setting.applies())) continue;
        if (setting.unit == Unit::model_length) {
            length_slider(setting, editor.model());
        } else {
            control_with_note(setting, tree ? tree->setting_note(name) : "");
        }
    }
    ImGui::PopID();
}

void main_tree_settings(ViewEditor& editor, const TreeType& type) {
    tree_settings(editor, type, type.controls.main);
    tree_actions(editor, type.controls.reset_actions);
}

void tree_actions(ViewEditor& editor, std::span<const TreeAction> actions) {
    TreeSettings& settings = editor.settings().trees;
    for (const TreeAction& action : actions) {
        if (ui::button(std::string(action.label), action.help, 1, {action.available(settings), action.why_unavailable}))
            action.apply(settings, editor.tree().get());
    }
}

void other_tree_settings(ViewEditor& editor, const TreeType& type, std::span<const std::string_view> except) {
    if (!more_tree_settings_fold()) return;
    tree_settings(editor, type, type.controls.secondary, except);
    tree_settings(editor, type, type.controls.rare, except);
}

bool more_tree_settings_fold() { return ui::fold("More tree settings", "The settings that are seldom changed."); }

std::string tree_status(const Shared<Tree>& tree) {
    if (!tree) return {};
    const TreeSummary& summary = tree->summary();
    const double each = static_cast<double>(tree->entries().count) / static_cast<double>(tree->mesh().triangles.size());
    const std::string size = tree->polygons() != nullptr
                                 ? count_text(tree->polygons()->size(), "polygon")
                                 : fmt::format("{:.2f} {} per triangle", each,
                                               tree->surface().pieces() != nullptr ? "pieces" : "references");
    return fmt::format("{}  ·  depth {}  ·  {}  ·  {}  ·  built in {}", count_text(summary.nodes, "node"),
                       summary.depth, size, bytes_text(summary.bytes), time_text(summary.build_ms));
}

}  // namespace cleave
