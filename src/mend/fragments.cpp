#include "mend/fragments.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>

#include "paint/depth_tolerance.hpp"
#include "paint/raster.hpp"
#include "paint/views.hpp"

namespace cleave {
namespace {

// Surfaces behind the nearest dozen seldom matter, and a pixel's cost grows with the square of its layers.
constexpr std::size_t kMostLayers = 12;

class ViewSampler {
public:
    ViewSampler(const DrawList& list, const Camera& camera, const JudgeSettings& judging, const Sort& sort,
                Progress& progress)
        : surface_(list.surface),
          raster_(list, camera, judging, progress),
          tolerance_(camera, judging),
          keys_(list.surface.mesh(), camera, sort),
          camera_(camera),
          axes_(camera.right(), camera.above(), camera.ahead()),
          half_at_eye_(camera.half_height_at(0)),
          spread_(camera.half_height_at(1) - half_at_eye_),
          // A triangle's centroid is at most two thirds of the way from one of its points to its farthest corner.
          key_reach_(!sort || sort->key == TableKey::average ? 2.0F / 3 : 1),
          bucket_(sort && keys_.steepness() > 0 ? static_cast<float>(1 / keys_.steepness()) : 0) {}

    const SortKeys& keys() const { return keys_; }

    std::vector<Fragment> fragments(std::uint16_t view) const {
        const glm::ivec2 size = raster_.screen().size();
        std::vector<Fragment> found;
        std::vector<std::vector<Hit>> pixels(static_cast<std::size_t>(size.x) * Raster::kBandRows);
        for (int top = 0; top < size.y; top += Raster::kBandRows) {
            raster_.scan(top, [&](const PixelRun& run) {
                for (int x = run.first; x < run.end; ++x)
                    pixels[(run.row - top) * size.x + x].push_back(
                        {raster_.screen().depth(run.key(x)), run.list_index});
            });
            for (int i = 0; i < size.x * Raster::kBandRows; ++i) {
                if (pixels[i].size() > 1) add_pixel(found, pixels[i], {i % size.x, top + i / size.x}, view);
                pixels[i].clear();
            }
        }
        found.shrink_to_fit();
        return found;
    }

private:
    struct Hit {
        double depth;
        TriangleId triangle;
    };

    glm::vec3 point_at(glm::ivec2 pixel, double depth) const {
        const glm::dvec2 across = (glm::dvec2(pixel) + 0.5) / glm::dvec2(raster_.screen().size()) * 2.0 - 1.0;
        const double half = half_at_eye_ + spread_ * depth;
        return camera_.eye + axes_ * glm::dvec3(across.x * half * camera_.aspect, -across.y * half, depth);
    }

    // How far from a point of a triangle the key of the piece that holds it can lie.
    float reach(const Triangle& t, glm::vec3 point) const {
        const auto squared = [&](glm::vec3 corner) { return glm::dot(corner - point, corner - point); };
        return key_reach_ * std::sqrt(std::max({squared(t[0]), squared(t[1]), squared(t[2])}));
    }

    // Leaves out the surfaces that lie too far back to be painted last, and the whole pixel if they all do.
    void add_pixel(std::vector<Fragment>& found, std::vector<Hit>& hits, glm::ivec2 pixel, std::uint16_t view) const {
        std::ranges::sort(hits, {}, [](const Hit& hit) { return std::tie(hit.depth, hit.triangle); });
        const double nearest = hits[0].depth;
        const float front_reach = reach(surface_.corners(hits[0].triangle), point_at(pixel, nearest)) + bucket_;
        const std::size_t first = found.size();
        std::size_t fronts = 0;
        for (const Hit& hit : hits) {
            const std::size_t layer = found.size() - first;
            if (layer == kMostLayers) break;
            const Triangle corners = surface_.corners(hit.triangle);
            const glm::vec3 point = point_at(pixel, hit.depth);
            const double gap = hit.depth - nearest;
            if (gap > front_reach + reach(corners, point)) continue;
            if (layer == 0 || (layer == fronts && gap <= tolerance_.of(surface_, hit.triangle).at(hit.depth))) ++fronts;
            found.push_back(
                {point, static_cast<float>(keys_.of(corners)), hit.triangle, view, static_cast<std::uint8_t>(layer)});
        }
        if (found.size() - first == fronts) found.resize(first);
        for (Fragment& fragment : std::span(found).subspan(first)) {
            fragment.layers = static_cast<std::uint8_t>(found.size() - first);
            fragment.fronts = static_cast<std::uint8_t>(fronts);
        }
    }

