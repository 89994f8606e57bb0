#include "scene/pictures/order_picture.hpp"

#include <algorithm>

#include "scene/cameras.hpp"
#include "scene/pictures/labels.hpp"
#include "scene/pictures/panes.hpp"
#include "scene/pictures/polygons.hpp"

namespace cleave {
namespace {

constexpr std::string_view kJudging = "Judging the orders";

OrderPicture::Judged judge_order(const OrderSource& source, const Camera& camera, const Judging& judging,
                                 const bool& blended, const Theme& theme, Progress& progress) {
    Verdict verdict;
    OrderPicture::Judged judged{
        score_order(source.subject(), source.order, std::array{camera}, judging, &progress, &verdict),
        Image::filled(judging.size, Colour(0))};
    const Colour wrong = palette_of(theme).wrong;
    const PixelVerdict least = blended ? PixelVerdict::wrong_blend : PixelVerdict::wrong_front;
    for (std::size_t pixel = 0; pixel < verdict.pixels.size(); ++pixel) {
        if (verdict.pixels[pixel] < least) continue;
        // Hatched, so that the wrong surface shows through and colour is not the only cue.
        const std::size_t diagonal = pixel % judging.size.x + pixel / judging.size.x;
        judged.marks.pixels[pixel] = faded(wrong, diagonal % 8 < 4 ? 1 : 0.4F);
    }
    return judged;
}

std::size_t painting_index(Order order) { return std::ranges::find(kPaintingOrders, order) - kPaintingOrders.begin(); }

void mark_step(Pane& pane, ModelLayer layer, Range step, bool named, Colour selection) {
    layer.ranges = {step};
    layer = highlight(std::move(layer), selection, DepthUse::painted);
    layer.opacity = named ? 0.45F : 1;
    if (!named) {
        // One triangle of thousands is easily lost.
        Sketch sketch;
        sketch.dot(centroid(surface_of(layer).corners((*layer.list)[step.first])), selection, 8);
        pane.sketches.push_back({.sketch = share(std::move(sketch)), .hidden_opacity = 1});
    }
    pane.models.push_back(std::move(layer));
}

}  // namespace

OrderPicture::OrderPicture(Workbench& bench)
    : bench_(bench),
      orderers_{Orderer(bench), Orderer(bench)},
      colourers_{Colourer(bench.jobs()), Colourer(bench.jobs())},
      judges_{Judge(bench.jobs(), kJudging, Pace::live, judge_order),
              Judge(bench.jobs(), kJudging, Pace::live, judge_order),
              Judge(bench.jobs(), kJudging, Pace::live, judge_order),
              Judge(bench.jobs(), kJudging, Pace::live, judge_order)},
      selection_(bench.jobs(), "Marking the plane", Pace::awaited, sketch_marks) {}

std::vector<Pane> OrderPicture::panes(const Settings& settings) {
    auto [left, right] = twin_panes(*bench_.model(), settings);
    camera_ = left.camera;
    judging_ = judging_of(*bench_.model(), settings, left.size);
    steps_ = 0;
    paint_side(left, 0, settings, settings.left_order);
    paint_side(right, 1, settings, settings.right_order);
    return {std::move(left), std::move(right)};
}

void OrderPicture::paint_side(Pane& pane, std::size_t side, const Settings& settings, Order order) {
    pane.title = order_title(order);
    const std::optional<OrderSource> source = bench_.order_source(settings, order);
    if (!source) {
        pane.title += ", not built yet";
        return;
    }
    const Palette& palette = palette_of(settings.theme);
    ModelLayer layer = orderers_[side].layer(settings, *source, camera_.viewpoint());
    if (auto legend = colourers_[side].apply(layer, bench_, settings)) pane.legends.push_back(std::move(*legend));

    const Polygons polygons(*source);
    steps_ = std::max(steps_, polygons.step_count(*layer.list));
    const Range step = settings.painted ? polygons.step(*layer.list, *settings.painted) : layer.ranges[0];
    layer.ranges = {{0, step.end()}};
    pane.models.push_back(layer);
    if (polygons.named()) {
        pane.labels = label_polygons(polygons, surface_of(layer), std::span(*layer.list).first(step.end()), pane,
                                     settings.opacity < 1, settings.painted.has_value());
    }
    if (settings.painted && step.count > 0) mark_step(pane, layer, step, polygons.named(), palette.selection);

    if (order == Order::bsp && settings.tree == TreeKind::bsp && !settings.select.empty()) {
        const Marks marks{.selected = source->tree->follow(settings.select), .theme = settings.theme};
        if (const Shared<Sketch> sketch = selection_.latest(source->tree, marks)) pane.sketches.push_back({sketch});
    }
    if (!settings.mark_wrong || settings.painted) return;
    if (const Shared<Judged> verdict = judged(settings, order, true))
        pane.overlay = share_part(verdict, verdict->marks);
    if (side == 0) pane.legends.push_back({.swatches = {{palette.wrong, "hatched: wrong pixels"}}});
}

Shared<OrderPicture::Judged> OrderPicture::judged(const Settings& settings, Order order, bool current) {
    const bool blended = settings.opacity < 1;
    if (order == Order::depth_buffer) {
        if (!blended) return nullptr;
        // It draws in file order, and loses each surface that comes after a nearer one.
        order = Order::file;
    }
    const std::optional<OrderSource> source = bench_.order_source(settings, order);
    if (!source) return nullptr;
    Judge& judge = judges_[painting_index(order)];
    return current ? judge.current(*source, camera_, judging_, blended, settings.theme)
                   : judge.latest(*source, camera_, judging_, blended, settings.theme);
}

std::optional<OrderScore> OrderPicture::score(const Settings& settings, Order order) {
    const Shared<Judged> verdict = judged(settings, order, false);
    if (order != Order::depth_buffer) return verdict ? std::optional(verdict->score) : std::nullopt;
    return OrderScore{.wrong_blend = verdict ? verdict->score.wrong_blend : 0,
                      .triangles = bench_.model()->mesh.triangles.size()};
}

std::optional<OrderScore> OrderPicture::last_score(Order order) const {
    const Shared<Judged> verdict = judges_[painting_index(order)].made();
    return verdict ? std::optional(verdict->score) : std::nullopt;
}

bool OrderPicture::sides_judged(const Settings& settings) {
    return std::ranges::all_of(std::array{settings.left_order, settings.right_order}, [&](Order order) {
        const bool missing = !bench_.order_source(settings, order);
        return order == Order::depth_buffer || missing || judged(settings, order, true);
    });
}

std::string_view order_title(Order order) {
    constexpr std::array kTitles{"Depth buffer", "File order", "Centroid order", "Octree order", "BSP order"};
    return kTitles[static_cast<std::size_t>(order)];
}

}  // namespace cleave
