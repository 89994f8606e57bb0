#include "workspaces/tree/panels/node_list.hpp"

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/widgets.hpp"

namespace cleave {
namespace {

void draw_fold_arrow(ui::Vec middle, bool open) {
    const float reach = ui::em() * 0.25F;
    const ui::Vec ahead = open ? ui::Vec(0, reach) : ui::Vec(reach, 0);
    const ui::Vec aside(-ahead.y, ahead.x);
    ImGui::GetWindowDrawList()->AddTriangleFilled(ui::im(middle + ahead), ui::im(middle - ahead * 0.6F + aside),
                                                  ui::im(middle - ahead * 0.6F - aside), ui::tones().dim);
}

}  // namespace

void NodeList::reveal(NodeId node) {
    const NodeTable& nodes = tree_->nodes();
    for (node = nodes[node].parent; node != kNoNode; node = nodes[node].parent) open_[node] = true;
    stale_ = true;
}

void NodeList::list_rows() {
    rows_.clear();
    for (std::vector<NodeId> pending{0}; !pending.empty();) {
        const NodeId node = pending.back();
        pending.pop_back();
        rows_.push_back(node);
        const std::span<const NodeId> children = tree_->nodes().children(node);
        if (open_[node]) pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    stale_ = false;
}

void NodeList::draw_row(NodeId node, NodePath& selection, UpAxis up, std::uint32_t least_depth) {
    const Node& row = tree_->nodes()[node];
    const float depth = static_cast<float>(row.depth) - static_cast<float>(least_depth);
    const float indent = std::min(depth * ui::em() * 0.55F, ui::room().x * 0.4F);
    const ui::Vec corner = ui::cursor() + ui::Vec(indent, 0);
    const bool clicked = ui::list_row(static_cast<int>(node), node == 0 ? "root" : tree_->node_name(node, up),
                                      count_text(row.triangles), node == selected_, indent + ui::em());
    if (!row.is_leaf()) draw_fold_arrow(corner + ui::em() * ui::Vec(0.4F, 0.5F), open_[node]);
    if (!clicked) return;

    const bool on_arrow = ImGui::GetIO().MousePos.x < corner.x + ui::em() && !row.is_leaf();
    open_[node] = !(open_[node] && (on_arrow || node == selected_));
    stale_ = true;
    if (on_arrow) return;
    selected_ = node;
    selection = tree_->nodes().path_to(node);
}

void NodeList::draw(const Shared<Tree>& tree, NodePath& selection, UpAxis up, float height) {
    tree_ = tree.get();
    const bool is_new = listed_.lock() != tree;
    if (is_new) {
        listed_ = tree;
        open_.assign(tree->summary().nodes, false);
        open_[0] = stale_ = true;
        selected_ = kNoNode;
    }
    const NodeId selected = tree->follow(selection);
    const bool moved = std::exchange(selected_, selected) != selected && selected != kNoNode;
    if (moved) reveal(selected);
    if (stale_) list_rows();

    ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::tones().bar);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(ui::em() * 0.4F, ui::em() * 0.4F));
    ImGui::BeginChild("nodes", {0, height}, true);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    const float row = ImGui::GetTextLineHeightWithSpacing();
    if (is_new) ImGui::SetScrollY(0);
    if (moved)
        ImGui::SetScrollY(static_cast<float>(std::ranges::find(rows_, selected) - rows_.begin()) * row - height / 2 +
                          row);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), row);
    while (clipper.Step()) {
        const std::span shown(rows_.begin() + clipper.DisplayStart, rows_.begin() + clipper.DisplayEnd);
        // In a tree that can be of any depth, indents count from the shallowest row in sight.
        std::uint32_t least_depth = tree->type().deepest ? 0 : ~0U;
        for (const NodeId node : shown) least_depth = std::min(least_depth, tree->nodes()[node].depth);
        for (const NodeId node : shown) draw_row(node, selection, up, least_depth);
    }
    ImGui::EndChild();
}

}  // namespace cleave