    Surface surface_;
    Raster raster_;
    DepthTolerance tolerance_;
    SortKeys keys_;
    Camera camera_;
    glm::dmat3 axes_;
    double half_at_eye_;
    double spread_;
    float key_reach_;
    float bucket_;  // its depth, or 0 without a table
};

SampledViews sample_at(const DrawList& list, std::span<const Camera> cameras, std::size_t count, double pixels,
                       JudgeSettings judging, const Sort& sort, Progress& progress) {
    const double aspect = cameras[0].aspect;
    judging.size = glm::ceil(glm::sqrt(glm::dvec2(pixels * aspect, pixels / aspect)));
    std::vector<std::vector<Fragment>> by_view(count);
    std::vector<std::optional<SortKeys>> keys(count);
    std::atomic<std::size_t> done{0};
    for_each_view(list.surface.mesh(), count, [&](std::size_t i) {
        const ViewSampler sampler(list, cameras[i * cameras.size() / count], judging, sort, progress);
        by_view[i] = sampler.fragments(static_cast<std::uint16_t>(i));
        keys[i] = sampler.keys();
        progress.report(++done, count);
    });
    SampledViews sampled;
    std::size_t total = 0;
    for (const std::vector<Fragment>& fragments : by_view) total += fragments.size();
    sampled.fragments.reserve(total);
    for (std::size_t i = 0; i < count; ++i) {
        sampled.views.push_back(keys[i].value());
        const std::vector<Fragment> fragments = std::move(by_view[i]);
        sampled.fragments.insert(sampled.fragments.end(), fragments.begin(), fragments.end());
    }
    return sampled;
}

}  // namespace

SampledViews sample_views(const Mesh& mesh, std::span<const Camera> cameras, const JudgeSettings& judging,
                          const Sort& sort, std::size_t wanted, Progress& progress) {
    // Each view transforms every triangle, so a large mesh gets fewer and sharper views.
    constexpr std::size_t kMostTrianglesInAllViews = 50'000'000;
    constexpr std::size_t kLeastViews = 64;
    constexpr std::size_t kMostViews = 2048;
    const std::size_t count =
        std::min(cameras.size(), std::clamp(kMostTrianglesInAllViews / mesh.triangles.size(), kLeastViews, kMostViews));

    // A few small views tell how many fragments a pixel gives.
    constexpr std::size_t kTrialViews = 32;
    constexpr double kTrialPixels = 64 * 36;
    const DrawList list = file_order_list(mesh);
    const std::size_t tried = std::min(count, kTrialViews);
    Progress trial(&progress, 0, 0);
    const std::size_t found = sample_at(list, cameras, tried, kTrialPixels, judging, sort, trial).fragments.size();
    const double per_pixel = static_cast<double>(found + 1) / (static_cast<double>(tried) * kTrialPixels);

    // If hardly any pixel gives a fragment, this bounds the search for them. So does the size of a large screen.
    constexpr double kMostPixelsPerFragment = 16;
    constexpr double kMostPixelsInView = 1920 * 1080;
    const double pixels = static_cast<double>(wanted) * std::min(1 / per_pixel, kMostPixelsPerFragment);
    return sample_at(list, cameras, count, std::min(pixels / static_cast<double>(count), kMostPixelsInView), judging,
                     sort, progress);
}

}  // namespace cleave
