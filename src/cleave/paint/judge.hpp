// Measuring an order against the depth buffer, on the processor.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cleave/geometry/camera.hpp"
#include "cleave/paint/draw_list.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

enum class PixelVerdict : std::uint8_t {
    empty,
    right,
    wrong_blend,  // some surface was painted over a nearer one, but the nearest came last
    wrong_front,  // the last surface painted is not the nearest
};

struct Judging {
    glm::ivec2 size{1280, 720};
    bool back_faces = true;
    // What lies behind this plane is not painted.
    std::optional<Plane> section;

    bool operator==(const Judging&) const = default;
};

struct Verdict {
    std::vector<PixelVerdict> pixels;  // row by row from the top
    std::size_t covered = 0;
    std::size_t wrong_front = 0;
    std::size_t wrong_blend = 0;  // includes wrong_front
};

// Paints the list in order. Depths within 2e-4 of the mesh's diagonal count as equal.
Verdict judge(const DrawList& list, const Camera& camera, const Judging& judging, Progress* progress = nullptr);

struct OrderScore {
    double wrong_front = 0;  // shares of the covered pixels of all the views
    double wrong_blend = 0;
    std::size_t triangles = 0;
    double order_ms = 0;  // from the eye to an index buffer; the mean over the views
};

// Orders, times and judges from each camera. `verdict`, if given, receives the last camera's.
OrderScore score_order(const Subject& subject, Order order, std::span<const Camera> cameras, const Judging& judging,
                       Progress* progress = nullptr, Verdict* verdict = nullptr);

// Cameras like `like` (lens, aspect, up) that frame the mesh from directions spread evenly around it.
std::vector<Camera> views_around(const Mesh& mesh, const Camera& like, std::uint32_t count);

// Of about 200 cameras around and inside the mesh, the one whose picture has most wrong pixels, by preference from
// outside if `like` is; nothing if none has any. With `blended`, wrong_blend counts rather than wrong_front.
std::optional<Camera> find_worst_view(const Subject& subject, Order order, const Camera& like, const Judging& judging,
                                      bool blended, Progress* progress = nullptr);

}  // namespace cleave
