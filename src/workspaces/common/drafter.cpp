#include "workspaces/common/drafter.hpp"

#include <algorithm>
#include <bit>

#include "frame/screen_scale.hpp"

namespace cleave {
namespace {

// A smaller model takes less time to draw than the panels do.
constexpr std::size_t kLeastSimplified = 10'000;
constexpr float kDraftErrorPixels = 0.75F;

// Returns true if a layer that draws the whole model with other triangles would look the same.
bool can_be_simplified(const ModelLayer& layer) {
    if (layer.paint == Paint::by_order || layer.paint == Paint::by_triangle) return false;
    const bool whole = layer.list_size() == layer.surface().size() && layer.drawn_count() == layer.list_size();
    // The order and the edges of the triangles would be lost, which is the lesser harm only if there are very many.
    const bool shows_triangles =
        layer.depth == DepthUse::painted || layer.shows_edges() || (layer.list && layer.opacity < 1);
    return (whole || layer.culled_to_view) && (!shows_triangles || layer.drawn_count() > kMostDraftTriangles);
}

// Returns the coarsest level that looks right, for each patch in view.
std::vector<Range> coarsest_levels(const Detail& detail, const ScreenScale& scale) {
    std::vector<Range> levels;
    for (const Detail::Patch& patch : detail.patches) {
        if (scale.out_of_view(patch.box)) continue;
        const float most_error = kDraftErrorPixels / scale.pixels_per_unit(patch.box);
        const auto too_coarse = std::ranges::upper_bound(patch.levels, most_error, {}, &Detail::Level::error);
        levels.push_back(std::prev(too_coarse)->triangles);
    }
    return levels;
}

// Without levels of detail this draws the mesh itself, which may still have far fewer triangles than a tree's pieces.
void simplify_layer(ModelLayer& layer, const Shared<Detail>& detail, const ScreenScale& scale) {
    ModelLayer simplified = layer;
    simplified.pieces = detail ? share_part(detail, detail->pieces) : nullptr;
    simplified.list = nullptr;
    simplified.ranges = detail ? coarsest_levels(*detail, scale) : std::vector<Range>{{0, simplified.list_size()}};
    simplified.wireframe = simplified.cut_edges = false;
    if (layer.depth == DepthUse::painted) simplified.depth = DepthUse::tested;
    if (simplified.drawn_count() < layer.drawn_count()) layer = std::move(simplified);
}

// Keeps every triangle that would leave a visible hole, and an even share of the others. The share is picked by id, so
// it stays the same from frame to frame.
void sample_small_triangles(ModelLayer& layer, const ScreenScale& scale) {
    constexpr float kVisibleHolePixels = 5;
    const auto one_in = static_cast<std::uint32_t>(std::bit_ceil(layer.drawn_count() / kMostDraftTriangles + 1));
    const Surface surface = layer.surface();
    std::vector<TriangleId> kept;
    for (const Range range : layer.ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) {
            const TriangleId id = layer.triangle_at(entry);
            if ((id & (one_in - 1)) == 0 || scale.diagonal_pixels(bounds(surface.corners(id))) > kVisibleHolePixels)
                kept.push_back(id);
        }
    }
    layer.ranges = {{0, static_cast<std::uint32_t>(kept.size())}};
    layer.list = share(std::move(kept));
}

}  // namespace

Drafter::Drafter(Workbench& bench)
    : bench_(bench), detail_(bench.jobs(), "Simplifying for motion", Pace::optional, simplify_model) {}

void Drafter::prepare() {
    if (bench_.model()->mesh.triangles.size() >= kLeastSimplified) detail_.latest(bench_.model());
}

Frame Drafter::draft(Frame frame) const {
    const Shared<Model>& model = bench_.model();
    // The workbench drops this when its model changes.
    const Shared<Detail> detail = detail_.made();
    for (Pane& pane : frame.panes) {
        for (ModelLayer& layer : pane.models) {
            if (layer.draft_mesh) {
                layer.mesh = layer.draft_mesh;
                layer.ranges = {{0, layer.list_size()}};
            }
            if (layer.mesh.get() != &model->mesh || layer.instances) continue;
            const ScreenScale scale(pane, model->bounds, layer.transform);
            if (can_be_simplified(layer)) simplify_layer(layer, detail, scale);
            if (layer.drawn_count() > kMostDraftTriangles) sample_small_triangles(layer, scale);
        }
        for (SketchLayer& layer : pane.sketches) {
            if (layer.draft) layer.sketch = layer.draft;
        }
    }
    return frame;
}

}  // namespace cleave
