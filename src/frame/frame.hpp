// A picture as plain data. The renderer uploads each Shared value once, and keeps it for as long as the value lives.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/support/shared.hpp"
#include "frame/palette.hpp"
#include "frame/sketch.hpp"

namespace cleave {

struct Diagram;

enum class Paint : std::uint8_t {
    material,
    plain,        // one colour
    by_triangle,  // ModelLayer::triangle_colours
    by_cell,      // ModelLayer::cell_colours
    by_order,     // viridis, by position in the draw list
};

enum class DepthUse : std::uint8_t {
    tested,   // the nearest triangle wins
    painted,  // no depth test: the last triangle drawn wins
    overlay,  // tested, but it hides nothing
    x_ray,    // an overlay that also shows faintly where it is hidden
};

// Assigns a colour to every point of a box, as an octree of regions. To look up a point, start at region 0 and descend
// into the octant that contains the point until that octant has no region.
struct CellColours {
    // Floors and walls often lie in a cell's face. This share of the root's size gives them to the higher cell.
    static constexpr double kFaceOffset = 2e-6;

    struct Region {
        std::uint32_t first_child;
        std::uint32_t child_mask;
        Colour colour;
        std::uint32_t padding = 0;  // pads a region to one texel
    };
    Box box;
    std::vector<Region> regions;
};

struct ModelLayer {
    Shared<Mesh> mesh;
    Shared<Pieces> pieces;                 // if set, these are drawn instead of the mesh's triangles
    Shared<std::vector<TriangleId>> list;  // the draw order; if null, the triangles' own order
    std::vector<Range> ranges;             // the parts of the list to draw
    DepthUse depth = DepthUse::tested;

    Paint paint = Paint::material;
    Colour colour{255};
    Shared<std::vector<Image>> textures;
    Shared<std::vector<Colour>> triangle_colours;
    Shared<CellColours> cell_colours;
    float opacity = 1;
    bool back_faces = true;
    bool wireframe = false;
    bool cut_edges = false;

    glm::dmat4 transform{1};
    Shared<std::vector<glm::mat4>> instances;  // if set, one copy per matrix, applied before `transform`
    // The triangles that `ranges` leaves out are all out of view, so a draft may draw a simplified whole in its place.
    bool culled_to_view = false;
    Shared<Mesh> draft_mesh;  // if set, a draft draws all of this instead

    Surface surface() const { return pieces ? Surface(*mesh, *pieces) : Surface(*mesh); }
    std::uint32_t list_size() const { return list ? static_cast<std::uint32_t>(list->size()) : surface().size(); }
    TriangleId triangle_at(std::uint32_t entry) const { return list ? (*list)[entry] : entry; }
    // How many triangles the ranges hold.
    std::size_t drawn_count() const {
        std::size_t count = 0;
        for (const Range range : ranges) count += range.count;
        return count;
    }
    bool writes_depth() const { return depth == DepthUse::tested || depth == DepthUse::painted; }
    bool shows_edges() const { return wireframe || (cut_edges && pieces); }

    bool operator==(const ModelLayer&) const = default;
};

struct SketchLayer {
    Shared<Sketch> sketch;
    float opacity = 1;
    float hidden_opacity = 0.15F;  // of lines behind the model
    bool fade = false;             // thins out boxes that are far or small, so that dense trees stay readable
    glm::dmat4 transform{1};
    Shared<Sketch> draft;             // if set, a smaller sketch that a draft draws in its place
    bool uncut = false;               // the pane's section leaves it whole
    std::string_view name = "cells";  // of its groups in an SVG

    bool operator==(const SketchLayer&) const = default;
};

struct Legend {
    struct Swatch {
        Colour colour;
        std::string meaning;

        bool operator==(const Swatch&) const = default;
    };
    std::string title;
    // A legend is a range of viridis between the labels `low` and `high`, unless it has swatches.
    std::string low;
    std::string high;
    glm::vec2 stretch{0, 1};
    std::vector<Swatch> swatches;

    bool operator==(const Legend&) const = default;
};

struct Label {
    glm::vec3 position;
    std::string text;
    bool marked = false;

    bool operator==(const Label&) const = default;
};

// A viewport: the part of the picture that one camera draws.
struct Pane {
    int left = 0;
    glm::ivec2 size{1};
    Camera camera;
    std::optional<Plane> section;
    std::vector<ModelLayer> models;
    Shared<Image> overlay;  // stretched over the models
    std::vector<SketchLayer> sketches;

    // Text, which is drawn over the picture.
    std::string title;
    std::string caption;
    std::vector<Legend> legends;
    std::vector<Label> labels;

    bool indoors = false;        // the camera is among the cells, so the layers that fade do so sooner
    bool at_top = false;         // if not, a pane that is shorter than its frame is centred vertically
    bool holds_diagram = false;  // it has no models, and the frame's diagram fills it

    // Returns the number of rows above the pane.
    int top(int frame_height) const { return at_top ? 0 : (frame_height - size.y) / 2; }

    bool operator==(const Pane&) const = default;
};

struct Frame {
    glm::ivec2 size{1};
    Theme theme = Theme::dark;
    std::vector<Pane> panes;
    Background background = Background::theme;
    // The diagram of a small BSP, in Draw order. Unless a pane holds it, the viewer shows it in a panel.
    Shared<Diagram> diagram;

    bool operator==(const Frame&) const = default;
};

}  // namespace cleave
