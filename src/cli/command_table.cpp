#include "cli/command_table.hpp"

#include <set>
#include <sstream>

#include "cleave/text/blanks.hpp"
#include "cli/commands.hpp"
#include "settings/all_settings.hpp"

namespace cleave {
namespace {

double flag_number(Form form, Limits limits, const std::string& text) {
    return Setting{.form = form, .limits = limits}.parse(text)[0];
}

template <std::string Request::*field>
void store_text(Request& request, const std::string& text) {
    if (text.empty()) throw Error("is empty");
    request.*field = text;
}

template <bool Request::*field>
void store_switch(Request& request, const std::string& /*text*/) {
    request.*field = true;
}

void store_trees(Request& request, const std::string& text) {
    const TreeType* named = nullptr;
    SettingTable table;
    const Setting& choice = table.row_choice(named, "trees", "", tree_types(), "");
    std::set<const TreeType*> chosen;
    std::istringstream names(text + ',');
    for (std::string name; text != "all" && std::getline(names, name, ',');) {
        choice.set(choice.parse(trimmed(name)));
        chosen.insert(named);
    }
    request.trees.clear();
    for (const TreeType* type : tree_types()) {
        if (text == "all" || chosen.contains(type)) request.trees.push_back(type);
    }
}

Option output_option(std::string_view help) {
    return {"-o,--output", "FILE", help, store_text<&Request::output>, true};
}

std::vector<CommandEntry> make_command_table() {
    const Option json{"--json", "", "Prints one JSON object.", store_switch<&Request::json>};
    const Option rays{"--rays", "FILE", "Rays, one per line: ox oy oz dx dy dz [max distance].",
                      store_text<&Request::rays>};
    const Option spheres{"--spheres", "FILE", "Spheres, one per line: x y z radius.", store_text<&Request::spheres>};
    const Option radius{"--radius", "R", "Sweeps a sphere of this radius along each ray.",
                        [](Request& r, const std::string& text) {
                            r.radius = flag_number(Form::number, {0, 1e30}, text);
                        }};
    const Option transform{"--transform", "MATRIX",
                           "The model-to-world matrix for the queries: 16 comma-separated numbers, row by row.",
                           store_text<&Request::transform>};
    const Option ui_scale{"--ui-scale", "FACTOR", "Enlarges the panels and text, for a projector: from 0.5 to 4.",
                          [](Request& r, const std::string& text) {
                              r.ui_scale = flag_number(Form::number, {0.5, 4}, text);
                          }};
    const Option tour{"--tour", "", "Starts with the tour, as Help > Tour does.", store_switch<&Request::tour>};
    const Option path{"--path", "FILE", "Cameras to measure from, one per line: the eye's x y z, then the target's.",
                      store_text<&Request::path>};
    const Option views{"--views", "N", "Measures from N generated cameras.", [](Request& r, const std::string& text) {
                           r.views = static_cast<std::uint32_t>(flag_number(Form::integer, {1, 10000}, text));
                       }};
    const Option from{
        "--from", "outside|inside",
        "Puts the generated cameras around the model or on its floors; without --views there are 100. Default: outside, but inside when bake measures a level.",
        [](Request& r, const std::string& text) {
            const Setting choice{.form = Form::choice, .limits = {0, 1}, .choices = {{"outside"}, {"inside"}}};
            r.from = static_cast<ViewsFrom>(static_cast<int>(choice.parse(text)[0]));
        }};
    const Option save_path{"--save-path", "FILE", "Writes the cameras that were used, for --path to read.",
                           store_text<&Request::save_path>};
    const Option sets{"--sets", "FILE", "Culls with the sets that bake wrote, as well as the frustum.",
                      store_text<&Request::sets>};
    const Option workload{"--for", "rays|spheres|culling", "What to generate, if there is no query file.",
                          [](Request& r, const std::string& text) {
                              const Setting choice{.form = Form::choice,
                                                   .limits = {0, 2},
                                                   .choices = {{"rays"}, {"spheres"}, {"culling"}}};
                              r.workload = static_cast<Workload>(static_cast<int>(choice.parse(text)[0]));
                          }};

    const std::vector<Group> all = all_groups();
    std::vector<Group> for_pictures = all;
    std::erase(for_pictures, kBakeGroup);
    const std::vector<Group> trees = groups_with_trees();
    const std::vector<Group> with_camera = groups_with_trees(std::array{kCameraGroup});
    const std::vector<Group> with_picture = groups_with_trees(std::array{kCameraGroup, kPictureGroup, kTableGroup});
    return {
        {"",
         "Opens the viewer; with no model, on a bundled example. Several view files make a lesson.",
         "cleave example:ring",
         view_command,
         {path, sets, ui_scale, tour},
         all},
        {"stats",
         "Builds the tree and describes it.",
         "cleave stats example:ship --max-triangles 20",
         stats_command,
         {json, {"--list", "", "Also lists the model's objects, with their numbers.", store_switch<&Request::list>}},
         trees},
        {"export",
         "Writes the tree with its geometry, or its cells as lines.",
         "cleave export example:ship --tree bsp -o ship.h",
         export_command,
         {output_option("The tree as .json or as C arrays in a .h; or the cells as lines in an .obj."),
          {"--compact", "", "Writes the .h in 16-bit fixed point, with the camera, and reports what rounding costs.",
           store_switch<&Request::compact>},
          {"--attributes", "LIST", "What a compact vertex has: none, or any of uvs,normals,colours; by default, all.",
           store_text<&Request::attributes>},
          path,
          views,
          from,
          json},
         trees},
        {"cull",
         "Culls from one camera or many, and counts what is left.",
         "cleave cull example:terrain --fov 20 --eye 0,9,0",
         cull_command,
         {path,
          views,
          from,
          save_path,
          sets,
          {"--seen", "", "Also counts the drawn triangles that are seen, hidden, and outside the frustum.",
           store_switch<&Request::seen>},
          {"--list", "", "Also lists the ids of the triangles that pass culling.", store_switch<&Request::list>},
          json},
         with_camera},
        {"bake",
         "Finds the triangles that each place can see (a PVS), and measures the pixels that it misses.",
         "cleave bake example:rooms --samples 200000 --views 10 --from inside -o sets.json",
         bake_command,
         {output_option("The sets as .json, which --sets reads, or as C arrays with the geometry in a .h."), path,
          views, from, save_path, json},
         {kBakeGroup, kGeneralGroup, kCameraGroup}},
        {"order",
         "Writes the triangles farthest first, or the picture as vector polygons.",
         "cleave order example:ring --order bsp -o ring.svg",
         order_command,
         {output_option("The triangles as .obj, or the picture as .svg. The order defaults to the BSP's."), json},
         with_picture},
        {"render",
         "Draws the viewer's picture, without panels.",
         "cleave render example:ship --colour leaf -o ship.png",
         render_command,
         {output_option("The picture, as .png or .svg. Frames are numbered: a-000.png, a-001.png and so on."),
          {"--sweep", "SETTING=FROM:TO:COUNT", "Writes COUNT frames, with a numeric setting stepped evenly.",
           [](Request& r, const std::string& text) {
               r.sweep = parse_sweep(text);
               r.makes_frames = true;
           }},
          {path.names, path.value, "Writes a frame for each camera, one per line: the eye's x y z, then the target's.",
           [](Request& r, const std::string& text) {
               store_text<&Request::path>(r, text);
               r.makes_frames = true;
           }},
          sets},
         for_pictures},
        {"compare",
         "Measures every draw order against the depth buffer.",
         "cleave compare example:ship --views 4",
         compare_command,
         {path, views, from, save_path, json},
         groups_with_trees(std::array{kCameraGroup, kTableGroup})},
        {"mend",
         "Cuts triangles so that a depth sort paints fewer pixels wrongly; needs --growth.",
         "cleave mend example:ring --growth 2 --order table --no-back-faces -o mended.obj",
         mend_command,
         {output_option(
              "The mesh, as .obj. It is cut for --order centroid, the default, or table. Add --no-back-faces if your renderer culls them."),
          {path.names, path.value, "Cameras to mend for, one per line; up to a fifth are kept aside to measure from.",
           path.store},
          {views.names, views.value, "Mends for N generated cameras, by default 1,000.", views.store},
          {from.names, from.value, "Puts the generated cameras around the model or on its floors. Default: outside.",
           from.store},
          json},
         {kGeneralGroup, kCameraGroup, kTableGroup, kMendGroup}},
        {"query",
         "Answers rays, spheres or points with the tree, as CSV.",
         "cleave query example:ship --rays rays.txt",
         query_command,
         {rays,
          spheres,
          {"--points", "FILE", "Points, one per line: x y z. Each gets the closest point of the model.",
           store_text<&Request::points>},
          {"--any", "", "Says only whether each ray hits anything, as for a line of sight.",
           store_switch<&Request::any_hit>},
          {"--barycentric", "", "Adds the weights of the triangle's three corners at each point found.",
           store_switch<&Request::barycentric>},
          radius,
          transform,
          {"--brute-force", "", "Tests every triangle, with no tree.", store_switch<&Request::brute_force>},
          json},
         trees},
        {"tune",
         "Races trees and their settings, and recommends one.",
         "cleave tune example:ship --trees octree,bvh --for spheres",
         tune_command,
         {{"--trees", "LIST", "The trees that race, with commas between, or all; by default, that of --tree.",
           store_trees},
          workload,
          rays,
          spheres,
          radius,
          transform,
          path,
          views,
          from,
          save_path,
          json},
         trees},
        {"cost",
         "Ranks the objects by their share of the cost of tracing rays.",
         "cleave cost example:building",
         cost_command,
         {rays,
          transform,
          {"--list", "", "Lists every object, and not only the costliest.", store_switch<&Request::list>},
          json},
         trees},
    };
}

}  // namespace

std::span<const CommandEntry> command_table() {
    static const std::vector<CommandEntry> table = make_command_table();
    return table;
}

std::span<const Option> common_options() {
    static const std::vector<Option> options{
        {"--view", "FILE", "Reads the settings from a view file; flags win over it.", store_text<&Request::view_file>},
        {"--save-view", "FILE", "Writes the model's path and every setting to a view file.",
         store_text<&Request::save_view>}};
    return options;
}

}  // namespace cleave
