#include "workspaces/draw_order/order_picture.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "camera/cameras.hpp"
#include "camera/vantage.hpp"
#include "report/number_text.hpp"
#include "workspaces/common/node_text.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/draw_order/bsp_story.hpp"
#include "workspaces/draw_order/labels.hpp"
#include "workspaces/draw_order/order_marks.hpp"

namespace cleave {
namespace {

OrderPicture::Judged judge_order(const OrderSource& source, const Camera& camera, const JudgeSettings& judging,
                                 const int& pane_width, const bool& blended, const Theme& theme, Progress& progress) {
    Verdict verdict;
    const OrderScore score = score_order(source, std::array{camera}, judging, &progress, &verdict);
    Hatching hatching = hatch_verdict(verdict, judging.size, pane_width, blended, theme);
    return {score, std::move(hatching.marks), hatching.covered < verdict.covered};
}

// Marks what is wrong among the first `count` triangles of the list, whatever later ones will cover or spoil.
Image judge_step(const OrderSource& source, const Shared<std::vector<TriangleId>>& list, const std::uint32_t& count,
                 const Camera& camera, const JudgeSettings& judging, const int& pane_width, const bool& blended,
                 const Theme& theme, Progress& progress) {
    const DrawList so_far{source.surface(), {list->begin(), list->begin() + count}};
    return hatch_verdict(judge(so_far, camera, judging, &progress), judging.size, pane_width, blended, theme).marks;
}

// The number of polygons that the BSP has painted, if its painting is being stepped.
std::optional<std::uint32_t> painted_by_bsp(const Settings& settings, const Tree& tree) {
    if (!settings.build_step) return settings.painted;
    return *settings.build_step - std::min(*settings.build_step, tree.summary().nodes);
}

bool is_growing(const Settings& settings, const Tree& tree) {
    return settings.build_step && *settings.build_step <= tree.summary().nodes;
}

}  // namespace

Order judged_order(Order order, bool blended) {
    if (order != depth_buffer_order()) return order;
    // A depth buffer draws in file order, and loses each translucent surface that comes after a nearer one.
    return blended ? file_order() : nullptr;
}

OrderPicture::OrderPicture(Workbench& bench)
    : bench_(bench),
      orderers_{Orderer(bench), Orderer(bench)},
      colourers_{Colourer(bench.jobs()), Colourer(bench.jobs())},
      curve_(bench),
      mended_judge_(bench.jobs(), "Scoring the orders", Pace::live, judge_order),
      step_judges_{StepJudge(bench.jobs(), "Marking wrong pixels", Pace::live, judge_step),
                   StepJudge(bench.jobs(), "Marking wrong pixels", Pace::live, judge_step)},
      building_(bench),
      selection_(bench.jobs(), "Marking the plane", Pace::awaited, draw_marks) {
    for (const Order order : painting_orders())
        judges_.try_emplace(order, bench.jobs(), "Scoring the orders", Pace::live, judge_order);
}

std::vector<Pane> OrderPicture::panes(const Settings& settings) {
    auto [left, right] = twin_panes(*bench_.model(), settings);
    // The default view frames the model in a pane, not in the whole picture.
    Settings posed = settings;
    if (!posed.camera.eye) posed.camera = pose_of(*bench_.model(), left.camera);
    camera_ = command_camera(*bench_.model(), posed);
    judging_ = judge_settings(*bench_.model(), settings, settings.size);
    pane_width_ = left.size.x;

    // The viewer always has a BSP for its panels. A command builds one only if the picture shows it.
    constexpr std::size_t kMostTrianglesInDiagram = 1000;
    const bool may_have_diagram =
        settings.labels && settings.diagram && bench_.model()->mesh.triangles.size() <= kMostTrianglesInDiagram;
    const bool wants_bsp = bench_.jobs().in_background() || settings.build_step || may_have_diagram ||
                           settings.left_order == exact_order() || settings.right_order == exact_order();
    const std::optional<OrderSource> bsp = wants_bsp ? bench_.order_source(settings, exact_order()) : std::nullopt;
    update_diagram(settings, bsp);
    if (!settings.build_step) {
        compare_side(left, 0, settings);
        compare_side(right, 1, settings);
        return {std::move(left), std::move(right)};
    }

    steps_ = {};
    right.holds_diagram = diagram_ && settings.diagram;
    if (!right.holds_diagram) left = whole_pane(*bench_.model(), posed);
    if (bsp) {
        build_and_paint(left, settings, *bsp);
    } else {
        left.title = "The BSP is not built yet";
        left.models.push_back(mesh_layer(bench_, settings));
    }
    if (!right.holds_diagram) return {std::move(left)};
    return {std::move(left), std::move(right)};
}

void OrderPicture::compare_side(Pane& pane, std::size_t side, const Settings& settings) {
    const Order order = order_on_side(settings, side);
    pane.title = order->title;
    std::optional<OrderSource> source = bench_.order_source(settings, order);
    if (side == 0 && settings.growth > 1 && is_sort(order)) {
        const std::optional<OrderSource> cut = mended(settings);
        pane.title += cut ? ", mended" : ", not mended yet";
        if (cut) source = cut;
    }
    if (!source) {
        pane.title += ", not built yet";
        steps_[side] = 0;
        return;
    }
    pane.caption = side_caption(settings, side, *source);
    const std::optional<std::uint32_t> steps = paint(pane, side, settings, *source, settings.painted);
    if (!steps) return;
    steps_[side] = *steps;
    mark_selection(pane, settings, *source);
    if (!settings.mark_wrong) return;
    if (settings.painted) {
        hatch(pane, side, settings, *source);
    } else if (const Shared<Judged> verdict = side_judged(settings, side, true)) {
        pane.overlay = share_part(verdict, verdict->marks);
    }
    if (side == 0) pane.legends.push_back(hatching_legend(settings.theme));
}

void OrderPicture::build_and_paint(Pane& pane, const Settings& settings, const OrderSource& source) {
    const Tree& tree = *source.tree;
    // The painting is worked out during the build too, since its steps count toward the total.
    Pane painting = pane;
    const std::uint32_t painted = painted_by_bsp(settings, tree).value_or(0);
    const std::optional<std::uint32_t> steps = paint(painting, 0, settings, source, painted);
    steps_[0] = tree.summary().nodes + steps.value_or(0);
    if (is_growing(settings, tree)) {
        building_.fill(pane, settings, source, *settings.build_step);
    } else if (pane = std::move(painting); steps) {
        pane.title = fmt::format("Painting {} of {}", count_text(std::min(painted, *steps)), count_text(*steps));
        pane.caption = "Each node paints its far side, itself, and then the camera's side.";
        // Only a tree that a limit stopped can be wrong.
        if (settings.mark_wrong && !tree.order_caveat().empty()) {
            pane.caption.append("\n").append(tree.order_caveat());
            hatch(pane, 0, settings, source);
            pane.legends.push_back(hatching_legend(settings.theme));
        }
    }
    mark_selection(pane, settings, source);
}

std::optional<std::uint32_t> OrderPicture::paint(Pane& pane, std::size_t side, const Settings& settings,
                                                 const OrderSource& source, std::optional<std::uint32_t> painted) {
    const std::optional<ModelLayer> ordered = orderers_[side].layer(settings, source, camera_);
    ModelLayer& layer = pane.models.emplace_back(ordered ? *ordered : mesh_layer(bench_, settings));
    if (auto legend = colourers_[side].apply(layer, bench_, settings)) pane.legends.push_back(std::move(*legend));
    if (!ordered) return std::nullopt;

    const Polygons polygons(source);
    const std::span<const TriangleId> list(*layer.list);
    const Range step = painted ? polygons.step(*layer.list, *painted) : layer.ranges[0];
    layer.ranges = {{0, step.end()}};
    const bool marks_step = painted && step.count > 0;
    if (polygons.named()) {
        const auto name_of = [&](TriangleId id) { return polygons.name(polygons.of(id)); };
        pane.labels = label_polygons(name_of, layer.surface(), list.first(step.end()), pane, settings.opacity < 1);
        for (Label& label : pane.labels) label.marked = marks_step && label.text == name_of(list[step.first]);
    }
    if (marks_step) {
        pane.sketches.push_back(
            step_marks(layer.surface(), list.subspan(step.first, step.count), !polygons.named(), settings.theme));
    }
    return polygons.step_count(*layer.list);
}

// Hatches the wrong pixels of what the pane has painted so far.
void OrderPicture::hatch(Pane& pane, std::size_t side, const Settings& settings, const OrderSource& source) {
    const bool blended = settings.opacity < 1;
    if (judged_order(source.order, blended) == nullptr) return;
    const ModelLayer& layer = pane.models[0];
    pane.overlay = step_judges_[side].current(source, layer.list, layer.ranges[0].count, camera_, judging_, pane.size.x,
                                              blended, settings.theme);
}

void OrderPicture::mark_selection(Pane& pane, const Settings& settings, const OrderSource& source) {
    if (source.order != exact_order() || settings.tree != source.order->tree || settings.select.empty()) return;
    const Marks marks{.selected = source.tree->follow(settings.select), .theme = settings.theme};
    if (const Shared<Sketch> sketch = selection_.latest(source.tree, marks))
        pane.sketches.push_back({.sketch = sketch, .name = "marks"});
    pane.caption += "\n" + node_caption(*source.tree, marks.selected, up_axis(*bench_.model(), settings));
}

std::string OrderPicture::side_caption(const Settings& settings, std::size_t side, const OrderSource& source) {
    std::string text = source.polygons() != nullptr ? count_text(source.polygons()->size(), "polygon")
                                                    : count_text(source.surface().size(), "triangle");
    // A figure shows no score, and must come out the same each time, so only the viewer adds these.
    if (const auto score = bench_.jobs().in_background() ? side_score(settings, side) : std::nullopt) {
        if (source.order != depth_buffer_order()) text += ", ordered in " + time_text(score->order_ms);
        if (wider_than_pane(settings, side)) text += "\nPixels are counted in a view twice this wide.";
    }
    if (source.tree && !source.tree->order_caveat().empty()) text.append("\n").append(source.tree->order_caveat());
    return text;
}

void OrderPicture::update_diagram(const Settings& settings, const std::optional<OrderSource>& source) {
    if (!source || source->tree->summary().nodes > kMostNodesInDiagram) return diagram_.reset();
    const Tree& tree = *source->tree;
    const Polygons polygons(*source);
    Diagram diagram;
    if (is_growing(settings, tree)) {
        diagram = growing_diagram(tree, polygons, *settings.build_step);
    } else {
        // A few nodes may hold a whole large model, whose order is needed only to find the polygon being painted.
        const std::optional<std::uint32_t> painted = painted_by_bsp(settings, tree);
        DrawList list = polygons.named() || painted ? (*source)(camera_) : DrawList{source->surface()};
        if (!shows_back_faces(*source->model, settings)) drop_back_faces(list, camera_.viewpoint());
        const Range step = polygons.step(list.triangles, painted.value_or(0));
        diagram = painting_diagram(tree, polygons, camera_.viewpoint(), list.triangles,
                                   step.count > 0 ? std::optional(list.triangles[step.first]) : std::nullopt);
    }
    if (settings.tree == &tree.type() && !settings.select.empty())
        diagram.nodes[tree.follow(settings.select)].selected = true;
    // Frames are compared by pointer, so an equal diagram is kept.
    if (!diagram_ || *diagram_ != diagram) diagram_ = share(std::move(diagram));
}

Shared<OrderPicture::Judged> OrderPicture::judged(const Settings& settings, Order order, bool current) {
    const bool blended = settings.opacity < 1;
    order = judged_order(order, blended);
    if (order == nullptr) return nullptr;
    const std::optional<OrderSource> source = bench_.order_source(settings, order);
    return source ? ask(judges_.at(order), *source, settings, current) : nullptr;
}

Shared<OrderPicture::Judged> OrderPicture::side_judged(const Settings& settings, std::size_t side, bool current) {
    const std::optional<OrderSource> source = side == 0 ? mended(settings) : std::nullopt;
    return source ? ask(mended_judge_, *source, settings, current)
                  : judged(settings, order_on_side(settings, side), current);
}

Shared<OrderPicture::Judged> OrderPicture::ask(Judge& judge, const OrderSource& source, const Settings& settings,
                                               bool current) {
    const bool blended = settings.opacity < 1;
    return current ? judge.current(source, camera_, judging_, pane_width_, blended, settings.theme)
                   : judge.latest(source, camera_, judging_, pane_width_, blended, settings.theme);
}

std::optional<OrderSource> OrderPicture::mended(const Settings& settings) {
    return settings.growth > 1 && is_sort(settings.left_order) ? curve_.source(settings) : std::nullopt;
}

std::optional<OrderScore> OrderPicture::side_score(const Settings& settings, std::size_t side) {
    if (side != 0 || !mended(settings)) return score(settings, order_on_side(settings, side));
    const Shared<Judged> verdict = side_judged(settings, side, false);
    return verdict ? std::optional(verdict->score) : std::nullopt;
}

std::optional<OrderScore> OrderPicture::score(const Settings& settings, Order order) {
    const Shared<Judged> verdict = judged(settings, order, false);
    if (order != depth_buffer_order()) return verdict ? std::optional(verdict->score) : std::nullopt;
    return OrderScore{.wrong_blend = verdict ? verdict->score.wrong_blend : 0,
                      .triangles = bench_.model()->mesh.triangles.size()};
}

bool OrderPicture::wider_than_pane(const Settings& settings, std::size_t side) {
    const Shared<Judged> verdict = side_judged(settings, side, false);
    return verdict && verdict->wider_than_pane;
}

std::optional<OrderScore> OrderPicture::last_score(Order order) const {
    const Shared<Judged> verdict = judges_.at(order).made();
    return verdict ? std::optional(verdict->score) : std::nullopt;
}

bool OrderPicture::sides_judged(const Settings& settings) {
    return std::ranges::all_of(std::array<std::size_t, 2>{0, 1}, [&](std::size_t side) {
        const Order order = order_on_side(settings, side);
        const bool missing = !bench_.order_source(settings, order);
        return order == depth_buffer_order() || missing || side_judged(settings, side, true);
    });
}

}  // namespace cleave
