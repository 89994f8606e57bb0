#include "workspaces/draw_order/panels/bsp_diagram.hpp"

#include "frame/diagram.hpp"
#include "ui/drawing.hpp"

namespace cleave {

void bsp_diagram(ViewEditor& editor, const Diagram& diagram, const Tree& tree) {
    Settings& settings = editor.settings();
    const ui::Vec room = ui::room();
    ImGui::BeginChild("diagram", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    const ui::Vec start = ui::cursor();
    const DiagramLayout layout =
        lay_out_diagram(diagram, start, room, ui::text_metrics(), palette_of(settings.theme), DiagramFit::overflow);
    ui::draw(layout.drawing, ui::Vec(0));

    for (const auto& [node, corner, size] : layout.areas) {
        ImGui::SetCursorScreenPos(ui::im(corner));
        ImGui::PushID(static_cast<int>(node));
        if (ImGui::InvisibleButton("node", ui::im(size))) {
            editor.choose_tree(tree.type());
            settings.select = diagram.nodes[node].selected ? NodePath{} : tree.nodes().path_to(node);
        }
        ImGui::PopID();
        if (ImGui::IsItemHovered() && !diagram.nodes[node].selected)
            ImGui::GetWindowDrawList()->AddRect(ui::im(corner), ui::im(corner + size), ui::tones().text, size.y / 2);
        ui::tooltip("Click to show this node's plane in the BSP's picture.");
    }
    const bool over_node = ImGui::IsAnyItemHovered();
    ImGui::SetCursorScreenPos(ui::im(start));
    ImGui::Dummy(ui::im(layout.size - 1.0F));
    if (!over_node && !diagram.order.empty())
        ui::tooltip("Each node paints its far side, itself, and then the camera's side, which gives " + diagram.order +
                    ".");
    ImGui::EndChild();
}

}  // namespace cleave
