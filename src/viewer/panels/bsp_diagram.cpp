#include "viewer/panels/bsp_diagram.hpp"

#include <numeric>

#include "scene/pictures/polygons.hpp"
#include "viewer/app.hpp"

namespace cleave {
namespace {

// Columns from left to right: a node's front subtree, the node, its back subtree.
void assign_columns(const Tree& tree, NodeId node, std::vector<int>& columns, int& next) {
    if (node == kNoNode) return;
    assign_columns(tree, tree.child(node, 0), columns, next);
    columns[node] = next++;
    assign_columns(tree, tree.child(node, 1), columns, next);
}

bool eye_in_front(const Plane& plane, const Viewpoint& viewpoint) {
    return viewpoint.direction ? glm::dot(plane.normal, *viewpoint.direction) < 0 : plane.distance(viewpoint.eye) > 0;
}

std::string node_label(const Tree& tree, const Polygons& polygons, NodeId node) {
    const Range own = tree.own_entries(node);
    if (own.count == 0) return "plane";
    if (!polygons.named()) return std::to_string(node);
    std::vector<TriangleId> pieces(own.count);
    std::iota(pieces.begin(), pieces.end(), own.first);
    return polygons.names_of(pieces);
}

void diagram_key(const Palette& palette) {
    ui::text("front", ui::packed(palette.front));
    ImGui::SameLine();
    ui::text("is left,", ui::tones().dim);
    ImGui::SameLine();
    ui::text("back", ui::packed(palette.back));
    ImGui::SameLine();
    ui::text(ui::shortened("is right; dot: the eye's side", ui::room().x), ui::tones().dim);
}

// A branch on each side, even where no child hangs from it: the eye may be there.
void draw_branches(const Tree& tree, NodeId node, std::span<const ui::Vec> places, const Viewpoint& viewpoint,
                   const Palette& palette) {
    const BspNode& split = tree.bsp()->nodes[node];
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (unsigned side = 0; side < 2 && !tree.is_leaf(node); ++side) {
        const NodeId child = tree.child(node, side);
        const ui::Vec stub = places[node] + ui::em() * ui::Vec(side == 0 ? -1.7F : 1.7F, 1);
        const ui::Vec end = child != kNoNode ? places[child] : stub;
        const ImU32 colour = ui::packed(side == 0 ? palette.front : palette.back);
        const bool eye_side = eye_in_front(split.plane, viewpoint) == (side == 0);
        canvas.AddLine(ui::im(places[node]), ui::im(end), colour, ui::em() * (eye_side ? 0.16F : 0.07F));
        if (eye_side)
            canvas.AddCircleFilled(ui::im(child != kNoNode ? (places[node] + end) / 2.0F : end), ui::em() * 0.27F,
                                   colour);
    }
}

}  // namespace

void bsp_diagram(App& app, const Shared<Tree>& tree) {
    Settings& settings = app.settings;
    const Palette& palette = palette_of(settings.theme);
    const OrderSource source{Order::bsp, tree->model(), tree};
    const Polygons polygons(source);
    const Viewpoint viewpoint = app.rig.camera().viewpoint();
    DrawList list = draw_list(source.subject(), Order::bsp, viewpoint);
    if (!settings.back_faces) drop_back_faces(list, viewpoint);
    const Range painting = polygons.step(list.triangles, settings.painted.value_or(0));
    // In a short strip the key would cost a row of the tree.
    const bool with_key = ui::room().y > ui::em() * 9;
    if (polygons.named()) {
        const std::string order = polygons.names_of(list.triangles);
        ui::fact("Far side, node, near side", order,
                 "The order from this eye: " + order + ". Front is left, and a dot marks the eye's side.");
    }
    if (with_key) diagram_key(palette);

    ImGui::BeginChild("diagram", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    const float em = ui::em();
    const ui::Vec counts(tree->node_count(), tree->depth() + 1);
    const ui::Vec step =
        glm::clamp((ui::room() - ui::Vec(em * 3, 0)) / counts, em * ui::Vec(1.5F, 1.45F), em * ui::Vec(4.5F, 3));
    const ui::Vec start = ui::cursor();
    const ui::Vec size = counts * step + ui::Vec(em * 3, 0);
    const ui::Vec corner = start + ui::Vec(std::max(ui::room().x - size.x, 0.0F) / 2 + em * 1.5F, 0);

    std::vector<int> columns(tree->node_count());
    int next = 0;
    assign_columns(*tree, 0, columns, next);
    std::vector<ui::Vec> places;
    for (NodeId node = 0; node < tree->node_count(); ++node) {
        places.push_back(corner + (ui::Vec(columns[node], tree->outline().depths[node]) + 0.5F) * step);
    }
    for (NodeId node = 0; node < tree->node_count(); ++node) draw_branches(*tree, node, places, viewpoint, palette);

    const NodeId selected = settings.tree == TreeKind::bsp ? tree->follow(settings.select) : kNoNode;
    for (NodeId node = 0; node < tree->node_count(); ++node) {
        const std::string label = ui::shortened(node_label(*tree, polygons, node), step.x * 1.6F);
        const ui::Vec half(std::max(ui::text_width(label) / 2 + em * 0.35F, em * 0.65F), em * 0.65F);
        ImGui::SetCursorScreenPos(ui::im(places[node] - half));
        ImGui::PushID(static_cast<int>(node));
        if (ImGui::InvisibleButton("node", ui::im(half * 2.0F))) {
            app.choose_tree(TreeKind::bsp);
            if (node != selected) settings.select = tree->path_to(node);
        }
        ImGui::PopID();
        const ImU32 rim = node == selected         ? ui::packed(palette.selection)
                          : ImGui::IsItemHovered() ? ui::tones().text
                                                   : ui::tones().dim;
        ui::tip("Click to show this node's plane in the BSP's picture.");
        const Range own = tree->own_entries(node);
        const bool now = painting.count > 0 && list.triangles[painting.first] - own.first < own.count;
        ImGui::GetWindowDrawList()->AddRectFilled(ui::im(places[node] - half), ui::im(places[node] + half),
                                                  now ? ui::packed(palette.selection) : ui::tones().field, half.y);
        ImGui::GetWindowDrawList()->AddRect(ui::im(places[node] - half), ui::im(places[node] + half), rim, half.y);
        ui::draw_text(places[node], label, now ? ui::tones().panel : ui::tones().text, {0.5F, 0.5F});
    }
    ImGui::SetCursorScreenPos(ui::im(start));
    ImGui::Dummy(ui::im(size - 1.0F));
    ImGui::EndChild();
}

}  // namespace cleave
