#include "paint/views.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

#include "cleave/mesh/bulk.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/random.hpp"

namespace cleave {
namespace {

// Returns random cameras within the mesh's bulk bounds, each looking at one of its triangles.
std::vector<Camera> views_inside(const Mesh& mesh, const Camera& like, std::uint32_t count) {
    // The eye's range has at least this half-size, in diagonals, so that it leaves the plane of a flat model.
    constexpr float kLeastReach = 0.1F;
    // In a view closer than this many diagonals, one error fills the picture and nothing can be recognised.
    constexpr double kLeastDistance = 0.1;
    const Box whole = bounds(mesh);
    const Box box = bulk_bounds(mesh);
    const glm::vec3 reach = glm::max(box.size() / 2.0F, static_cast<float>(box.diagonal()) * kLeastReach);
    const Surface surface(mesh);
    Random random(count);
    std::vector<Camera> cameras;
    for (std::uint32_t i = 0; i < count && surface.size() > 0; ++i) {
        Camera camera = like;
        camera.eye = box.center() + random.between(-reach, reach);
        camera.target = centroid(surface.corners(random.below(surface.size())));
        if (glm::distance(camera.eye, camera.target) <= box.diagonal() * kLeastDistance) continue;
        camera.fit_depth(whole, box);
        cameras.push_back(camera);
    }
    return cameras;
}

// Lowers the resolution, keeping the aspect ratio, so that hundreds of views can be judged quickly.
JudgeSettings thumbnail_of(JudgeSettings judging) {
    constexpr double kThumbnailPixels = 192 * 108;
    const glm::dvec2 size(glm::max(judging.size, 1));
    judging.size = glm::ceil(size * std::min(1.0, std::sqrt(kThumbnailPixels / (size.x * size.y))));
    return judging;
}

std::vector<std::size_t> wrong_pixels(const Mesh& mesh, const Sorter& sort, std::span<const Camera> cameras,
                                      const JudgeSettings& judging, bool blended, Progress* progress) {
    const JudgeSettings thumbnail = thumbnail_of(judging);
    std::vector<std::size_t> wrong(cameras.size());
    std::atomic<std::size_t> done{0};
    for_each_view(mesh, cameras.size(), [&](std::size_t i) {
        Progress view(progress, 0, 0);
        const Verdict verdict = judge(sort(cameras[i]), cameras[i], thumbnail, &view);
        wrong[i] = blended ? verdict.wrong_blend : verdict.wrong_front;
        if (progress != nullptr) progress->report(++done, cameras.size());
    });
    return wrong;
}

std::optional<Camera> most_wrong(std::span<const Camera> cameras, std::span<const std::size_t> wrong) {
    const auto worst = std::ranges::max_element(wrong);
    return worst != wrong.end() && *worst > 0 ? std::optional(cameras[worst - wrong.begin()]) : std::nullopt;
}

}  // namespace

void for_each_view(const Mesh& mesh, std::size_t count, const std::function<void(std::size_t)>& work) {
    constexpr std::size_t kTrianglesAtOnce = std::size_t{4} << 20;
    const std::size_t at_once = kTrianglesAtOnce / (mesh.triangles.size() + 1) + 1;
    for (std::size_t first = 0; first < count; first += at_once)
        parallel_for(std::min(at_once, count - first), [&](std::size_t i) { work(first + i); });
}

// The directions form a Fibonacci lattice on the sphere, from the top down.
std::vector<Camera> views_around(const Mesh& mesh, const Camera& like, std::uint32_t count, std::uint64_t seed) {
    constexpr double kGoldenAngle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    // The offset is not 0.5, so that no view is horizontal or along an axis, where floors and walls are edge-on.
    constexpr double kOffset = 0.3;
    Random random(seed);
    const double offset = seed == 0 ? kOffset : random.between(0.05F, 0.95F);
    const double turn = seed == 0 ? 0 : random.unit() * 2 * std::numbers::pi;
    const Box box = bounds(mesh);
    Camera overhead = like;
    overhead.eye = like.up;
    overhead.target = glm::dvec3(0);
    std::vector<Camera> cameras(count, overhead);
    for (std::uint32_t i = 0; i < count; ++i) {
        const double height = 1 - 2 * (i + offset) / count;
        const double angle = (i + offset) * kGoldenAngle + turn;
        const glm::dvec3 level = overhead.right() * std::sin(angle) - overhead.above() * std::cos(angle);
        cameras[i].eye = level * std::sqrt(1 - height * height) - overhead.ahead() * height;
        cameras[i].frame(box);
    }
    return cameras;
}

std::optional<Camera> worst_view_among(const Mesh& mesh, const Sorter& sort, std::span<const Camera> cameras,
                                       const JudgeSettings& judging, bool blended, Progress* progress) {
    return most_wrong(cameras, wrong_pixels(mesh, sort, cameras, judging, blended, progress));
}

std::optional<Camera> find_worst_view(const Mesh& mesh, const Sorter& sort, const Camera& like,
                                      const JudgeSettings& judging, bool blended, Progress* progress) {
    constexpr std::uint32_t kViewsAround = 120;
    constexpr std::uint32_t kViewsInside = 80;
    std::vector<Camera> cameras = views_around(mesh, like, kViewsAround);
    for (const Camera& camera : views_inside(mesh, like, kViewsInside)) cameras.push_back(camera);

    // Close up, a single error fills the picture and nothing can be recognised. So if the user's camera is outside the
    // model, an inside view wins only when the outside views show almost no errors.
    const Box box = bounds(mesh);
    const bool inside = glm::clamp(glm::vec3(like.eye), box.min, box.max) == glm::vec3(like.eye);
    const std::size_t outside_weight = inside ? 1 : 100;
    std::vector<std::size_t> wrong = wrong_pixels(mesh, sort, cameras, judging, blended, progress);
    for (std::size_t i = 0; i < kViewsAround; ++i) wrong[i] *= outside_weight;
    if (const std::optional<Camera> worst = most_wrong(cameras, wrong)) return worst;
    // The given camera may be close to detail that is too small for any of the others to see.
    Progress last(progress, 1, 1);
    return worst_view_among(mesh, sort, {&like, 1}, judging, blended, &last);
}

}  // namespace cleave
