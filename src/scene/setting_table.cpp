#include "scene/setting_table.hpp"

#include "scene/setting_binding.hpp"

namespace cleave {
namespace {

using Words = std::vector<std::string_view>;

constexpr double kAnyCount = 2e9;
constexpr double kAnySeed = 4294967295;
// Points become floats.
constexpr Limits kCoordinate{-1e30, 1e30};
constexpr double kLargestPictureSide = 8192;
const Words kOrderNames{"depth-buffer", "file", "centroid", "octree", "bsp"};
const Words kSplitterNames{"auto", "first", "random", "least-splits", "balanced"};

struct TableWriter {
    std::vector<Setting> table;
    Topic topic = Topic::general;

    template <class T>
    Setting& add(T& field, std::string_view name, std::string_view label, Limits limits, std::string_view help) {
        Setting& setting = table.emplace_back(Setting{name, label, help, topic});
        setting.limits = limits;
        bind_field(setting, field);
        return setting;
    }

    // The choices are in the order of the enum.
    template <class T>
    void choice(T& field, std::string_view name, std::string_view label, const Words& choices, std::string_view help) {
        add(field, name, label, {0, static_cast<double>(choices.size() - 1)}, help).choices = choices;
    }

    void toggle(bool& field, std::string_view name, std::string_view label, std::string_view help) {
        add(field, name, label, {0, 1}, help);
    }

