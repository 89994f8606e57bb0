#include "cleave/paint/judge.hpp"

#include <atomic>
#include <cmath>
#include <mutex>
#include <numbers>

#include "cleave/paint/raster.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/stopwatch.hpp"

namespace cleave {
namespace {

Verdict judge_raster(const Raster& raster, double tolerance) {
    const std::size_t width = raster.screen().size().x;
    Verdict verdict;
    verdict.pixels.resize(width * raster.screen().size().y, PixelVerdict::empty);
    std::mutex totals;
    raster.each_band([&](int top, int bottom) {
        const std::span<PixelVerdict> band(verdict.pixels.data() + top * width, (bottom - top) * width);
        std::vector<double> nearest(band.size(), kInfinity);
        const Screen screen = raster.screen();
        raster.scan(top, [&](const PixelRun& run) {
            double* const depths = nearest.data() + (run.row - top) * width;
            PixelVerdict* const pixels = band.data() + (run.row - top) * width;
            for (int x = run.first; x < run.end; ++x) {
                const double depth = screen.depth(run.key(x));
                // The nearest surface mends the front, but not what was blended before it.
                const PixelVerdict mended = std::clamp(pixels[x], PixelVerdict::right, PixelVerdict::wrong_blend);
                pixels[x] = depth > depths[x] + tolerance ? PixelVerdict::wrong_front : mended;
                depths[x] = std::min(depths[x], depth);
            }
        });
        const auto from = [&](PixelVerdict least) {
            std::uint32_t count = 0;
            for (const PixelVerdict pixel : band) count += pixel >= least ? 1 : 0;
            return count;
        };
        const glm::uvec3 counts{from(PixelVerdict::right), from(PixelVerdict::wrong_blend),
                                from(PixelVerdict::wrong_front)};
        const std::lock_guard lock(totals);
        verdict.covered += counts.x;
        verdict.wrong_blend += counts.y;
        verdict.wrong_front += counts.z;
    });
    return verdict;
}

// Cameras among the mesh, each looking at one of its triangles.
std::vector<Camera> views_inside(const Mesh& mesh, const Camera& like, std::uint32_t count) {
    // The least room on each side of the centre, so that the eye leaves the plane of a flat model.
    constexpr float kLeastReach = 0.1F;
    // Closer views are filled by one fault, and explain nothing.
    constexpr double kLeastDistance = 0.1;
    const Box box = bounds(mesh);
    const glm::vec3 reach = glm::max(box.size() / 2.0F, static_cast<float>(box.diagonal()) * kLeastReach);
    const Surface surface(mesh);
    Random random(count);
    std::vector<Camera> cameras;
    for (std::uint32_t i = 0; i < count && surface.size() > 0; ++i) {
        Camera camera = like;
        camera.eye = box.center() + random.between(-reach, reach);
        camera.target = centroid(surface.corners(random.below(surface.size())));
        if (glm::distance(camera.eye, camera.target) <= box.diagonal() * kLeastDistance) continue;
        camera.fit_depth(box);
        cameras.push_back(camera);
    }
    return cameras;
}

// The same shape of picture, small enough for hundreds of them.
Judging thumbnail_of(Judging judging) {
    constexpr double kThumbnailPixels = 192 * 108;
    const glm::dvec2 size(glm::max(judging.size, 1));
    judging.size = glm::ceil(size * std::min(1.0, std::sqrt(kThumbnailPixels / (size.x * size.y))));
    return judging;
}

}  // namespace

Verdict judge(const DrawList& list, const Camera& camera, const Judging& judging, Progress* progress) {
    return judge_raster(Raster(list, camera, judging, {progress}), depth_tolerance(list.surface.mesh()));
}

OrderScore score_order(const Subject& subject, Order order, std::span<const Camera> cameras, const Judging& judging,
                       Progress* progress, Verdict* verdict) {
    const double tolerance = depth_tolerance(*subject.mesh);
    OrderScore score;
    double covered = 0;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        const double share = 1 / static_cast<double>(cameras.size());
        const Stopwatch stopwatch;
        const DrawList list = draw_list(subject, order, cameras[i].viewpoint());
        score.triangles = index_buffer(list).size();
        score.order_ms += stopwatch.milliseconds() * share;

        const ProgressPart part{progress, static_cast<double>(i) * share, share};
        Verdict seen = judge_raster(Raster(list, cameras[i], judging, part), tolerance);
        covered += static_cast<double>(seen.covered);
        score.wrong_front += static_cast<double>(seen.wrong_front);
        score.wrong_blend += static_cast<double>(seen.wrong_blend);
        if (verdict != nullptr) *verdict = std::move(seen);
    }
    score.wrong_front /= std::max(covered, 1.0);
    score.wrong_blend /= std::max(covered, 1.0);
    return score;
}

