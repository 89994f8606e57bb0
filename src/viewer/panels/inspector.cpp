#include "viewer/panels/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/ui/charts.hpp"

namespace cleave {
namespace {

constexpr std::size_t kObjectsListed = 3;

NodeId fullest_child(const Tree& tree, NodeId node) {
    NodeId best = kNoNode;
    for (unsigned number = 0; number < tree.fan_out(); ++number) {
        const NodeId child = tree.child(node, number);
        if (child != kNoNode && (best == kNoNode || tree.triangles(child) > tree.triangles(best))) best = child;
    }
    return best;
}

NodeId next_sibling(const Tree& tree, NodeId node, unsigned number) {
    const NodeId parent = tree.outline().parents[node];
    for (unsigned on = 1; parent != kNoNode && on < tree.fan_out(); ++on) {
        const NodeId sibling = tree.child(parent, (number + on) % tree.fan_out());
        if (sibling != kNoNode) return sibling;
    }
    return kNoNode;
}

// The numbers, and as the tooltip the last few names.
void path_fact(const Tree& tree, const NodePath& path, UpAxis up) {
    constexpr std::size_t kNamesTold = 16;
    std::string numbers = "root";
    std::string names = path.size() > kNamesTold + 1 ? "…" : "root";
    for (std::size_t i = 1; i < path.size(); ++i) {
        numbers +=
            tree.bsp() != nullptr ? std::string(i == 1 ? " " : "") + "FB"[path[i]] : fmt::format(" › {}", path[i]);
        if (i + kNamesTold >= path.size()) names += " › " + child_name(tree, path[i], up);
    }
    ui::fact("Path", numbers, names);
}

}  // namespace

Inspector::Inspector(App& app) : app_(app), objects_(app.jobs, "Counting objects", Pace::optional, objects_under) {}

void Inspector::draw() {
    const Shared<Census> census = app_.census(app_.settings.tree);
    if (!census) return ui::note("The tree is not built yet.");
    const Shared<Tree>& tree = census->tree;
    const NodeId node = tree->follow(app_.settings.select);
    if (node == kNoNode) {
        ui::note("Click the model, or a row below, to ask a node why it is there.");
    } else {
        details(tree, node);
    }
    steps(*census, node);
    const float below = ui::em() * (node == kNoNode ? 22.0F : 14.5F);
    list_.draw(tree, app_.settings.select, up_axis(app_.model(), app_.settings),
               std::max(ui::room().y - below, ui::em() * 7));
    if (node == kNoNode) summary(*census);

    Settings& settings = app_.settings;
    const ImU32 mark = ui::packed(palette_of(settings.theme).selection);
    ImGui::Spacing();
    if (ui::histogram("Leaves by depth", census->by_depth, "Depth", settings.mark_depth, mark))
        settings.mark_count.reset();
    if (ui::histogram("Triangles per leaf", census->by_count, "Holding", settings.mark_count, mark))
        settings.mark_depth.reset();
}

void Inspector::details(const Shared<Tree>& tree, NodeId node) {
    const Model& model = *tree->model();
    const UpAxis up = up_axis(model, app_.settings);
    const NodePath path = tree->path_to(node);
    {
        const ui::Bold bold;
        ui::text(fmt::format("{}, depth {}", node == 0 ? "root" : child_name(*tree, path.back(), up), path.size() - 1));
    }
    const Stop stop = tree->stop(node);
    ui::note(stop_text(*tree, node), 2,
             stop == Stop::none || stop == Stop::few_enough ? ui::tones().dim : ui::tones().warning);
    path_fact(*tree, path, up);
    const std::uint32_t here = tree->is_leaf(node) ? tree->triangles(node) : tree->own_entries(node).count;
    ui::fact("Triangles", fmt::format("{} here, {} in all", count_text(here), count_text(tree->triangles(node))),
             "Those that this node holds itself, and with all below it.");

    const Box& box = tree->outline().boxes[node];
    if (tree->bsp() != nullptr && tree->bsp()->nodes[node].has_plane()) {
        const Plane& plane = tree->bsp()->nodes[node].plane;
        const double offset = plane.offset - glm::dot(glm::dvec3(plane.normal), model.mesh.origin);
        ui::fact("Normal", point_text(plane.normal, 1),
                 "The plane's front is where normal · point + offset is positive.");
        ui::fact("Offset", fmt::format("{:.7g}", offset), "In the model file's coordinates.");
    } else {
        const double scale = box.diagonal() * 10;
        ui::fact("From", point_text(model.to_file(box.min), scale), "The low corner, in the model file's coordinates.");
        ui::fact("To", point_text(model.to_file(box.max), scale), "The high corner, in the model file's coordinates.");
    }

    const Shared<std::vector<ObjectShare>> shares = objects_.latest(tree, node);
    for (std::size_t i = 0; i < kObjectsListed; ++i) {
        if (!shares || i >= shares->size()) {
            ui::fact("", "");
        } else if (i + 1 == kObjectsListed && shares->size() > kObjectsListed) {
            std::size_t rest = 0;
            for (const ObjectShare& share : std::span(*shares).subspan(i)) rest += share.triangles;
            ui::fact("in " + count_text(shares->size() - i, "more object"), count_text(rest));
        } else {
            const std::string& name = model.mesh.objects[(*shares)[i].object];
            ui::fact("in “" + name + "”", count_text((*shares)[i].triangles),
                     "The node's triangles that belong to this object.");
        }
    }
}

void Inspector::steps(const Census& census, NodeId node) {
    const Tree& tree = *census.tree;
    Settings& settings = app_.settings;
    const auto step = [&](const char* label, std::string_view help, float share, NodeId to) {
        if (ui::button(label, help, share, to != kNoNode)) settings.select = tree.path_to(to);
    };
    if (node == kNoNode) {
        if (!ui::button("Find the fullest leaf", "Selects the leaf with most triangles, and flies to it.")) return;
        settings.select = tree.path_to(census.fullest_leaf);
        return frame_selection(app_);
    }
    step("Parent", "Selects the node above.", 1.0F / 3, tree.outline().parents[node]);
    step("Child", "Selects the fullest node below.", 0.5F, fullest_child(tree, node));
    step("Sibling", "Selects the parent's next child.", 1, next_sibling(tree, node, tree.path_to(node).back()));
    if (ui::button("Frame", "Moves the camera to this node, as F does.", 1.0F / 3)) frame_selection(app_);
    if (ui::button(settings.isolate ? "Show all" : "Isolate", app_.control.setting_at(&settings.isolate).help, 0.5F)) {
        settings.isolate = !settings.isolate;
    }
    if (ui::button("Clear", "Selects nothing, as Esc does.")) {
        settings.select.clear();
        settings.isolate = false;
    }
}

void Inspector::summary(const Census& census) {
    const Tree& tree = *census.tree;
    const std::size_t triangles = tree.mesh().triangles.size();
    ImGui::Spacing();
    if (tree.octree() != nullptr) {
        ui::fact("Leaves", count_text(tree.octree_stats().leaves), "Nodes with no children.");
        ui::fact("Empty leaves", count_text(tree.octree_stats().empty_leaves), "Shaking removes them.");
        ui::fact("References", count_text(tree.octree_stats().references),
                 "A triangle counts once for each cell that lists it.");
    } else {
        ui::fact("Cuts", count_text(tree.bsp_stats().polygons - triangles), "How often a plane cut a polygon in two.");
        ui::fact("Pieces", count_text(tree.bsp_stats().triangles), "The triangles that there are after cutting.");
        ui::fact("Order", tree.bsp_stats().exact ? "exact" : "approximate",
                 "A limit leaves leaves that are painted by centroid.");
    }
    ui::fact("Fullest leaf", count_text(tree.triangles(census.fullest_leaf)), "The most triangles in any leaf.");
    ui::fact("Memory", bytes_text(tree.bytes()), "The tree with all that its queries need, apart from the model.");
}

}  // namespace cleave
