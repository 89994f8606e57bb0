// All that shapes a result or a picture. setting_table.cpp gives each field its name, range and meaning.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "cleave/paint/draw_list.hpp"
#include "fleet/fleet.hpp"

namespace cleave {

enum class TreeKind : std::uint8_t { octree, bsp };
enum class Workspace : std::uint8_t { tree, culling, draw_order, impacts, fleet };
enum class Cells : std::uint8_t { leaves, all, none };
enum class Colouring : std::uint8_t { material, clay, leaf, depth, count, order, cost };
enum class SectionAxis : std::uint8_t { none, x, y, z };
enum class Theme : std::uint8_t { dark, light };
enum class Stage : std::uint8_t { all, bounds, octree, cells, triangles };
enum class FleetCells : std::uint8_t { tight, loose, none };

// 0 for the root, then the number of each child on the way down. Unlike a NodeId, it outlives a rebuild.
using NodePath = std::vector<std::uint32_t>;

// In the model file's coordinates. What is missing is chosen to suit the model.
struct Pose {
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;

    bool operator==(const Pose&) const = default;
};

struct Settings {
    TreeKind tree = TreeKind::octree;
    OctreeSettings octree;  // read through octree_settings(), which adds the budget
    BspSettings bsp;        // likewise
    std::uint32_t budget_mb = kDefaultBudgetBytes >> 20;
    std::vector<std::uint32_t> leave_out;
    std::optional<std::uint32_t> threads;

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
    Order order = Order::depth_buffer;
    Cells cells = Cells::leaves;
    std::optional<glm::ivec2> depth_range;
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
    std::optional<std::uint32_t> playback;

    Pose observer;

    Order left_order = Order::octree;
    Order right_order = Order::bsp;
    bool mark_wrong = true;
    std::optional<std::uint32_t> painted;

    Pose shot;
    Stage stage = Stage::all;
    double missile = 1;
    double blast = 2.5;
    std::uint32_t salvo = 1;
    double spin = 0;

    FleetSettings fleet;
    FleetCells fleet_cells = FleetCells::tight;
    CullTests cull_tests = CullTests::both;
    std::uint32_t steps = 0;

    bool operator==(const Settings&) const = default;
};

template <class TreeSettings>
TreeSettings with_budget(TreeSettings tree, const Settings& settings) {
    tree.budget_bytes = std::size_t{settings.budget_mb} << 20;
    return tree;
}

inline OctreeSettings octree_settings(const Settings& settings) { return with_budget(settings.octree, settings); }
inline BspSettings bsp_settings(const Settings& settings) { return with_budget(settings.bsp, settings); }

inline Order order_of(TreeKind tree) { return tree == TreeKind::octree ? Order::octree : Order::bsp; }

}  // namespace cleave