// A Fibonacci lattice on the sphere, from the top down.
std::vector<Camera> views_around(const Mesh& mesh, const Camera& like, std::uint32_t count) {
    constexpr double kGoldenAngle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    // Off the middle of its step, so that no view runs level or along an axis, where floors and walls are edge-on.
    constexpr double kOffset = 0.3;
    const Box box = bounds(mesh);
    Camera overhead = like;
    overhead.eye = like.up;
    overhead.target = glm::dvec3(0);
    std::vector<Camera> cameras(count, overhead);
    for (std::uint32_t i = 0; i < count; ++i) {
        const double height = 1 - 2 * (i + kOffset) / count;
        const double angle = (i + kOffset) * kGoldenAngle;
        const glm::dvec3 level = overhead.right() * std::sin(angle) - overhead.above() * std::cos(angle);
        cameras[i].eye = level * std::sqrt(1 - height * height) - overhead.ahead() * height;
        cameras[i].frame(box);
    }
    return cameras;
}

std::optional<Camera> find_worst_view(const Subject& subject, Order order, const Camera& like, const Judging& judging,
                                      bool blended, Progress* progress) {
    constexpr std::uint32_t kViewsAround = 120;
    constexpr std::uint32_t kViewsInside = 80;
    std::vector<Camera> cameras = views_around(*subject.mesh, like, kViewsAround);
    for (const Camera& camera : views_inside(*subject.mesh, like, kViewsInside)) cameras.push_back(camera);

    const Judging thumbnail = thumbnail_of(judging);
    const double tolerance = depth_tolerance(*subject.mesh);
    // Close up, any one fault fills the picture and nothing can be recognised. So for a camera that is outside, a view
    // from inside wins only where those around show next to nothing.
    const Box box = bounds(*subject.mesh);
    const bool inside = glm::clamp(glm::vec3(like.eye), box.min, box.max) == glm::vec3(like.eye);
    const std::size_t outside_weight = inside ? 1 : 100;
    std::vector<std::size_t> wrong(cameras.size());
    std::atomic<std::size_t> done{0};
    const auto try_camera = [&](std::size_t i) {
        const DrawList list = draw_list(subject, order, cameras[i].viewpoint());
        const Verdict verdict = judge_raster(Raster(list, cameras[i], thumbnail, {progress, 0, 0}), tolerance);
        wrong[i] = (blended ? verdict.wrong_blend : verdict.wrong_front) * (i < kViewsAround ? outside_weight : 1);
        ProgressPart{progress}.report(++done, cameras.size());
    };
    // Each view in progress holds a list and the projected vertices. Those of a large mesh are threaded within.
    constexpr std::size_t kTrianglesAtOnce = std::size_t{4} << 20;
    const std::size_t at_once = kTrianglesAtOnce / (subject.mesh->triangles.size() + 1) + 1;
    for (std::size_t first = 0; first < cameras.size(); first += at_once)
        parallel_for(std::min(at_once, cameras.size() - first), [&](std::size_t i) { try_camera(first + i); });

    const auto worst = std::ranges::max_element(wrong);
    if (*worst == 0) return std::nullopt;
    return cameras[worst - wrong.begin()];
}

}  // namespace cleave
