#include "vector/vectorise.hpp"

#include <utility>

#include "frame/gaps.hpp"
#include "frame/palette.hpp"
#include "vector/feature_lines.hpp"
#include "vector/model_edges.hpp"
#include "vector/model_fills.hpp"
#include "vector/sketch_shapes.hpp"

namespace cleave::vectors {
namespace {

// Shares a part of a Progress evenly among some steps.
class Steps {
public:
    Steps(Progress* whole, std::size_t count, float from = 0)
        : whole_(whole), next_(from), share_((1 - from) / static_cast<float>(std::max<std::size_t>(count, 1))) {}

    Progress& next() {
        const float from = std::exchange(next_, next_ + share_);
        return step_.emplace(whole_, from, next_);
    }

private:
    Progress* whole_;
    float next_;
    float share_;
    std::optional<Progress> step_;
};

struct StrokeGroup {
    std::string name;
    std::vector<PenStroke> strokes;
};

std::vector<StrokeGroup> edge_groups(const PaneScene& models, std::uint16_t number, const EdgePen& wireframe,
                                     const EdgePen& cut, Progress& progress) {
    const ModelLayer& layer = models.layers()[number];
    Steps steps(&progress, 2);
    std::vector<StrokeGroup> groups;
    if (layer.wireframe)
        groups.push_back({"wireframe", model_edges(models, number, EdgeKind::wireframe, wireframe, steps.next())});
    if (layer.cut_edges && layer.pieces)
        groups.push_back({"cut-edges", model_edges(models, number, EdgeKind::cut, cut, steps.next())});
    return groups;
}

std::vector<StrokeGroup> sketch_groups(const Pane& pane, const PaneScene& models, const SketchLayer& layer, float scale,
                                       Progress& progress) {
    SortedStrokes strokes = sketch_strokes(pane, models, layer, scale, progress);
    std::vector<StrokeGroup> groups;
    groups.push_back({std::string(layer.name) + "-hidden", std::move(strokes.hidden)});
    groups.push_back({std::string(layer.name), std::move(strokes.visible)});
    return groups;
}

void add_chained(std::vector<VectorGroup>& groups, std::vector<StrokeGroup> loose) {
    for (StrokeGroup& group : loose)
        groups.push_back({.name = std::move(group.name), .strokes = chain_strokes(std::move(group.strokes))});
}

std::string layer_name(const ModelLayer& layer) {
    if (layer.depth == DepthUse::x_ray) return "highlight-hidden";
    return layer.depth == DepthUse::overlay ? "highlight" : "model";
}

// An overlay is measured pixel by pixel, so it stays an image. Most of one is clear, and that part is cut off.
std::optional<VectorImage> cropped(const Image& overlay, glm::ivec2 pane_size) {
    glm::ivec2 low = overlay.size;
    glm::ivec2 end(0);
    for (int y = 0; y < overlay.size.y; ++y) {
        for (int x = 0; x < overlay.size.x; ++x) {
            if (overlay.at(x, y).a == 0) continue;
            low = glm::min(low, {x, y});
            end = glm::max(end, {x + 1, y + 1});
        }
    }
    if (end.x == 0) return std::nullopt;
    Image part = Image::filled(end - low, Colour(0));
    for (int y = 0; y < part.size.y; ++y) {
        for (int x = 0; x < part.size.x; ++x) part.at(x, y) = overlay.at(low.x + x, low.y + y);
    }
    const glm::dvec2 scale = glm::dvec2(pane_size) / glm::dvec2(overlay.size);
    return VectorImage{std::move(part), glm::dvec2(low) * scale, glm::dvec2(end - low) * scale};
}

std::vector<VectorGroup> shaded_groups(const Pane& pane, const Palette& palette, float scale, Progress& progress) {
    // These match the edges that shaders/model.frag draws.
    const EdgePen wireframe{{0, 0, 0, 163}, scale, 0.35F};
    const EdgePen cut{.colour = palette.ink, .width = 2 * scale, .tiny_opacity = 0.4F, .contrasts = true};
    Progress culling(&progress, 0, 0.5F);
    const PaneScene models(pane, false, culling);
    Steps steps(&progress, 2 * (models.layers().size() + pane.sketches.size()), 0.5F);

    std::vector<VectorGroup> groups;
    for (std::size_t i = 0; i < models.layers().size(); ++i) {
        const auto number = static_cast<std::uint16_t>(i);
        groups.emplace_back(model_fills(models, number, steps.next())).name = layer_name(models.layers()[i]);
        add_chained(groups, edge_groups(models, number, wireframe, cut, steps.next()));
    }
    if (pane.overlay) groups.push_back({.name = "overlay", .image = cropped(*pane.overlay, pane.size)});
    for (const SketchLayer& layer : pane.sketches) {
        groups.push_back(
            {.name = std::string(layer.name) + "-fills", .fills = sketch_fills(models, layer, steps.next())});
        add_chained(groups, sketch_groups(pane, models, layer, scale, steps.next()));
    }
    return groups;
}

std::vector<VectorGroup> line_groups(const Pane& pane, const Palette& palette, double crease_angle, float scale,
                                     Progress& progress) {
    const EdgePen wireframe{palette.ink, 0.35F * scale, 1};
    const EdgePen cut{palette.selection, 0.7F * scale, 1};
    Progress tracing(&progress, 0, 0.7F);
    const PaneScene models(pane, true, tracing);
    StrokeGroup lines{"lines"};
    const Projection to_pane(pane, 0);
    for (const ScreenSegment& line : feature_lines(models.scene(), crease_angle, tracing)) {
        if (const auto part = to_pane.clipped(line); part && part->length() > 0)
            lines.strokes.push_back({part->from, part->to, palette.ink, scale});
    }

    // Where lines coincide, the later group keeps the stretch.
    Steps steps(&progress, models.layers().size() + pane.sketches.size(), 0.7F);
    std::vector<StrokeGroup> loose;
    std::vector<StrokeGroup> in_front;
    for (const SketchLayer& layer : pane.sketches) {
        std::vector<StrokeGroup> both = sketch_groups(pane, models, layer, scale, steps.next());
        loose.push_back(std::move(both.front()));
        in_front.push_back(std::move(both.back()));
    }
    std::ranges::move(in_front, std::back_inserter(loose));
    for (std::size_t i = 0; i < models.layers().size(); ++i) {
        std::ranges::move(edge_groups(models, static_cast<std::uint16_t>(i), wireframe, cut, steps.next()),
                          std::back_inserter(loose));
    }
    loose.push_back(std::move(lines));

    std::vector<std::vector<PenStroke>*> sets;
    sets.reserve(loose.size());
    for (StrokeGroup& group : loose) sets.push_back(&group.strokes);
    std::ranges::reverse(sets);
    Progress unmeasured(&progress, 0, 0);
    remove_overlaps(sets, unmeasured);
    std::vector<VectorGroup> groups;
    add_chained(groups, std::move(loose));
    return groups;
}

std::vector<VectorBackdrop> backdrops_of(const Frame& frame) {
    const bool themed = frame.background == Background::theme;
    std::vector<VectorBackdrop> backdrops;
    if (frame.background == Background::white)
        backdrops.push_back({"background", {0, 0}, frame.size, Colour(255), Colour(255)});
    for (const FrameGap& gap : frame_gaps(frame)) {
        const Colour colour = nearest_colour(gap.colour);
        if (themed || !gap.is_matte)
            backdrops.push_back(
                {gap.is_matte ? "matte" : "divider", {gap.left, 0}, {gap.width, frame.size.y}, colour, colour});
    }
    const Palette& palette = palette_of(frame.theme);
    for (const Pane& pane : frame.panes) {
        const glm::ivec2 corner(pane.left, pane.top(frame.size.y));
        if (themed)
            backdrops.push_back({"background", corner, pane.size, palette.background_top, palette.background_bottom});
    }
    return backdrops;
}

VectorPicture draw_panes(const Frame& frame, bool lines, Progress* progress, const auto& groups_of) {
    VectorPicture picture{backdrops_of(frame), {}, lines};
    Steps steps(progress, frame.panes.size());
    for (const Pane& pane : frame.panes) {
        VectorPane& drawn = picture.panes.emplace_back(VectorPane{{pane.left, pane.top(frame.size.y)}, pane.size});
        if (pane.size.x > 0 && pane.size.y > 0) drawn.groups = groups_of(pane, steps.next());
        std::erase_if(drawn.groups, [](const VectorGroup& group) {
            return group.tiles.empty() && group.fills.empty() && !group.image && group.strokes.empty();
        });
    }
    return picture;
}

}  // namespace
}  // namespace cleave::vectors

namespace cleave {

VectorPicture vectorise(const Frame& frame, float pixel_scale, Progress* progress) {
    return vectors::draw_panes(frame, false, progress, [&](const Pane& pane, Progress& step) {
        return vectors::shaded_groups(pane, palette_of(frame.theme), pixel_scale, step);
    });
}

VectorPicture line_drawing(const Frame& frame, double crease_angle, float pixel_scale, Progress* progress) {
    return vectors::draw_panes(frame, true, progress, [&](const Pane& pane, Progress& step) {
        return vectors::line_groups(pane, palette_of(frame.theme), crease_angle, pixel_scale, step);
    });
}

}  // namespace cleave
