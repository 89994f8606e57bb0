#include "frame/screen_scale.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <unordered_set>

#include "cleave/geometry/frustum.hpp"
#include "cleave/support/hash_point.hpp"

namespace cleave {
namespace {

// Names the cube that holds the point, in a grid whose side is `side` rounded up to a power of two.
std::uint64_t grid_cube(glm::vec3 point, float side) {
    int exponent = 0;
    std::frexp(side, &exponent);
    const glm::vec3 cube = glm::floor(glm::ldexp(point, glm::ivec3(-exponent)));
    return hash_point(cube, static_cast<std::uint64_t>(exponent));
}

// Returns nothing if more than kMostBoxes would be kept.
std::optional<std::vector<Stroke>> sampled_boxes(const std::vector<Stroke>& boxes, const ScreenScale& scale,
                                                 float least_pixels) {
    std::vector<Stroke> kept;
    std::unordered_set<std::uint64_t> sampled_cubes;
    for (const Stroke& stroke : boxes) {
        const Box box{stroke.from, stroke.to};
        if (scale.diagonal_pixels(box) < least_pixels &&
            !sampled_cubes.insert(grid_cube(box.center(), least_pixels / 2 / scale.pixels_per_unit(box))).second)
            continue;
        if (kept.size() == kMostBoxes) return std::nullopt;
        kept.push_back(stroke);
    }
    return kept;
}

}  // namespace

ScreenScale::ScreenScale(const Pane& pane, const Box& bounds, const glm::dmat4& placement)
    : pixels_per_unit_(static_cast<float>(pane.size.y / (2 * pane.camera.half_height_at(1)))), indoors_(pane.indoors) {
    // A model counts as seen whole from this many diagonals away, while its diagonal spans at most this many panes.
    constexpr double kLeastDistance = 0.65;
    constexpr double kMostHeights = 3;
    const Camera& camera = pane.camera;
    // In perspective, a scale changes sizes and distances alike, and so cancels out.
    if (camera.orthographic) pixels_per_unit_ *= static_cast<float>(glm::length(placement[0]));
    const glm::dvec3 eye(glm::inverse(placement) * glm::dvec4(camera.eye, 1));
    const double distance = glm::distance(eye, glm::dvec3(bounds.center()));
    const double at_centre = camera.orthographic ? pixels_per_unit_ : pixels_per_unit_ / distance;
    if ((camera.orthographic || distance > bounds.diagonal() * kLeastDistance) &&
        bounds.diagonal() * at_centre < pane.size.y * kMostHeights) {
        pixels_per_unit_ = static_cast<float>(std::exp2(std::round(std::log2(at_centre) * 2) / 2));
        return;
    }
    if (!camera.orthographic) eye_ = eye;
    frustum_ = frustum_of(camera.view_projection() * placement).planes;
}

float ScreenScale::pixels_per_unit(const Box& box) const {
    if (!eye_) return pixels_per_unit_;
    const auto distance = static_cast<float>(glm::length(glm::dvec3(*eye_ - glm::clamp(*eye_, box.min, box.max))));
    return distance > 0 ? pixels_per_unit_ / distance : kInfinity;
}

float ScreenScale::diagonal_pixels(const Box& box) const {
    const auto diagonal = static_cast<float>(box.diagonal());
    return diagonal > 0 ? diagonal * pixels_per_unit(box) : 0;
}

bool ScreenScale::out_of_view(const Box& box) const {
    // The far plane is not tested, since lines are drawn beyond it.
    PlaneMask planes = kAllPlanes >> 1;
    return frustum_ && classify({*frustum_}, box, planes) == Containment::outside;
}

bool thin_boxes(std::vector<Stroke>& boxes, const ScreenScale& scale) {
    if (boxes.size() <= kFewBoxes) return false;
    std::erase_if(boxes, [&](const Stroke& box) { return scale.out_of_view({box.from, box.to}); });
    const std::size_t in_view = boxes.size();
    // Doubling the size this often makes any box too small, except those around the eye.
    constexpr int kMostDoublings = 16;
    std::optional<std::vector<Stroke>> kept;
    for (int i = 0; !kept && i < kMostDoublings; ++i)
        kept = sampled_boxes(boxes, scale, std::ldexp(scale.least_readable_pixels(), i));
    if (kept) boxes = std::move(*kept);
    boxes.resize(std::min(boxes.size(), kMostBoxes));
    return boxes.size() < in_view;
}

}  // namespace cleave
