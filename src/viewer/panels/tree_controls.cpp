#include <fmt/format.h>

#include <thread>

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/panels/shared_controls.hpp"
#include "viewer/ui/slider.hpp"

namespace cleave {
namespace {

void shake_control(App& app, const Shared<Census>& census) {
    const ui::Vec end = ui::cursor() + ui::Vec(ui::room().x, ui::em() * 0.08F);
    app.control(app.settings.octree.shake);
    if (!census) return;
    const OctreeStats& stats = census->tree->octree_stats();
    const std::string saving = census->tree->octree()->settings.shake
                                   ? "saved " + count_text(stats.unshaken_nodes - stats.nodes, "node")
                                   : count_text(stats.empty_leaves, "empty cell");
    ui::draw_text(end, ui::shortened(saving, end.x - ImGui::GetItemRectMax().x - ui::em() / 2), ui::tones().dim,
                  {1, 0});
}

// Its 0 means no limit.
void limit_slider(App& app, std::uint32_t& limit) {
    const Setting& setting = app.control.setting_at(&limit);
    double value = limit;
    const ui::Scale scale{0, setting.limits.slider_most, true, setting.limits.slider_most > 100, setting.limits.most};
    if (ui::slider(setting.label, value, scale, setting.help, limit == 0 ? "none" : "")) setting.set({value});
}

void machine_controls(App& app) {
    app.control(app.settings.budget_mb);
    const Setting& setting = app.control.setting_at(&app.settings.threads);
    const double cores = std::max(std::thread::hardware_concurrency(), 1U);
    double threads = app.settings.threads.value_or(static_cast<std::uint32_t>(cores));
    if (ui::slider(setting.label, threads, {1, cores, true}, setting.help))
        setting.set(threads < cores ? Value{threads} : Value{});
}

}  // namespace

void tree_choice(App& app) {
    constexpr std::array<ui::Choice, 2> kTrees{
        {{"Octree", "Cuts space into eight equal cells, again and again."},
         {"BSP", "Cuts space and polygons by planes, for an exact painting order."}}};
    auto chosen = static_cast<int>(app.settings.tree);
    if (ui::segments("tree", kTrees, chosen)) app.choose_tree(static_cast<TreeKind>(chosen));
}

void octree_sliders(App& app) {
    app.control(app.settings.octree.max_triangles);
    app.control(app.settings.octree.max_depth);
}

void octree_rules(App& app) {
    app.control(app.settings.octree.straddle,
                {{"Overlap", "To every cell that it really touches: right, but it repeats references."},
                 {"Vertex (misses!)",
                  "To the cells of its corners: the tutorial rule, which misses the cells that it only crosses."},
                 {"Split", "To each cell as its own clipped piece: no repeats, but more triangles."},
                 {"Enclose", "To the smallest node that holds it whole: no repeats, but large triangles stay high."}});
    app.control(app.settings.octree.root, {{"Cube", "The model's bounding cube."}, {"Fit", "The model's own box."}});
}

void splitter_controls(App& app) {
    BspSettings& bsp = app.settings.bsp;
    app.control(bsp.splitter, {{"Auto", "Searches polygons' planes and others, for few cuts and a shallow tree."},
                               {"First", "Takes the first polygon's plane."},
                               {"Random", "Takes any polygon's plane."},
                               {"Least splits", "Takes the candidate that cuts fewest."},
                               {"Balanced", "Weighs cuts against an uneven tree."}});
    if (bsp.splitter == Splitter::least_splits || bsp.splitter == Splitter::balanced) {
        const Setting& setting = app.control.setting_at(&bsp.candidates);
        double value = bsp.candidates;
        const ui::Scale scale{0, setting.limits.slider_most, true, true, setting.limits.most};
        if (ui::slider(setting.label, value, scale, setting.help, value == 0 ? "all" : "")) setting.set({value});
    }
    if (bsp.root_splitter &&
        ui::button("Let the splitter choose the root", "Forgets the first plane that was chosen by hand.")) {
        bsp.root_splitter.reset();
    }
}

void bsp_limits(App& app) {
    limit_slider(app, app.settings.bsp.max_triangles);
    limit_slider(app, app.settings.bsp.max_depth);
}

void tree_controls(App& app, TreeKind tree) {
    Settings& settings = app.settings;
    const Shared<Census> census = app.census(tree);
    if (tree == TreeKind::octree) {
        octree_sliders(app);
        shake_control(app, census);
    } else {
        splitter_controls(app);
        bsp_limits(app);
    }
    const bool limited = census && census->tree->budget_warning();
    ui::note(census ? census->limit_text() : "", 2, limited ? ui::tones().warning : ui::tones().dim);
    if (tree == TreeKind::octree &&
        ui::button("By depth only", "Sets max triangles to 1, so that max depth alone stops the tree.", 1,
                   settings.octree.max_triangles > 1)) {
        settings.octree.max_triangles = 1;
        // No deeper than it was, or the cells would be dust.
        if (census)
            settings.octree.max_depth = std::min(settings.octree.max_depth, std::clamp(census->tree->depth(), 3U, 5U));
    }
    if (!ui::fold("More tree settings", "The settings that are seldom changed.")) return;
    if (tree == TreeKind::octree) {
        octree_rules(app);
    } else {
        app.control(settings.bsp.seed);
    }
    machine_controls(app);
}

std::string tree_status(App& app, TreeKind kind) {
    const Shared<Tree> tree = kind == TreeKind::octree ? app.bench.octree(app.settings) : app.bench.bsp(app.settings);
    if (!tree) return {};
    const double each =
        static_cast<double>(tree->entries(0).count) / static_cast<double>(tree->mesh().triangles.size());
    return fmt::format("{}  ·  depth {}  ·  {:.2f} {} a triangle  ·  {}  ·  built in {}",
                       count_text(tree->node_count(), "node"), tree->depth(), each,
                       tree->surface().pieces() != nullptr ? "pieces" : "references", bytes_text(tree->bytes()),
                       time_text(tree->build_ms()));
}

}  // namespace cleave
