// Compares a draw order with what a depth buffer would show, using a software rasteriser.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/support/progress.hpp"
#include "paint/draw_list.hpp"

namespace cleave {

enum class PixelVerdict : std::uint8_t {
    empty,
    right,
    wrong_blend,  // some surface was painted over a nearer one, but the nearest came last
    wrong_front,  // the last surface painted is not the nearest
};

struct JudgeSettings {
    glm::ivec2 size{1280, 720};
    bool back_faces = true;
    // Geometry behind this plane is clipped away.
    std::optional<Plane> section;
    // Faces within this distance of a plane count as coplanar, so any draw order among them is correct.
    double plane_thickness = 0;

    bool operator==(const JudgeSettings&) const = default;
};

struct Verdict {
    std::vector<PixelVerdict> pixels;  // row by row from the top
    std::size_t covered = 0;
    std::size_t wrong_front = 0;
    std::size_t wrong_blend = 0;  // includes wrong_front
};

// Rasterises the list in order and classifies each pixel. Depths within the DepthTolerance count as equal.
Verdict judge(const DrawList& list, const Camera& camera, const JudgeSettings& judging, Progress* progress = nullptr);

struct OrderScore {
    double wrong_front = 0;  // fractions of the covered pixels, over all the views
    double wrong_blend = 0;
    std::size_t triangles = 0;
    double order_ms = 0;                  // the mean time to produce an index buffer for a viewpoint
    std::optional<std::size_t> polygons;  // if it is an order of polygons
};

// Sorts, times and judges the order from each camera. `verdict`, if given, receives the last camera's verdict.
OrderScore score_order(const Sorter& sort, std::span<const Camera> cameras, const JudgeSettings& judging,
                       Progress* progress = nullptr, Verdict* verdict = nullptr);

}  // namespace cleave
