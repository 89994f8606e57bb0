#include "workspaces/tree/panels/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frame/words.hpp"
#include "report/number_text.hpp"
#include "ui/charts.hpp"
#include "workspaces/common/node_text.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjectsListed = 3;

// A node's details and the tree's summary take the same room, so that a selection moves no control below them.
constexpr std::size_t kDetailRows = 7;
constexpr int kDetailNoteLines = 2;

float details_height(const Tree& tree) {
    const auto rows = static_cast<float>(kDetailRows + tree.node_figures(0).size());
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    return ui::em() * (1 + kDetailNoteLines) + 2 * gap + rows * std::floor(ui::em() * 0.9F + gap) - gap;
}

void details_title(std::string_view title) {
    const ui::Bold bold;
    ui::text(ui::shortened(title, ui::room().x));
}

// Returns the capitalised name of what the tree's nodes hold, such as "Triangles".
std::string counted_title(const Tree& tree) { return capitalised(tree.counted_name()); }

NodeId fullest_child(const NodeTable& nodes, NodeId node) {
    if (nodes[node].is_leaf()) return kNoNode;
    return std::ranges::max(nodes.children(node), {}, [&](NodeId child) { return nodes[child].triangles; });
}

// Wraps around from the last child to the first.
NodeId next_sibling(const NodeTable& nodes, NodeId node) {
    if (nodes[node].parent == kNoNode) return kNoNode;
    const std::span<const NodeId> siblings = nodes.children(nodes[node].parent);
    const NodeId next = siblings[(std::ranges::find(siblings, node) - siblings.begin() + 1) % siblings.size()];
    return next != node ? next : kNoNode;
}

// Shows the node's path in short form, with the names of its last few nodes as a tooltip.
void path_fact(const Tree& tree, NodeId node, UpAxis up) {
    constexpr int kNamesShown = 16;
    const NodePath path = tree.nodes().path_to(node);
    std::string names;
    for (int shown = 0; node != 0 && shown < kNamesShown; ++shown, node = tree.nodes()[node].parent)
        names.insert(0, " › " + tree.node_name(node, up));
    names.insert(0, node == 0 ? "root" : "…");
    ui::value_row("Path", tree.path_text(path), names);
}

}  // namespace

Inspector::Inspector(ViewEditor& editor)
    : editor_(editor), objects_(editor.bench().jobs(), "Counting objects", Pace::optional, objects_under) {}

void Inspector::draw(const Shared<Histograms>& counted) {
    if (!counted) return ui::note("The tree is not built yet.");
    const Shared<Tree>& tree = counted->tree;
    const NodeId node = tree->follow(editor_.settings().select);
    ImGui::BeginChild("details", {0, details_height(*tree)});
    if (node == kNoNode) {
        summary(*counted);
    } else {
        details(tree, node);
    }
    ImGui::EndChild();

    if (ui::button("Find the fullest leaf", "Selects the leaf with the most triangles, and moves the camera to it.")) {
        editor_.settings().select = tree->nodes().path_to(counted->fullest_leaf);
        editor_.frame_selection();
    }
    steps(*tree, node);
    constexpr float kHistogramsHeight = 12.2F;
    const float room = ui::room().y - ImGui::GetScrollY() - ui::em() * kHistogramsHeight;
    list_.draw(tree, editor_.settings().select, up_axis(editor_.model(), editor_.settings()),
               std::max(room, ui::em() * 4.5F));

    Settings& settings = editor_.settings();
    const ImU32 mark = ui::packed(palette_of(settings.theme).selection);
    ImGui::Spacing();
    if (ui::histogram("Node depth", counted->by_depth, "Depth", settings.mark_depth, mark)) settings.mark_count.reset();
    if (ui::histogram(counted_title(*tree) + " per leaf", counted->by_count, "Holding", settings.mark_count, mark))
        settings.mark_depth.reset();
}

