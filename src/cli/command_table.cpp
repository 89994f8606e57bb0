#include "cli/command_table.hpp"

#include "cli/commands.hpp"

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

Option output_option(std::string_view help) {
    return {"-o,--output", "FILE", help, store_text<&Request::output>, true};
}

std::vector<CommandEntry> make_command_table() {
    const Option json{"--json", "", "Prints one JSON object.", store_switch<&Request::json>};
    const Option rays{"--rays", "FILE", "Rays, one a line: ox oy oz dx dy dz [max distance].",
                      store_text<&Request::rays>};
    const Option spheres{"--spheres", "FILE", "Spheres, one a line: x y z radius.", store_text<&Request::spheres>};
    const Option radius{"--radius", "R", "Makes each ray a flying sphere of this radius.",
                        [](Request& r, const std::string& text) {
                            r.radius = flag_number(Form::number, {0, 1e30}, text);
                        }};
    const Option transform{"--transform", "MATRIX",
                           "Places the model in the queries' world: 16 numbers, row by row, with commas between.",
                           store_text<&Request::transform>};
    const Option ui_scale{"--ui-scale", "FACTOR", "Enlarges the panels and text, for a projector: from 0.5 to 4.",
                          [](Request& r, const std::string& text) {
                              r.ui_scale = flag_number(Form::number, {0.5, 4}, text);
                          }};
    const Option views{"--views", "N", "Measures from so many cameras around the model, not from one.",
                       [](Request& r, const std::string& text) {
                           r.views = static_cast<std::uint32_t>(flag_number(Form::whole, {1, 10000}, text));
                       }};
    const Option workload{
        "--for", "rays|spheres|culling", "What to generate and time, if there is no query file.",
        [](Request& r, const std::string& text) {
            const Setting choice{.form = Form::choice, .limits = {0, 2}, .choices = {"rays", "spheres", "culling"}};
            r.workload = static_cast<Workload>(static_cast<int>(choice.parse(text)[0]));
        }};

    using enum Topic;
    const std::vector all{general, octree, bsp, camera, picture, tree, culling, draw_order, impacts, fleet};
    return {
        {"",
         "Opens the viewer; with no model, on a bundled example.",
         "cleave example:ring",
         view_command,
         {ui_scale},
         all},
        {"stats",
         "Builds the tree and describes it.",
         "cleave stats example:ship --max-triangles 20",
         stats_command,
         {json, {"--list", "", "Also lists the model's objects, with their numbers.", store_switch<&Request::list>}},
         {general, octree, bsp}},
        {"export",
         "Writes the tree with its geometry, or its cells as lines.",
         "cleave export example:ship --tree bsp -o ship.h",
         export_command,
         {output_option("The tree as .json or as C arrays in a .h; or the cells as lines in an .obj.")},
         {general, octree, bsp}},
        {"cull",
         "Culls from the camera and counts what is left.",
         "cleave cull example:terrain --fov 20 --eye 0,9,0",
         cull_command,
         {json, {"--list", "", "Also lists the visible triangles' ids.", store_switch<&Request::list>}},
         {general, octree, bsp, camera}},
        {"order",
         "Writes the triangles farthest first, or the picture as vector polygons.",
         "cleave order example:ring --order bsp -o ring.svg",
         order_command,
         {output_option("The triangles as .obj, or the picture as .svg. With no --order, in the BSP's."), json},
         {general, octree, bsp, camera, picture}},
        {"render",
         "Draws the viewer's picture, without panels.",
         "cleave render example:ship --colour leaf -o ship.png",
         render_command,
         {output_option("The picture, as .png.")},
         all},
        {"compare",
         "Measures every draw order against the depth buffer.",
         "cleave compare example:ship --views 4",
         compare_command,
         {views, json},
         {general, octree, bsp, camera}},
        {"query",
         "Answers rays or spheres with the octree, as CSV.",
         "cleave query example:ship --rays rays.txt",
         query_command,
         {rays,
          spheres,
          radius,
          transform,
          {"--brute-force", "", "Tests every triangle, with no tree.", store_switch<&Request::brute_force>},
          json},
         {general, octree}},
        {"tune",
         "Tries octree settings and recommends one.",
         "cleave tune example:ship --for spheres",
         tune_command,
         {workload, rays, spheres, radius, transform, json},
         {general, octree}},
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