    void point(std::optional<glm::dvec3>& field, std::string_view name, std::string_view help) {
        add(field, name, name, kCoordinate, help);
    }
};

void add_tree_settings(TableWriter& w, Settings& s) {
    w.topic = Topic::general;
    w.choice(s.tree, "tree", "Tree", {"octree", "bsp"}, "The tree that is shown, culls and is exported.");
    w.add(s.budget_mb, "budget-mb", "Budget, MB", {1, 1 << 20, 8192},
          "A tree that would outgrow this many megabytes stops early, valid but limited.");
    w.add(s.leave_out, "leave-out", "Left out", {0, kAnyCount},
          "Objects to leave out of the picture and the tree, by their numbers from 0.");
    w.add(s.threads, "threads", "Threads", {1, 1024, 64}, "How many threads work at once; no result depends on it.");

    w.topic = Topic::octree;
    w.add(s.octree.max_triangles, "max-triangles", "Max triangles", {1, kAnyCount, 2000},
          "A node with more triangles than this is subdivided.");
    w.add(s.octree.max_depth, "max-depth", "Max depth", {0, kDeepestOctree},
          "No node lies deeper than this; the root has depth 0.");
    w.toggle(s.octree.shake, "shake", "Shake",
             "Removes every subtree that holds no triangle, which changes no answer.");
    w.choice(s.octree.straddle, "straddle", "Straddle", {"overlap", "vertex", "split", "enclose"},
             "Where a triangle goes that crosses cells.");
    w.choice(s.octree.root, "root", "Root", {"cube", "fit"}, "The root is the model's bounding cube, or its own box.");

    w.topic = Topic::bsp;
    w.choice(s.bsp.splitter, "splitter", "Splitter", kSplitterNames, "How each node chooses its plane.");
    w.add(s.bsp.candidates, "candidates", "Candidates", {0, kAnyCount, 200},
          "Planes that least-splits and balanced try at a node; 0 tries all.");
    w.add(s.bsp.seed, "seed", "Seed", {0, kAnySeed, 100}, "Seeds the splitter's random choices.");
    w.add(s.bsp.max_triangles, "bsp-max-triangles", "Max triangles", {0, kAnyCount, 2000},
          "A node with no more than this stays a leaf, and the order is approximate; 0 is no limit.");
    w.add(s.bsp.max_depth, "bsp-max-depth", "Max depth", {0, kAnyCount, 40},
          "No node lies deeper than this, and the order is approximate; 0 is no limit.");
    w.add(s.bsp.root_splitter, "root-splitter", "First plane", {0, kAnyCount},
          "The triangle whose plane the root takes, whatever the splitter.");
}

void add_camera_settings(TableWriter& w, Settings& s) {
    w.topic = Topic::camera;
    w.point(s.camera.eye, "eye", "Where the camera stands; by default it frames the model.");
    w.point(s.camera.target, "target", "What the camera looks at; by default the model's centre.");
    w.point(s.up, "up", "The camera's up direction; by default the up axis.");
    w.choice(s.up_axis, "up-axis", "Up axis", {"y", "z"}, "The model's up axis; by default z for 3DS and STL, else y.");
    w.add(s.fov, "fov", "Field of view", {0.1, 179, 120}, "The camera's vertical field of view, in degrees.");
    w.add(s.near_distance, "near", "Near", {1e-30, 1e30}, "The distance to the near plane; by default fitted.");
    w.add(s.far_distance, "far", "Far", {1e-30, 1e30}, "The distance to the far plane; by default fitted.");
    w.toggle(s.ortho, "ortho", "Orthographic",
             "Projects in parallel, showing as much as perspective does at the target.");
    w.add(s.size, "size", "Size", {1, kLargestPictureSide},
          "The picture's size in pixels; for the viewer, the window's.")
        .form = Form::size;
    w.point(s.frozen.eye, "frozen-eye", "Freezes the camera that culls here, while --eye walks around it.");
    w.point(s.frozen.target, "frozen-target", "What the frozen camera looks at.");
}

void add_picture_settings(TableWriter& w, Settings& s) {
    w.topic = Topic::picture;
    w.choice(s.workspace, "workspace", "Workspace", {"tree", "culling", "draw-order", "impacts", "fleet"},
             "Which of the five pictures is drawn.");
    w.toggle(s.cull, "cull", "Cull", "Skips the nodes that lie outside the camera's frustum.");
    w.choice(s.order, "order", "Order", kOrderNames, "The order of painting; all but the first use no depth test.");
    w.choice(s.cells, "cells", "Cells", {"leaves", "all", "none"},
             "Which cells are drawn; for a BSP, leaves draws the planes' outlines and all fills them.");
    w.add(s.depth_range, "depth-range", "Depths", {0, kAnyCount},
          "The depths whose cells are drawn; by default all of an octree and the top of a BSP.");
    w.choice(s.colour, "colour", "Colour", {"material", "clay", "leaf", "depth", "count", "order", "cost"},
             "What the model's colour shows.");
    w.add(s.opacity, "opacity", "Opacity", {0, 1}, "Below 1, order matters even with a depth buffer.");
    w.toggle(s.back_faces, "back-faces", "Back faces", "Draws the triangles that face away from the camera, tinted.");
    w.toggle(s.wireframe, "wireframe", "Wireframe", "Draws every triangle's edges.");
    w.toggle(s.cut_edges, "cut-edges", "Cut edges", "Draws the edges along which a tree cut triangles.");
    w.choice(s.section, "section", "Section", {"none", "x", "y", "z"},
             "Cuts the picture open across this axis, to look inside.");
    w.add(s.section_at, "section-at", "Position", {0, 1}, "Where the section lies, from 0 to 1 across the model.");
    w.toggle(s.section_flip, "section-flip", "Keep the other side", "Keeps the high side of the section, not the low.");
    w.choice(s.theme, "theme", "Theme", {"dark", "light"}, "Dark for the screen, or light for print and projectors.");
}

void add_inspection_settings(TableWriter& w, Settings& s) {
    w.topic = Topic::tree;
    w.add(s.select, "select", "Selection", {0, 7},
          "The selected node: 0 for the root, then each octant on the way down (in a BSP, 0 front and 1 back).");
    w.toggle(s.isolate, "isolate", "Isolate", "Draws the selected subtree alone.");
    w.add(s.mark_depth, "mark-depth", "Marked depths", {0, kAnyCount}, "Marks the leaves at these depths.");
    w.add(s.mark_count, "mark-count", "Marked counts", {0, kAnyCount}, "Marks the leaves with this many triangles.");
    w.add(s.playback, "playback", "Build", {0, kAnyCount},
          "Shows the build after this many steps: triangles and then the shake, or a BSP's planes.");

    w.topic = Topic::culling;
    w.point(s.observer.eye, "observer-eye", "Where the observer stands who watches the camera from outside.");
    w.point(s.observer.target, "observer-target", "What the observer looks at.");

    w.topic = Topic::draw_order;
    w.choice(s.left_order, "left-order", "Left", kOrderNames, "The order that paints the left picture.");
    w.choice(s.right_order, "right-order", "Right", kOrderNames, "The order that paints the right picture.");
    w.toggle(s.mark_wrong, "mark-wrong", "Mark wrong pixels", "Hatches the pixels that the order gets wrong.");
    w.add(s.painted, "painted", "Painted", {0, kAnyCount}, "Paints only the first so many polygons.");
}

void add_simulation_settings(TableWriter& w, Settings& s) {
    w.topic = Topic::impacts;
    w.point(s.shot.eye, "shot-from", "Where the missile starts.");
    w.point(s.shot.target, "shot-at", "What the missile is aimed at.");
    w.choice(s.stage, "stage", "Stage", {"all", "bounds", "octree", "cells", "triangles"},
             "Which stage of the search is shown.");
    w.add(s.missile, "missile", "Missile, %", {0, 50, 5}, "The missile's radius, in percent of the model's diagonal.");
    w.add(s.blast, "blast", "Blast, %", {0, 100, 15},
          "How far the blast reaches beyond the missile, in percent of the model's diagonal.");
    w.add(s.salvo, "salvo", "Missiles", {1, 1000}, "How many missiles are fired at once.");
    w.add(s.spin, "spin", "Turned", {0, 360}, "Turns the model by this many degrees; its tree is not rebuilt.");

    w.topic = Topic::fleet;
    w.add(s.fleet.ships, "ships", "Ships", {1, 10000}, "How many copies of the model fly.");
    w.add(s.fleet.missiles, "missiles", "Missiles", {0, 10000}, "How many missiles fly among them.");
    w.add(s.fleet.seed, "fleet-seed", "Seed", {0, kAnySeed, 100}, "The same seed gives the same flight.");
    w.add(s.fleet.initial_size, "initial-size", "Initial size", {1, 4096, 512},
          "The edge of the root at the start, in ship radii; it doubles toward whatever leaves it.");
    w.add(s.fleet.min_size, "min-size", "Minimum size", {0.5, 4096, 128},
          "No new cell has a shorter edge than this, in ship radii.");
    w.add(s.fleet.purge_every, "purge-every", "Purge every", {0, kAnyCount, 1200},
          "Removes the excess nodes after every so many steps; 0 never does.");
    w.choice(s.fleet_cells, "fleet-cells", "Cells", {"tight", "loose", "none"},
             "Draws each cell itself, or the loose bounds of twice its size that hold its objects.");
    w.choice(s.cull_tests, "cull-tests", "Cull tests", {"none", "nodes", "objects", "both"},
             "What is tested against the frustum.");
    w.add(s.steps, "steps", "Steps", {0, 1e7}, "How many steps the fleet has flown, 60 to a second.");
}

}  // namespace

std::vector<Setting> setting_table(Settings& settings) {
    TableWriter writer;
    add_tree_settings(writer, settings);
    add_camera_settings(writer, settings);
    add_picture_settings(writer, settings);
    add_inspection_settings(writer, settings);
    add_simulation_settings(writer, settings);
    return std::move(writer.table);
}

std::optional<std::string> contradiction(const Settings& settings) {
    const auto blind = [](const Pose& pose) { return pose.eye && pose.eye == pose.target; };
    if (blind(settings.camera)) return "--eye and --target are the same point";
    if (blind(settings.frozen)) return "--frozen-eye and --frozen-target are the same point";
    if (blind(settings.observer)) return "--observer-eye and --observer-target are the same point";
    if (blind(settings.shot)) return "--shot-from and --shot-at are the same point";
    if (settings.up && glm::length(*settings.up) == 0) return "--up has no direction";
    if (settings.near_distance && settings.far_distance && *settings.near_distance >= *settings.far_distance) {
        return "--near must be less than --far";
    }
    return std::nullopt;
}

std::string_view name_of(Order order) { return kOrderNames[static_cast<std::size_t>(order)]; }
std::string_view name_of(Splitter splitter) { return kSplitterNames[static_cast<std::size_t>(splitter)]; }

}  // namespace cleave
