#include "scene/pictures/heat_map.hpp"

#include <algorithm>

#include "cleave/support/parallel.hpp"
#include "scene/figures.hpp"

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
                  const std::optional<Plane>& section, Progress& progress) {
    Costs costs{camera, Image::filled(size, Colour(0))};
    const std::size_t pixels = costs.image.pixels.size();
    costs.visits.resize(pixels);
    std::vector<std::uint8_t> hits(pixels);
    std::atomic<std::size_t> done = 0;
    parallel_chunks(pixels, 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t pixel = begin; pixel < end; ++pixel) {
            const Ray ray = sectioned(camera.ray_through(screen_of_pixel(pixel, size)), section);
            const RayResult result = packed->queries.nearest_hit(ray);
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

    std::uint32_t most = 0;
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        const Visits visits = costs.visits[pixel];
        if (hits[pixel] != 0 && cost_of(visits) > most) {
            most = cost_of(visits);
            costs.costliest = screen_of_pixel(pixel, size);
        }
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

HeatMap::HeatMap(Jobs& jobs)
    : coarse_(jobs, "Tracing rays", Pace::live, trace_costs),
      fine_(jobs, "Tracing rays", Pace::optional, trace_costs) {}

void HeatMap::apply(Pane& pane, Workbench& bench, const Settings& settings) {
    shown_ = nullptr;
    const Shared<PackedTree> packed = settings.colour == Colouring::cost ? bench.packed(settings) : nullptr;
    if (!packed) return;
    const glm::ivec2 coarse_size = pane.size / kCoarsePixel + 1;
    if (!bench.jobs().in_background() || coarse_.current(packed, pane.camera, coarse_size, pane.section)) {
        shown_ = fine_.current(packed, pane.camera, pane.size, pane.section);
    }
    if (!shown_) shown_ = coarse_.latest(packed, pane.camera, coarse_size, pane.section);
    if (!shown_) return;
    // A map that lags must not slide over the model beneath it.
    pane.camera = shown_->camera;
    pane.overlay = share_part(shown_, shown_->image);
    pane.legends.push_back({"octree nodes + triangles a ray", "0", count_text(shown_->top) + "+"});
}

Ray sectioned(Ray ray, const std::optional<Plane>& section) {
    if (!section) return ray;
    const float height = section->distance(ray.origin);
    const float rise = glm::dot(section->normal, ray.direction);
    if (height >= 0) {
        if (rise < 0) ray.max_distance = std::min(ray.max_distance, height / -rise);
        return ray;
    }
    if (rise <= 0 || -height / rise > ray.max_distance) return {ray.origin, ray.direction, 0};
    return {ray.at(-height / rise), ray.direction, ray.max_distance + height / rise};
}

}  // namespace cleave
