#include "scene/pictures/heat_map.hpp"

#include <algorithm>
#include <map>

#include "cleave/support/parallel.hpp"
#include "scene/figures.hpp"
#include "scene/pictures/drawn_space.hpp"

namespace cleave {
namespace {

constexpr int kCoarsePixel = 5;
// A few grazing rays cost far more than the rest, and would leave the whole map dark.
constexpr double kShareOnScale = 0.998;

glm::dvec2 screen_of_pixel(std::size_t pixel, glm::ivec2 size) {
    const glm::dvec2 at = (glm::dvec2(pixel % size.x, pixel / size.x) + 0.5) / glm::dvec2(size);
    return {at.x * 2 - 1, 1 - at.y * 2};
}

Costs trace_costs(const Shared<PackedTree>& packed, const Camera& camera, const glm::ivec2& size,
                  const std::vector<Plane>& bounds, Progress& progress) {
    Costs costs{packed, camera, Image::filled(size, Colour(0))};
    const std::size_t pixels = costs.image.pixels.size();
    costs.visits.resize(pixels);
    std::vector<std::uint8_t> hits(pixels);
    const auto ray_of = [&](std::size_t pixel) {
        return clipped(camera.ray_through(screen_of_pixel(pixel, size)), bounds);
    };
    std::atomic<std::size_t> done = 0;
    parallel_chunks(pixels, 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t pixel = begin; pixel < end; ++pixel) {
            const RayResult result = packed->queries.nearest_hit(ray_of(pixel));
            costs.visits[pixel] = result.visits;
            hits[pixel] = result.hit ? 1 : 0;
        }
        progress.report(static_cast<float>(done += end - begin) / static_cast<float>(pixels));
    });

    std::vector<std::uint32_t> sorted;
    for (const Visits visits : costs.visits) {
        if (visits.triangles > 0) sorted.push_back(cost_of(visits));
    }
    if (sorted.empty()) return costs;
    const auto top = sorted.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(sorted.size()) * kShareOnScale);
    std::ranges::nth_element(sorted, top);
    costs.top = *top;

    costs.costliest = ray_of(std::ranges::max_element(costs.visits, {}, cost_of) - costs.visits.begin());
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        const Visits visits = costs.visits[pixel];

        const float opacity = hits[pixel] != 0 ? 0.86F : visits.triangles > 0 ? 0.6F : visits.nodes > 1 ? 0.25F : 0;
        const float amount = static_cast<float>(cost_of(visits)) / static_cast<float>(costs.top);
        costs.image.pixels[pixel] = faded(viridis(amount), opacity);
    }
    return costs;
}

}  // namespace

Visits Costs::at(glm::dvec2 screen) const {
    const glm::ivec2 pixel(glm::dvec2(screen.x + 1, 1 - screen.y) / 2.0 * glm::dvec2(image.size));
    const glm::ivec2 inside = glm::clamp(pixel, glm::ivec2(0), image.size - 1);
    return visits[static_cast<std::size_t>(inside.y) * image.size.x + inside.x];
}

NodeId Costs::costliest_node() const {
    struct TestCounter final : QueryObserver {
        std::map<NodeId, std::size_t> tests{{0, 0}};
        NodeId current = 0;

        void entered(NodeId node) override { current = node; }
        void tested(TriangleId /*triangle*/) override { ++tests[current]; }
    } counter;
    packed->queries.nearest_hit(costliest, &counter);
    return std::ranges::max_element(counter.tests, {}, [](const auto& entry) { return entry.second; })->first;
}

HeatMap::HeatMap(Jobs& jobs)
    : coarse_(jobs, "Tracing rays", Pace::live, trace_costs),
      fine_(jobs, "Tracing rays", Pace::optional, trace_costs) {}

void HeatMap::apply(Pane& pane, Workbench& bench, const Settings& settings, const std::vector<Plane>& bounds) {
    shown_ = nullptr;
    const Shared<PackedTree> packed = settings.colour == Colouring::cost ? bench.packed(settings) : nullptr;
    if (!packed) return;
    const glm::ivec2 coarse_size = pane.size / kCoarsePixel + 1;
    if (!bench.jobs().in_background() || coarse_.current(packed, pane.camera, coarse_size, bounds)) {
        shown_ = fine_.current(packed, pane.camera, pane.size, bounds);
    }
    if (!shown_) shown_ = coarse_.latest(packed, pane.camera, coarse_size, bounds);
    if (!shown_) return;
    // A map that lags must not slide over the model beneath it.
    pane.camera = shown_->camera;
    pane.overlay = share_part(shown_, shown_->image);
    pane.legends.push_back({"octree nodes + triangles a ray", "0", count_text(shown_->top) + "+"});
}

}  // namespace cleave
