#include "workspaces/tree/heat_map.hpp"

#include <algorithm>

#include "camera/vantage.hpp"
#include "cleave/support/parallel.hpp"
#include "level/probe.hpp"
#include "workspaces/common/drawn_space.hpp"

namespace cleave {
namespace {

constexpr int kCoarsePixel = 5;
// The colour scale ends at this quantile, because a few very costly grazing rays would leave the rest of the map dark.
constexpr double kScaleQuantile = 0.998;

glm::dvec2 screen_of_pixel(std::size_t pixel, glm::ivec2 size) {
    const glm::dvec2 at = (glm::dvec2(pixel % size.x, pixel / size.x) + 0.5) / glm::dvec2(size);
    return {at.x * 2 - 1, 1 - at.y * 2};
}

// Returns nothing if no ray tests a triangle.
std::optional<std::uint32_t> fitted_top(std::span<const Visits> rays) {
    std::vector<std::uint32_t> sorted;
    for (const Visits visits : rays) {
        if (visits.triangles > 0) sorted.push_back(cost_of(visits));
    }
    if (sorted.empty()) return std::nullopt;
    const auto top = sorted.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(sorted.size()) * kScaleQuantile);
    std::ranges::nth_element(sorted, top);
    return *top;
}

// A locked scale is shown whole, so that the legends of two pictures match. Otherwise it starts at the cheapest ray.
Legend cost_legend(const Costs& costs, bool locked) {
    const std::string title = "Nodes and triangles tested per ray";
    Legend legend = ColourScale{costs.top}.legend(locked ? title + ", locked" : title,
                                                  {locked ? 0 : std::min(costs.shown.min, costs.top), costs.top});
    if (costs.shown.max > costs.top) legend.high += "+";
    return legend;
}

Costs trace_costs(const Shared<PreparedTree>& prepared, const Camera& camera, const glm::ivec2& size,
                  const std::vector<Plane>& bounds, const bool& back_faces,
                  const std::optional<std::uint32_t>& locked_top, Progress& progress) {
    Costs costs{camera, Image::filled(size, Colour(0))};
    const std::size_t pixels = costs.image.pixels.size();
    costs.visits.resize(pixels);
    std::vector<std::uint8_t> hits(pixels);
    const auto ray_of = [&](std::size_t pixel) {
        const Ray ray = clipped(camera.ray_through(screen_of_pixel(pixel, size)), bounds);
        return back_faces ? ray : past_back_faces(*prepared, ray);
    };
    std::atomic<std::size_t> done = 0;
    parallel_chunks(pixels, 4096, [&](std::size_t begin, std::size_t end) {
        for (std::size_t pixel = begin; pixel < end; ++pixel) {
            const RayResult result = prepared->queries->nearest_hit(ray_of(pixel), nullptr);
            costs.visits[pixel] = result.visits;
            hits[pixel] = result.hit ? 1 : 0;
        }
        progress.report(done += end - begin, pixels);
    });

    const std::optional<std::uint32_t> fitted = fitted_top(costs.visits);
    costs.top = locked_top.value_or(fitted.value_or(1));
    if (!fitted) return costs;

    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        const Visits visits = costs.visits[pixel];

        const float opacity = hits[pixel] != 0 ? 0.86F : visits.triangles > 0 ? 0.6F : visits.nodes > 1 ? 0.25F : 0;
        const float amount = static_cast<float>(cost_of(visits)) / static_cast<float>(costs.top);
        costs.image.pixels[pixel] = faded(viridis(amount), opacity);
        if (opacity > 0) costs.shown.include(cost_of(visits));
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

void HeatMap::apply(Pane& pane, Workbench& bench, const Settings& settings, const std::vector<Plane>& bounds) {
    shown_ = nullptr;
    const Shared<PreparedTree> prepared = settings.colour == Colouring::cost ? bench.prepared(settings) : nullptr;
    if (!prepared) return;
    const bool back_faces = !vantage_drops_back_faces(*bench.model(), settings);
    const glm::ivec2 coarse_size = pane.size / kCoarsePixel + 1;
    if (!bench.jobs().in_background() ||
        coarse_.current(prepared, pane.camera, coarse_size, bounds, back_faces, settings.cost_scale)) {
        shown_ = fine_.current(prepared, pane.camera, pane.size, bounds, back_faces, settings.cost_scale);
    }
    if (!shown_) shown_ = coarse_.latest(prepared, pane.camera, coarse_size, bounds, back_faces, settings.cost_scale);
    if (!shown_) return;
    // The map may be from an earlier frame. The pane takes the map's camera, so that the map stays aligned with the
    // model.
    pane.camera = shown_->camera;
    pane.overlay = share_part(shown_, shown_->image);
    if (!shown_->shown.empty()) pane.legends.push_back(cost_legend(*shown_, settings.cost_scale.has_value()));
}

}  // namespace cleave
