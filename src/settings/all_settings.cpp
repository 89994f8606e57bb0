#include "settings/all_settings.hpp"

#include <array>

#include "cleave/visibility/visibility.hpp"
#include "trees/node_table.hpp"

namespace cleave {
namespace {

// The limit keeps a point finite when it becomes floats.
constexpr Limits kCoordinate{-1e30, 1e30};

void begin_workspace(SettingTable& table, Workspace workspace) { table.begin_group(info_of(workspace).group); }

void add_point(SettingTable& table, std::optional<glm::dvec3>& field, std::string_view name, std::string_view help) {
    table.add(field, name, name, kCoordinate, help);
}

void add_tree_settings(SettingTable& table, Settings& s) {
    table.begin_group(kGeneralGroup);
    table.row_choice(s.tree, "tree", "Tree", tree_types(),
                     "The tree that is shown, culls, answers queries and is exported.");
    table
        .add(s.trees.budget_mb, "budget-mb", "Budget", {1, 1 << 20, 8192},
             "A tree that would exceed this many megabytes stops early, and is valid but coarser.")
        .suffix = " MB";
    table.add(s.leave_out, "leave-out", "Left out", {0, kAnyCount},
              "Objects to leave out of the picture and the tree, by index from 0.");
    table.add(s.threads, "threads", "Threads", {1, 1024, 64},
              "How many threads work at once; no result depends on it.");

    for (const TreeType* type : tree_types()) {
        table.begin_group(type->group);
        type->declare_settings(table, s.trees);
    }
}

void add_camera_settings(SettingTable& table, Settings& s) {
    table.begin_group(kCameraGroup);
    table.choice(s.vantage, "vantage", "Vantage",
                 {{"outside", "Outside", "Shows the whole model from outside."},
                  {"cutaway", "Cutaway", "Cuts the top off, and looks down into the rooms."},
                  {"inside", "Inside", "Stands on a floor, at a player's height."}},
                 "Where the model is seen from; the viewer chooses the one that shows a level's rooms.");
    table.add(
        s.cut_height, "cut-height", "Cut height", kCoordinate,
        "The height at which a cutaway is cut, in the file's coordinates; by default where it shows the most floor.");
    table.add(s.eye_height, "eye-height", "Eye height", {1e-30, 1e30},
              "A player's eye height above the floor, in model units; by default judged from the ceilings.");
    add_point(table, s.camera.eye, "eye", "The camera's position; by default it frames the model.");
    add_point(table, s.camera.target, "target", "What the camera looks at; by default the model's centre.");
    add_point(table, s.up, "up", "The camera's up direction; by default the up axis.");
    table.choice(s.up_axis, "up-axis", "Up axis", {{"y", "Y"}, {"z", "Z"}},
                 "The model's up axis; by default that of its file format.");
    table.add(s.fov, "fov", "Field of view", {0.1, 179, 120}, "The camera's vertical field of view, in degrees.")
        .suffix = "°";
    table.add(s.near_distance, "near", "Near", {1e-30, 1e30}, "The distance to the near plane; by default fitted.");
    table.add(s.far_distance, "far", "Far", {1e-30, 1e30}, "The distance to the far plane; by default fitted.");
    table.toggle(s.ortho, "ortho", "Orthographic",
                 "Uses an orthographic projection, as large as the perspective view is at the target.");
    table
        .add(s.size, "size", "Size", {1, kLargestPictureSide},
             "The picture's size in pixels; for the viewer, the window's.")
        .form = Form::size;
    add_point(table, s.frozen.eye, "frozen-eye",
              "Freezes the culling camera at this position, so that --eye can view its frustum from outside.");
    add_point(table, s.frozen.target, "frozen-target", "What the frozen camera looks at.");
}

void add_picture_settings(SettingTable& table, Settings& s) {
    table.begin_group(kPictureGroup);
    std::vector<Choice> workspace_choices;
    workspace_choices.reserve(workspaces().size());
    for (const WorkspaceInfo& info : workspaces()) workspace_choices.push_back(info.choice);
    table.choice(s.workspace, "workspace", "Workspace", std::move(workspace_choices),
                 "Which of the five pictures is drawn.");
    table.toggle(s.cull, "cull", "Cull", "Skips the nodes that lie outside the camera's frustum.");
    table.toggle(s.use_sets, "use-sets", "Use baked sets",
                 "Culls with the baked sets, if there are any, in place of the tree.");
    table.row_choice(s.order, "order", "Draw order", all_orders(),
                     "The draw order; all but depth-buffer draw with no depth test.");
    table.choice(s.cells, "cells", "Cells",
                 {{"leaves", "Leaves"}, {"all", "All"}, {"none", "None", "Draws the model alone."}},
                 "Which cells are drawn. For a BSP, 'leaves' outlines the planes and 'all' fills them.");
    table.add(s.depth_range, "depth-range", "Depth range", {0, kAnyCount},
              "The depths whose cells are drawn; by default all of them, or only the top ones for a BSP.");
    table.toggle(s.all_cells, "all-cells", "Tiny cells too",
                 "Draws every cell, however small on screen; otherwise a large tree's smallest are left out.");
    table.choice(s.colour, "colour", "Colour",
                 {{"material", "Material", "As the model's author made it."},
                  {"clay", "Clay", "One plain colour."},
                  {"object", "Object", "A colour for each of the model's objects."},
                  {"leaf", "Leaf", "A colour for each node that holds triangles."},
                  {"depth", "Node depth", "The depth of the node that holds each part."},
                  {"count", "Triangle count", "The triangle count of the node that holds each part."},
                  {"order", "Draw order", "Each triangle's position in the draw order."},
                  {"cost", "Cost of a ray", "The traversal cost of the ray through each pixel."}},
                 "What the model's colour shows.");
    table.add(s.opacity, "opacity", "Opacity", {0, 1},
              "The model's opacity. Below 1, the draw order matters even with a depth buffer.");
    table.toggle(s.back_faces, "back-faces", "Back faces",
                 "Draws the triangles that face away from the camera, tinted.");
    table.toggle(s.wireframe, "wireframe", "Wireframe", "Draws every triangle's edges.");
    table.toggle(s.cut_edges, "cut-edges", "Cut edges",
                 "Draws the edges along which a tree or a mending cut triangles.");
    table.choice(s.section, "section", "Section",
                 {{"none", "Off", "Shows the whole model."},
                  {"x", "X", "Cuts the picture open across x."},
                  {"y", "Y", "Cuts the picture open across y."},
                  {"z", "Z", "Cuts the picture open across z."}},
                 "Cuts the picture open across this axis, to look inside.");
    table.add(s.section_at, "section-at", "Section at", {0, 1},
              "Where the section lies, from 0 to 1 across the model.");
    table.toggle(s.section_flip, "section-flip", "Flip the section",
                 "Keeps the high side of the section, not the low.");
    table.choice(s.theme, "theme", "Theme", {{"dark", "Dark"}, {"light", "Light"}},
                 "Dark for the screen, or light for print and projectors.");
}

void add_figure_settings(SettingTable& table, Settings& s) {
    table.begin_group(kFigureGroup);
    table.add(s.caption, "caption", "Caption", {0, 2000},
              "Your own text, shown under the picture; if it has several lines, the first is its heading.");
    table.toggle(s.labels, "labels", "Labels",
                 "Gives a figure the titles, legends, polygon numbers, axes and BSP diagram that the viewer shows.");
    table.toggle(s.diagram, "diagram", "Diagram", "Gives a labelled figure of a small BSP its diagram.");
    table
        .add(s.label_scale, "label-scale", "Label scale", {0.5, 16, 6},
             "Enlarges a figure's text and widens its lines, as a large size needs.")
        .suffix = "×";
    table.choice(s.background, "background", "Background",
                 {{"theme", "Theme", "The theme's own background."},
                  {"white", "White", "Plain white, with the light theme's colours."},
                  {"none", "None", "Transparent. The dark theme suits a dark slide, and the light one a pale slide."}},
                 "What lies behind a figure: white takes the light theme's colours, and none is transparent.");
    table.toggle(
        s.hidden_lines, "hidden-lines", "Hidden lines",
        "Draws cells, planes and frusta faintly where the model hides them; otherwise they are left out there.");
    table.toggle(s.lines, "lines", "Line drawing",
                 "Makes an SVG with no fills, of the visible silhouettes, creases, borders and intersections.");
    table
        .add(s.crease_angle, "crease-angle", "Crease angle", {0, 180},
             "A line drawing shows the edges at which the surface bends by more than this many degrees.")
        .suffix = "°";
}

void add_sort_settings(SettingTable& table, Settings& s) {
    table.begin_group(kTableGroup);
    table.add(s.table.size, "table-size", "Buckets", {1, 1 << 20, 4096},
              "The ordering table's buckets, which evenly span the depths of the model in view.");
    table.choice(s.table.key, "table-key", "Key",
                 {{"average", "Average", "The average depth of a triangle's corners."},
                  {"nearest", "Nearest", "The depth of its nearest corner."},
                  {"farthest", "Farthest", "The depth of its farthest corner."}},
                 "Which depth of a triangle's corners chooses its bucket.");

    table.begin_group(kMendGroup);
    table
        .add(
            s.growth, "growth", "Growth", {1, 16, 2},
            "The most output triangles per input triangle that mending may make. In Draw order, the left picture is mended.")
        .suffix = "×";
    table.toggle(s.t_junctions, "t-junctions", "Allow T-junctions",
                 "Lets a cut end on a neighbour's edge, which saves triangles but cracks if vertices snap to pixels.");
}

void add_inspection_settings(SettingTable& table, Settings& s) {
    begin_workspace(table, Workspace::tree);
    table.add(
        s.select, "select", "Selection", {0, kSlots - 1},
        "The selected node: 0 for the root, then the slot of each child on the way down, which is 0 or 1 in a binary tree.");
    table.toggle(s.isolate, "isolate", "Isolate", "Draws the selected subtree alone.");
    table.add(s.mark_depth, "mark-depth", "Marked depths", {0, kAnyCount}, "Marks the leaves at these depths.");
    table.add(s.mark_count, "mark-count", "Marked counts", {0, kAnyCount},
              "Marks the leaves with this many triangles.");
    table.add(s.cost_scale, "cost-scale", "Cost scale", {1, kAnyCount, 2000},
              "Locks the top of the heat map's scale at this cost, so that pictures compare; by default fitted.");
    table.add(s.playback, "playback", "Playback", {0, kAnyCount},
              "Shows the build after this many steps, each of which adds a triangle, splits a node or shakes a level.");

    begin_workspace(table, Workspace::culling);
    add_point(table, s.observer.eye, "observer-eye",
              "The position of the observer, which views the culling camera from outside.");
    add_point(table, s.observer.target, "observer-target", "What the observer looks at.");
    table.toggle(s.cell_map, "cell-map", "Map of the cells",
                 "Colours the view cells of baked sets, at a player's height, by how many triangles each keeps.");
    table.toggle(s.mark_lost, "mark-lost", "Mark lost pixels",
                 "Marks the pixels in which baked sets leave out something that should be seen.");

    begin_workspace(table, Workspace::draw_order);
    table.row_choice(s.left_order, "left-order", "Left order", all_orders(), "The order that paints the left picture.");
    table.row_choice(s.right_order, "right-order", "Right order", all_orders(),
                     "The order that paints the right picture.");
    table.toggle(s.mark_wrong, "mark-wrong", "Mark wrong pixels", "Hatches the pixels that the order gets wrong.");
    table.add(s.painted, "painted", "Painted", {0, kAnyCount},
              "Paints only this many polygons from the start of the order.");
    table.add(
        s.build_step, "build-step", "Step", {0, kAnyCount},
        "Shows the BSP beside its diagram after this many steps, which add its nodes and then paint its polygons.");
}

void add_simulation_settings(SettingTable& table, Settings& s) {
    begin_workspace(table, Workspace::impacts);
    add_point(table, s.shot.eye, "shot-from", "Where the missile starts.");
    add_point(table, s.shot.target, "shot-at", "What the missile is aimed at.");
    table.choice(s.stage, "stage", "Stage",
                 {{"all", "All", "The four stages together."},
                  {"bounds", "Bounds", "The model's bounds."},
                  {"octree", "Tree", "Its tree."},
                  {"cells", "Cells", "The cells that the missile reaches."},
                  {"triangles", "Triangles", "The triangles tested, and those that the blast touches."}},
                 "Which stage of the search is shown. 'octree' is the tree's stage, for a BSP or a BVH too.");
    table.add(s.missile, "missile", "Missile radius", {0, 50, 5},
              "The missile's radius, as a percentage of the model's diagonal; indoors, of 15 times the eye height.");
    table.add(s.blast, "blast", "Blast reach", {0, 100, 15},
              "How far the blast reaches beyond the missile, in the same percent as --missile.");
    table.add(s.salvo, "salvo", "Missiles", {1, 1000}, "How many missiles are fired at once.");
    table.add(s.spin, "spin", "Spin angle", {0, 360}, "Turns the model by this many degrees; its tree is not rebuilt.")
        .suffix = "°";
    table.add(s.ray_step, "ray-step", "Ray step", {0, kAnyCount},
              "Traces the missile's path as a ray with no thickness, and shows this step of its search.");

    begin_workspace(table, Workspace::fleet);
    table.add(s.fleet.ships, "ships", "Ships", {1, 10000}, "How many copies of the model fly.");
    table.add(s.fleet.missiles, "missiles", "Missiles", {0, 10000}, "How many missiles fly among them.");
    table.add(s.fleet.seed, "fleet-seed", "Seed", {0, kAnySeed, 100}, "The same seed gives the same flight.");
    table
        .add(s.fleet.initial_size, "initial-size", "Initial size", {1, 4096, 512},
             "The root cell's side at the start, in ship radii; the root doubles to contain any object that leaves it.")
        .suffix = " radii";
    table
        .add(s.fleet.min_size, "min-size", "Min size", {0.5, 4096, 128},
             "The smallest side that a new cell may have, in ship radii.")
        .suffix = " radii";
    table
        .add(s.fleet.purge_every, "purge-every", "Purge every", {0, kAnyCount, 1200},
             "The number of steps between purges of the excess nodes, which hold nothing; 0 never purges.")
        .suffix = " steps";
    table.choice(s.fleet_cells, "fleet-cells", "Cells",
                 {{"tight", "Tight", "Each cell itself: an object's centre lies in it."},
                  {"loose", "Loose", "Twice as large: the whole object lies in it."},
                  {"none", "None", "Draws the fleet alone."}},
                 "Draws each cell itself, or the loose bounds of twice its size that hold its objects.");
    table.choice(
        s.cull_tests, "cull-tests", "Cull tests",
        {{"none", "None", "Draws everything."},
         {"nodes", "Nodes", "Tests the nodes, and draws every object in a visible node."},
         {"objects", "Objects", "Tests every object, with no help from the tree."},
         {"both", "Both", "Tests the nodes, and then the objects in nodes that cross the frustum's boundary."}},
        "What is tested against the frustum.");
    table.add(s.steps, "steps", "Steps", {0, kMostFleetSteps}, "How many steps have been simulated, at 60 per second.");
    table.add(s.selected_ship, "selected-ship", "Selected ship", {0, 9999},
              "Shows this ship, by index from 0, with its sphere, its cell and that cell's loose bounds.");
}

void add_bake_settings(SettingTable& table, Settings& s) {
    table.begin_group(kBakeGroup);
    table.add(s.samples, "samples", "Samples", {1, kAnyCount, 1e8},
              "How many rays a bake casts; more lose fewer pixels. By default it follows the model's size.");
    table.add(s.view_cells, "view-cells", "View cells", {1, kMostViewCells, 20'000},
              "The most cells that space is divided into; more keep fewer triangles, but need more samples.");
    table.add(s.cluster_triangles, "cluster-triangles", "Cluster triangles", {1, 1'000'000, 256},
              "The most triangles in a cluster, which is kept or skipped as one.");
}

}  // namespace

std::vector<Group> groups_with_trees(std::span<const Group> more) {
    std::vector groups{kGeneralGroup};
    for (const TreeType* type : tree_types()) groups.push_back(type->group);
    groups.insert(groups.end(), more.begin(), more.end());
    return groups;
}

std::vector<Group> all_groups() {
    std::vector<Group> groups =
        groups_with_trees(std::array{kCameraGroup, kPictureGroup, kFigureGroup, kTableGroup, kMendGroup});
    for (const WorkspaceInfo& info : workspaces()) groups.push_back(info.group);
    groups.push_back(kBakeGroup);
    return groups;
}

SettingTable all_settings(Settings& settings) {
    SettingTable table;
    add_tree_settings(table, settings);
    add_camera_settings(table, settings);
    add_picture_settings(table, settings);
    add_figure_settings(table, settings);
    add_sort_settings(table, settings);
    add_inspection_settings(table, settings);
    add_simulation_settings(table, settings);
    add_bake_settings(table, settings);
    return table;
}

std::optional<std::string> contradiction(const Settings& settings) {
    const auto degenerate = [](const Pose& pose) { return pose.eye && pose.eye == pose.target; };
    if (degenerate(settings.camera)) return "--eye and --target are the same point";
    if (degenerate(settings.frozen)) return "--frozen-eye and --frozen-target are the same point";
    if (degenerate(settings.observer)) return "--observer-eye and --observer-target are the same point";
    if (degenerate(settings.shot)) return "--shot-from and --shot-at are the same point";
    if (settings.selected_ship >= settings.fleet.ships)
        return "--selected-ship counts from 0, so it must be less than --ships";
    if (settings.up && glm::length(*settings.up) == 0) return "--up has no direction";
    if (settings.near_distance && settings.far_distance && *settings.near_distance >= *settings.far_distance) {
        return "--near must be less than --far";
    }
    return std::nullopt;
}

}  // namespace cleave
