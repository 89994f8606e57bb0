#include "settings/examples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cleave/import/from_memory.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "embedded/embedded.hpp"

namespace cleave {
namespace {

constexpr std::string_view kExamplePrefix = "example:";

constexpr std::array<Example, 8> kExamples{{
    {"example:ship", "Ship", "Drag Max triangles and watch the cells close in on the detail.", [](Settings&) {}},
    {"example:ring", "Ring of slats",
     "Each slat covers the next, so no order of whole polygons is right. Cutting mends it.",
     [](Settings& s) {
         s.workspace = Workspace::draw_order;
         s.left_order = centroid_order();
         s.cut_edges = true;
     },
     true},
    {"example:piercing", "Piercing polygons",
     "Each polygon is partly in front of the other. Only a cut along the crossing mends that.",
     [](Settings& s) {
         s.workspace = Workspace::draw_order;
         s.cut_edges = true;
     },
     true},
    {"example:walls", "Three walls", "Click each wall to make it the root splitter: only one choice cuts another wall.",
     [](Settings& s) {
         s.workspace = Workspace::draw_order;
         s.left_order = file_order();
         s.trees.bsp.splitter = Splitter::first;
         s.cut_edges = true;
     },
     true},
    {"example:building", "Building", "Fly down the corridor with W A S D and watch the rooms behind you drop out.",
     [](Settings& s) {
         s.workspace = Workspace::culling;
         s.camera = {glm::dvec3(2, 4.7, 0.3), glm::dvec3(-4, 4.35, -0.85)};
     }},
    {"example:rooms", "Rooms", "The frustum keeps nearly every room, and you see three. Bake, and the others drop out.",
     [](Settings& s) {
         s.workspace = Workspace::culling;
         s.vantage = Vantage::inside;
         s.fov = 68;
         s.back_faces = false;
         s.camera = {glm::dvec3(-2.2, 1.6, -1.2), glm::dvec3(3, 1.4, 1.9)};
     }},
    {"example:terrain", "Terrain",
     "Each colour is one leaf. Untick Shake to see the cells that hold only air and rock.",
     [](Settings& s) {
         s.colour = Colouring::leaf;
         s.trees.octree.max_triangles = 200;
     }},
    {"example:flat", "Flat shapes", "Step through the build: a cell is divided when a second shape enters it.",
     [](Settings& s) {
         s.trees.octree.max_triangles = 3;
         s.ortho = true;
         // A camera that looked straight down would have no heading.
         s.camera = {glm::dvec3(0, 25, 0.01), glm::dvec3(0)};
         s.shot = {glm::dvec3(-9.5, 0.1, -2.275), glm::dvec3(0, 0.1, 2)};
     }},
}};

}  // namespace

std::span<const Example> examples() { return kExamples; }

bool is_example(std::string_view source) { return source.starts_with(kExamplePrefix); }

const Example* find_example(std::string_view source) {
    const auto found = std::ranges::find(kExamples, source, &Example::source);
    return found != kExamples.end() ? &*found : nullptr;
}

Settings starting_settings(std::string_view source) {
    Settings settings;
    if (const Example* example = find_example(source)) example->arrange(settings);
    return settings;
}

Settings viewer_settings(std::string_view source) {
    Settings settings = starting_settings(source);
    if (const Example* example = find_example(source); example != nullptr && example->of_polygons) {
        settings.trees.bsp.max_corners = 0;
        // An octree orders only triangles.
        if (settings.left_order->tree != nullptr) settings.left_order = centroid_order();
    }
    if (settings.camera.eye && settings.workspace == Workspace::culling) settings.vantage = Vantage::inside;
    return settings;
}

void drop_example_camera(Settings& starting, Vantage chosen) {
    if (chosen != starting.vantage) starting.camera = {};
}

LoadedModel load_example(std::string_view source) {
    if (find_example(source) == nullptr) {
        std::string known;
        for (const Example& example : kExamples) known += fmt::format(" {}", example.source);
        throw Error(fmt::format("{}: no such example; there are{}", printable(source), known));
    }
    const std::string file = std::string(source.substr(kExamplePrefix.size())) + ".obj";
    return read_model(file, embedded_file(file).value(),
                      [](std::string_view name) { return std::optional<std::string>(embedded_file(name)); });
}

}  // namespace cleave
