// Every setting that affects a result or a picture. all_settings.cpp gives each field its name, range and help.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "cleave/loose/loose_octree.hpp"
#include "trees/cells.hpp"
#include "trees/orders.hpp"

namespace cleave {

enum class Workspace : std::uint8_t { tree, culling, draw_order, impacts, fleet };
enum class Colouring : std::uint8_t { material, clay, object, leaf, depth, count, order, cost };
enum class Vantage : std::uint8_t { outside, cutaway, inside };
enum class SectionAxis : std::uint8_t { none, x, y, z };
enum class Stage : std::uint8_t { all, bounds, tree, cells, triangles };
enum class FleetCells : std::uint8_t { tight, loose, none };

// Sizes are a cell's side, in ship radii. Changing seed or initial_size restarts the simulation.
struct FleetSettings {
    std::uint32_t ships = 80;
    std::uint32_t missiles = 30;
    std::uint32_t seed = 1;
    float initial_size = 32;
    float min_size = 8;
    std::uint32_t purge_every = 120;  // steps; 0 never purges

    bool operator==(const FleetSettings&) const = default;
};

// A camera position and target, in the model file's coordinates. A missing one gets a default that suits the model.
struct Pose {
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;

    bool operator==(const Pose&) const = default;
};

inline constexpr int kLargestPictureSide = 8192;
inline constexpr std::uint32_t kMostFleetSteps = 10'000'000;

struct Settings {
    const TreeType* tree = &default_tree_type();
    TreeSettings trees;
    std::vector<std::uint32_t> leave_out;
    std::optional<std::uint32_t> threads;

    Vantage vantage = Vantage::outside;
    std::optional<double> cut_height;  // along the up axis, in the model file's coordinates
    std::optional<double> eye_height;
    Pose camera;
    std::optional<glm::dvec3> up;
    std::optional<UpAxis> up_axis;
    double fov = 45;
    std::optional<double> near_distance;
    std::optional<double> far_distance;
    bool ortho = false;
    glm::ivec2 size{1280, 720};
    Pose frozen;  // the camera is frozen if this has an eye

    Workspace workspace = Workspace::tree;
    bool cull = true;
    Order order = depth_buffer_order();
    Cells cells = Cells::leaves;
    std::optional<glm::ivec2> depth_range;
    bool all_cells = false;
    Colouring colour = Colouring::material;
    double opacity = 1;
    bool back_faces = true;
    bool wireframe = false;
    bool cut_edges = false;
    SectionAxis section = SectionAxis::none;
    double section_at = 0.5;
    bool section_flip = false;
    Theme theme = Theme::dark;

    NodePath select;
    bool isolate = false;
    std::optional<glm::ivec2> mark_depth;
    std::optional<glm::ivec2> mark_count;
    std::optional<std::uint32_t> cost_scale;
    std::optional<std::uint32_t> playback;

    Pose observer;

    Order left_order = order_of(default_tree_type());
    Order right_order = exact_order();
    bool mark_wrong = true;
    std::optional<std::uint32_t> painted;

    Pose shot;
    Stage stage = Stage::all;
    double missile = 1;
    double blast = 2.5;
    std::uint32_t salvo = 1;
    double spin = 0;
    std::optional<std::uint32_t> ray_step;

    FleetSettings fleet;
    FleetCells fleet_cells = FleetCells::tight;
    CullTests cull_tests = CullTests::both;
    std::uint32_t steps = 0;

    std::optional<std::uint32_t> samples;
    std::optional<std::uint32_t> view_cells;
    std::uint32_t cluster_triangles = 32;
    bool use_sets = true;
    bool cell_map = false;
    bool mark_lost = true;

    TableSettings table;
    double growth = 1;
    bool t_junctions = true;

    std::string caption;
    bool labels = false;
    double label_scale = 1;
    Background background = Background::theme;
    bool diagram = true;
    bool hidden_lines = true;
    bool lines = false;
    double crease_angle = 30;
    std::optional<std::uint32_t> selected_ship;
    std::optional<std::uint32_t> build_step;

    bool operator==(const Settings&) const = default;
};

}  // namespace cleave
