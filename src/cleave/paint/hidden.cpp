#include "cleave/paint/hidden.hpp"

#include <atomic>
#include <numeric>

#include "cleave/paint/raster.hpp"

namespace cleave {
namespace {

// Twice as fine, as far as memory allows.
Judging supersampled(Judging judging) {
    constexpr double kMostSamples = 32e6;
    const glm::dvec2 size(glm::max(judging.size, 1));
    judging.size = glm::ceil(size * std::min(2.0, std::sqrt(kMostSamples / (size.x * size.y))));
    return judging;
}

// Whether the middle of an outline lies in the picture, and no deeper than what shows at a sample next to it.
bool peeps_between_samples(const Polygon& outline, const Screen& screen, const std::vector<float>& shown_depths,
                           double tolerance) {
    if (outline.size() < 3) return false;
    const glm::dvec3 middle =
        std::accumulate(outline.begin(), outline.end(), glm::dvec3(0)) / static_cast<double>(outline.size());
    const glm::ivec2 size = screen.size();
    if (!(middle.x > -1 && middle.y > -1 && middle.x < size.x && middle.y < size.y)) return false;
    const glm::ivec2 above_left(glm::floor(glm::dvec2(middle)));
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 sample = glm::clamp(above_left + glm::ivec2(i % 2, i / 2), glm::ivec2(0), size - 1);
        if (screen.depth(middle.z) <= shown_depths[sample.y * size.x + sample.x] + tolerance) return true;
    }
    return false;
}

}  // namespace

void drop_hidden(DrawList& list, const Camera& camera, const Judging& judging,
                 const std::function<bool(TriangleId)>& opaque, Progress* progress) {
    if (!judging.back_faces) drop_back_faces(list, camera.viewpoint());
    std::vector<std::uint8_t> covers(list.triangles.size());
    std::ranges::transform(list.triangles, covers.begin(), opaque);

    const Raster raster(list, camera, supersampled(judging), {progress});
    const Screen& screen = raster.screen();
    const int width = screen.size().x;
    std::vector<float> shown_depths(static_cast<std::size_t>(width) * screen.size().y, kInfinity);
    std::vector<std::atomic<bool>> shows(list.triangles.size());
    raster.each_band([&](int top, int bottom) {
        std::vector<std::uint32_t> last_opaque(static_cast<std::size_t>(width) * (bottom - top));
        raster.scan(top, [&](const PixelRun& run) {
            if (covers[run.place] == 0) return;
            for (int x = run.first; x < run.end; ++x) {
                last_opaque[(run.row - top) * width + x] = run.place;
                shown_depths[run.row * width + x] = static_cast<float>(screen.depth(run.key(x)));
            }
        });
        raster.scan(top, [&](const PixelRun& run) {
            const std::uint32_t* const row = last_opaque.data() + (run.row - top) * width;
            if (std::any_of(row + run.first, row + run.end, [&](std::uint32_t last) { return last <= run.place; }))
                shows[run.place].store(true, std::memory_order_relaxed);
        });
    });

    const double tolerance = depth_tolerance(list.surface.mesh());
    std::vector<TriangleId> kept;
    for (std::size_t place = 0; place < list.triangles.size(); ++place) {
        ProgressPart{progress}.stop_if_cancelled();
        const TriangleId id = list.triangles[place];
        if (shows[place] ||
            peeps_between_samples(screen.outline(list.surface.corners(id)), screen, shown_depths, tolerance)) {
            kept.push_back(id);
        }
    }
    list.triangles = std::move(kept);
}

}  // namespace cleave
