#include "paint/judge.hpp"

#include <mutex>

#include "cleave/support/stopwatch.hpp"
#include "paint/depth_tolerance.hpp"
#include "paint/raster.hpp"

namespace cleave {

Verdict judge(const DrawList& list, const Camera& camera, const JudgeSettings& judging, Progress* progress) {
    Progress whole(progress, 0, 1);
    const Raster raster(list, camera, judging, whole);
    const DepthTolerance tolerance(camera, judging);
    const std::size_t width = raster.screen().size().x;
    Verdict verdict;
    verdict.pixels.resize(width * raster.screen().size().y, PixelVerdict::empty);
    std::mutex totals;
    raster.each_band([&](int top, int bottom) {
        const std::span<PixelVerdict> band(verdict.pixels.data() + top * width, (bottom - top) * width);
        std::vector<double> nearest(band.size(), kInfinity);
        const Screen screen = raster.screen();
        // A triangle's runs are consecutive, so its margin is computed only once.
        std::size_t last_index = list.triangles.size();
        DepthTolerance::Margin last_margin;
        raster.scan(top, [&](const PixelRun& run) {
            if (run.list_index != last_index) last_margin = tolerance.of(list.surface, list.triangles[run.list_index]);
            last_index = run.list_index;
            const DepthTolerance::Margin margin = last_margin;
            double* const depths = nearest.data() + (run.row - top) * width;
            PixelVerdict* const pixels = band.data() + (run.row - top) * width;
            for (int x = run.first; x < run.end; ++x) {
                const double depth = screen.depth(run.key(x));
                // Painting a nearer surface corrects the front-most one, but an earlier blending error remains.
                const PixelVerdict if_nearest = std::clamp(pixels[x], PixelVerdict::right, PixelVerdict::wrong_blend);
                pixels[x] = depth > depths[x] + margin.at(depth) ? PixelVerdict::wrong_front : if_nearest;
                depths[x] = std::min(depths[x], depth);
            }
        });
        const auto count_from = [&](PixelVerdict least) {
            std::uint32_t count = 0;
            for (const PixelVerdict pixel : band) count += pixel >= least ? 1 : 0;
            return count;
        };
        const glm::uvec3 counts{count_from(PixelVerdict::right), count_from(PixelVerdict::wrong_blend),
                                count_from(PixelVerdict::wrong_front)};
        const std::lock_guard lock(totals);
        verdict.covered += counts.x;
        verdict.wrong_blend += counts.y;
        verdict.wrong_front += counts.z;
    });
    return verdict;
}

OrderScore score_order(const Sorter& sort, std::span<const Camera> cameras, const JudgeSettings& judging,
                       Progress* progress, Verdict* verdict) {
    OrderScore score;
    double covered = 0;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
        const double share = 1 / static_cast<double>(cameras.size());
        const Stopwatch stopwatch;
        const DrawList list = sort(cameras[i]);
        // A renderer needs the index buffer, so building it is part of the time measured.
        score.triangles = index_buffer(list).size();
        if (list.polygons != nullptr) score.polygons = list.polygons->size();
        score.order_ms += stopwatch.milliseconds() * share;

        Progress part(progress, static_cast<float>(static_cast<double>(i) * share),
                      static_cast<float>(static_cast<double>(i + 1) * share));
        Verdict seen = judge(list, cameras[i], judging, &part);
        covered += static_cast<double>(seen.covered);
        score.wrong_front += static_cast<double>(seen.wrong_front);
        score.wrong_blend += static_cast<double>(seen.wrong_blend);
        if (verdict != nullptr) *verdict = std::move(seen);
    }
    score.wrong_front /= std::max(covered, 1.0);
    score.wrong_blend /= std::max(covered, 1.0);
    return score;
}

}  // namespace cleave
