// A picture as plain data. What is Shared is uploaded once, and kept for as long as it lives.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/mesh/mesh.hpp"
#include "scene/palette.hpp"
#include "scene/shared.hpp"
#include "scene/sketch.hpp"

namespace cleave {

enum class Paint : std::uint8_t {
    material,
    plain,        // one colour
    by_triangle,  // ModelLayer::triangle_colours
    by_place,     // ModelLayer::place_colours
    by_order,     // viridis along the list
};

enum class DepthUse : std::uint8_t {
    tested,   // the usual depth buffer
    painted,  // whatever comes last wins
    overlay,  // tested, but it hides nothing
    x_ray,    // an overlay that also shows faintly where it is hidden
};

// A colour for every point of a box: go down into the octant that holds the point, for as long as there is one.
struct PlaceColours {
    struct Region {
        std::uint32_t first_child;
        std::uint32_t child_mask;
        Colour colour;
        std::uint32_t padding = 0;  // to a texel
    };
    Box box;
    std::vector<Region> regions;
};

struct ModelLayer {
    Shared<Mesh> mesh;
    Shared<Pieces> pieces;                 // if set, the triangles are these
    Shared<std::vector<TriangleId>> list;  // if null, the triangles in their own order
    std::vector<Range> ranges;             // of the list
    DepthUse depth = DepthUse::tested;

    Paint paint = Paint::material;
    Colour colour{255};
    Shared<std::vector<Image>> textures;
    Shared<std::vector<Colour>> triangle_colours;
    Shared<PlaceColours> place_colours;
    float opacity = 1;
    bool back_faces = true;
    bool wireframe = false;
    bool cut_edges = false;

    glm::dmat4 transform{1};
    Shared<std::vector<glm::mat4>> instances;  // if set, a copy for each, placed before `transform`

    bool operator==(const ModelLayer&) const = default;
};

struct SketchLayer {
    Shared<Sketch> sketch;
    float opacity = 1;
    float hidden_opacity = 0.15F;  // of lines behind the model
    bool fade = false;             // thins out boxes that are far or small, so that dense trees stay readable
    glm::dmat4 transform{1};

    bool operator==(const SketchLayer&) const = default;
};

struct Legend {
    struct Swatch {
        Colour colour;
        std::string meaning;

        bool operator==(const Swatch&) const = default;
    };
    std::string title;
    // A stretch of viridis between two labels; or, if there are any, swatches.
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

// One camera's part of the picture.
struct Pane {
    int left = 0;
    glm::ivec2 size{1};
    Camera camera;
    std::optional<Plane> section;
    std::vector<ModelLayer> models;
    Shared<Image> overlay;  // stretched over the models
    std::vector<SketchLayer> sketches;

    // Text, which the viewer draws.
    std::string title;
    std::vector<Legend> legends;
    std::vector<Label> labels;

    bool operator==(const Pane&) const = default;
};

struct Frame {
    glm::ivec2 size{1};
    Theme theme = Theme::dark;
    std::vector<Pane> panes;

    bool operator==(const Frame&) const = default;
};

}  // namespace cleave
