#include "paint/difference.hpp"

#include <atomic>

#include "paint/depth_tolerance.hpp"
#include "paint/raster.hpp"

namespace cleave {
namespace {

// What a pixel shows.
struct ShownSurface {
    double depth = kInfinity;
    std::uint32_t list_index = 0;  // in the draw list
};

std::vector<ShownSurface> shown_in_band(const Raster& raster, int top, int bottom, bool depth_tested) {
    const Screen screen = raster.screen();
    const std::size_t width = screen.size().x;
    std::vector<ShownSurface> band(width * (bottom - top));
    raster.scan(top, [&](const PixelRun& run) {
        ShownSurface* const row = band.data() + (run.row - top) * width;
        for (int x = run.first; x < run.end; ++x) {
            const double depth = screen.depth(run.key(x));
            if (!depth_tested || depth < row[x].depth) row[x] = {depth, run.list_index};
        }
    });
    return band;
}

}  // namespace

PictureDifference picture_difference(const Mesh& mesh, const DrawList& list, bool depth_tested, const Camera& camera,
                                     const JudgeSettings& judging, Progress& progress) {
    const DrawList model = file_order_list(mesh);
    Progress unreported(&progress, 0, 0);
    const Raster true_raster(model, camera, judging, unreported);
    const Raster raster(list, camera, judging, progress);
    const DepthTolerance tolerance(camera, judging);
    std::atomic<std::size_t> covered{0};
    std::atomic<std::size_t> wrong{0};
    raster.each_band([&](int top, int bottom) {
        const std::vector<ShownSurface> truth = shown_in_band(true_raster, top, bottom, true);
        const std::vector<ShownSurface> shown = shown_in_band(raster, top, bottom, depth_tested);
        PictureDifference band;
        std::size_t last_index = model.triangles.size();
        DepthTolerance::Margin margin;
        for (std::size_t i = 0; i < truth.size(); ++i) {
            const auto [depth, list_index] = truth[i];
            if (depth == kInfinity && shown[i].depth == kInfinity) continue;
            ++band.covered;
            if (list_index != last_index) margin = tolerance.of(model.surface, list_index);
            last_index = list_index;
            if (depth == kInfinity || std::abs(shown[i].depth - depth) > margin.at(depth)) ++band.wrong;
        }
        covered += band.covered;
        wrong += band.wrong;
    });
    return {covered, wrong};
}

}  // namespace cleave