void Inspector::details(const Shared<Tree>& tree, NodeId node) {
    const Model& model = *tree->model();
    const UpAxis up = up_axis(model, editor_.settings());
    const Node& row = tree->nodes()[node];
    details_title(node_title(*tree, node, up));
    const Stop stop = row.stop;
    ui::note(tree->stop_text(node), kDetailNoteLines,
             stop == Stop::none || stop == Stop::few_enough ? ui::tones().dim : ui::tones().warning);
    path_fact(*tree, node, up);
    ui::value_row(counted_title(*tree),
                  fmt::format("{} here, {} in all", count_text(row.own_triangles()), count_text(row.triangles)),
                  "The count in this node itself, and in its whole subtree.");
    for (const Field& field : tree->node_figures(node)) ui::value_row(field.label, field.figure.text, field.help);

    const Box& box = row.box;
    if (const std::optional<Plane> plane = tree->nodes().plane(node)) {
        const double offset = plane->offset - glm::dot(glm::dvec3(plane->normal), model.mesh.origin);
        ui::value_row("Normal", point_text(plane->normal, 1),
                      "The plane's front is where normal · point + offset is positive.");
        ui::value_row("Offset", fmt::format("{:.7g}", offset), "In the model file's coordinates.");
    } else {
        const double scale = box.diagonal() * 10;
        ui::value_row("Min corner", point_text(model.to_file(box.min), scale),
                      "The low corner, in the model file's coordinates.");
        ui::value_row("Max corner", point_text(model.to_file(box.max), scale),
                      "The high corner, in the model file's coordinates.");
    }

    const Shared<std::vector<ObjectShare>> shares = objects_.latest(tree, node);
    for (std::size_t i = 0; shares && i < std::min(kObjectsListed, shares->size()); ++i) {
        if (i + 1 == kObjectsListed && shares->size() > kObjectsListed) {
            std::size_t rest = 0;
            for (const ObjectShare& share : std::span(*shares).subspan(i)) rest += share.triangles;
            ui::value_row("in " + count_text(shares->size() - i, "more object"), count_text(rest));
        } else {
            const std::string& name = model.mesh.objects[(*shares)[i].object];
            ui::value_row("in “" + name + "”", count_text((*shares)[i].triangles),
                          "The node's triangles that belong to this object.");
        }
    }
}

void Inspector::steps(const Tree& tree, NodeId node) {
    const NodeTable& nodes = tree.nodes();
    Settings& settings = editor_.settings();
    const bool selected = node != kNoNode;
    const ui::OnlyIf only_if({selected, "No node is selected. Click the model, or a row below."});
    const auto step = [&](const char* label, std::string_view help, float share, NodeId to, std::string_view why_not) {
        if (ui::button(label, help, share, {!selected || to != kNoNode, why_not})) settings.select = nodes.path_to(to);
    };
    node = selected ? node : 0;
    step("Parent", "Selects the node above.", 1.0F / 3, nodes[node].parent, "The root has no parent.");
    step("Child", "Selects the fullest node below.", 0.5F, fullest_child(nodes, node), "A leaf has no children.");
    step("Sibling", "Selects the parent's next child.", 1, next_sibling(nodes, node), "This node has no sibling.");
    if (ui::button("Frame", "Moves the camera to this node, as F does.", 1.0F / 3)) editor_.frame_selection();
    if (ui::button(settings.isolate ? "Show all" : "Isolate", editor_.setting("isolate").help, 0.5F)) {
        settings.isolate = !settings.isolate;
    }
    if (ui::button("Clear", "Clears the selection, as Esc does.")) editor_.clear_selection();
}

void Inspector::summary(const Histograms& counted) {
    const Tree& tree = *counted.tree;
    details_title("The whole " + std::string(tree.type().noun));
    ui::note("Click the model, or a row below, to inspect a node.", kDetailNoteLines);
    ui::value_row("Nodes", count_text(tree.summary().nodes), "The inner nodes and the leaves.");
    ui::value_row("Depth", count_text(tree.summary().depth), "The depth of the deepest node. The root's is 0.");
    for (const Field& field : tree.statistics()) {
        if (!field.label.empty()) ui::value_row(field.label, field.figure.text, field.help);
    }
    ui::value_row("Fullest leaf", count_text(tree.nodes()[counted.fullest_leaf].triangles),
                  counted_title(tree) + " in the fullest leaf.");
}

}  // namespace cleave
