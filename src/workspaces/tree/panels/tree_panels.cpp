#include <fmt/format.h>

#include <algorithm>

#include "cleave/platform/cores.hpp"

#include "report/number_text.hpp"
#include "ui/slider.hpp"
#include "workspaces/common/panels/look_controls.hpp"
#include "workspaces/common/panels/model_controls.hpp"
#include "workspaces/common/panels/scrubber.hpp"
#include "workspaces/common/panels/tree_controls.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/pictures.hpp"
#include "workspaces/tree/panels/cost_panel.hpp"
#include "workspaces/tree/panels/inspector.hpp"
#include "workspaces/tree/panels/tune_panel.hpp"

namespace cleave {
namespace {

constexpr int kInspectPage = 0;
constexpr int kTunePage = 1;

class TreePanels final : public WorkspacePanels {
public:
    TreePanels(ViewEditor& view, PanelHost& viewer, TreePicture& picture)
        : WorkspacePanels(view, viewer),
          picture_(picture),
          histograms_(view.bench().jobs(), "Counting leaves", Pace::optional, count_leaves),
          inspector_(view),
          tuner_(view, viewer),
          costs_(view),
          scrubber_(view.setting("playback"), view.settings().playback) {}

    Answer answer() override {
        const Shared<Histograms> counted = histograms();
        if (!counted) return {};
        const Tree& tree = *counted->tree;
        return {count_text(tree.summary().nodes, "node"),
                fmt::format(" to depth {}, with at most {} in a leaf.", tree.summary().depth,
                            count_text(tree.nodes()[counted->fullest_leaf].triangles, "triangle"))};
    }

    void controls() override {
        tree_choice(editor);
        tree_controls();

        if (ui::fold("Watch it being built", "Plays the build back, a triangle or a plane at a time; so does Space.")) {
            scrubber_.controls(host, length().steps);
        }

        ui::heading("Show");
        cell_controls();
        editor.control("colour");
        if (editor.settings().colour == Colouring::cost) heat_map_controls();
        section_controls(editor);
        if (ui::fold("More to show", "Order, opacity, edges and culling.")) {
            order_controls();
            editor.control("opacity");
            editor.control("all-cells");
            editor.control("wireframe");
            editor.control("cut-edges");
            back_faces_control(editor);
            editor.control("cull");
        }
        if (camera_fold(editor, host)) freeze_control(editor);
        objects_fold(editor);
    }

    std::span<const Choice> pages() const override {
        static constexpr std::array<Choice, 3> kPages{
            {{.label = "Inspect", .help = "Shows the nodes and the statistics of the leaves."},
             {.label = "Tune", .help = "Races the trees and their settings on this model."},
             {.label = "Cost", .help = "Ranks the objects by their share of what rays cost."}}};
        return kPages;
    }

    void results() override {
        if (page == kInspectPage) return inspector_.draw(histograms());
        if (page == kTunePage) return tuner_.draw();
        costs_.draw();
    }

    std::string status() override {
        std::string text = tree_status(editor.tree());
        const Settings& settings = editor.settings();
        const bool cut_open = !settings.frozen.eye && section_plane(editor.model(), settings);
        if (editor.bench().sets(settings) && !cut_open && !settings.isolate) return text + "  ·  with baked sets";
        if (const Shared<CullCounts> counts =
                editor.settings().playback || editor.settings().isolate ? nullptr : editor.cull_counts()) {
            const std::optional<std::size_t> pieces = pieces_drawn();
            text += fmt::format("  ·  {} tested, {} drawn", count_text(counts->nodes_tested, "node"),
                                pieces ? count_text(*pieces, "piece") : count_text(counts->drawn, "triangle"));
        }
        return text;
    }

    // While the tree is being built, or is not shaken, its cells fill the whole root.
    std::optional<Box> subject() override {
        const Settings& settings = editor.settings();
        const bool shaken = settings.tree->own_settings(settings.trees).octree.shake;
        const Shared<Tree> tree = settings.playback || !shaken ? editor.tree() : nullptr;
        return tree ? std::optional(tree->nodes()[0].box) : std::nullopt;
    }

    void hover(const Pointer& pointer) override {
        const Shared<Costs>& costs = picture_.costs();
        const Visits visits = costs && !editor.settings().playback ? costs->at(pointer.screen) : Visits{};
        if (visits.nodes > 1 || visits.triangles > 0) {
            ui::instant_tooltip(count_text(visits.nodes, "node") + " + " + count_text(visits.triangles, "triangle"));
        }
    }

    void click(const Pointer& pointer) override {
        const Shared<Tree> tree = editor.tree();
        if (!tree || (editor.settings().isolate && !pointer.hit)) return;
        editor.settings().select =
            pointer.hit ? tree->nodes().path_to(tree->node_holding(pointer.hit->triangle, pointer.hit->point))
                        : NodePath{};
        if (pointer.hit) page = kInspectPage;
    }

    void take_results() override { tuner_.cancel_if_stale(); }

    void start_playing() override { scrubber_.start(length().steps); }
    void step(int steps) override { scrubber_.step(steps, length().steps); }
    bool play(double seconds) override {
        return editor.tree() && scrubber_.play(seconds, length().steps, length().slow_from);
    }

private:
    PlaybackLength length() {
        const Shared<Tree> tree = editor.tree();
        return tree ? tree->playback_length() : PlaybackLength{};
    }

    // Returns null until the histograms are ready. They may belong to an earlier tree, but never to another kind of
    // tree.
    Shared<Histograms> histograms() {
        const Shared<Tree> tree = editor.tree();
        const Shared<Histograms> counted = tree ? histograms_.latest(tree) : nullptr;
        return counted && &counted->tree->type() == &tree->type() ? counted : nullptr;
    }

    void order_controls() {
        Settings& settings = editor.settings();
        const Order own = order_of(*settings.tree);
        {
            const ui::OnlyIf only_if({own != nullptr, "This kind of tree gives no draw order."});
            bool painted = settings.order == own;
            if (ui::checkbox("Paint in the tree's order", painted,
                             "Draws far to near by this tree, with no depth buffer.")) {
                settings.order = painted ? own : depth_buffer_order();
            }
        }
        editor.control("order");
        const TreeType* ordering = settings.order->tree;
        if (ordering != nullptr && !ordering->order->exact) {
            ui::note(fmt::format("The {}'s order is not exact.", ordering->noun), 1, ui::tones().warning);
        }
    }

    void tree_controls() {
        const TreeType& type = *editor.settings().tree;
        main_tree_settings(editor, type);
        tree_settings(editor, type, type.controls.secondary);
        tree_actions(editor, type.controls.presets);
        const Shared<Histograms> counted = histograms();
        const bool limited = counted && counted->tree->summary().limited;
        ui::note(counted ? counted->limit_text() : "", 2, limited ? ui::tones().warning : ui::tones().dim);
        if (!more_tree_settings_fold()) return;
        tree_settings(editor, type, type.controls.rare);
        editor.control("budget-mb");
        threads_slider();
    }

    // The slider's right end means all cores.
    void threads_slider() {
        const Setting& setting = editor.setting("threads");
        const double cores = usable_cores();
        double threads = editor.settings().threads.value_or(static_cast<std::uint32_t>(cores));
        if (ui::slider(setting.label, threads, {1, cores, true}, setting.help))
            setting.set(threads < cores ? Value{threads} : Value{});
    }

    void cell_controls() {
        Settings& settings = editor.settings();
        const CellStyle::Traits& style = settings.tree->cells->traits();
        const Setting& cells = editor.setting("cells");
        ui::button_row(cells, style.label, std::array{style.choices[0], style.choices[1], cells.choices.back()});

        const Shared<Tree> tree = editor.tree();
        const int deepest = tree ? static_cast<int>(tree->summary().depth) : 0;
        glm::ivec2 depths = tree ? cell_choice(*tree, settings).depths : glm::ivec2(0);
        const Setting& setting = editor.setting("depth-range");
        const ui::OnlyIf only_if({settings.cells != Cells::none, "No cells are drawn."});
        if (ui::range_slider(setting.label, depths.x, depths.y, deepest, setting.help)) {
            // A knob at the end of the track stays at the end when the tree gets deeper.
            if (depths.y == deepest) depths.y = static_cast<int>(settings.tree->deepest.value_or(deepest));
            settings.depth_range = depths;
        }
    }

    void heat_map_controls() {
        const std::optional<std::uint32_t> scale = editor.settings().cost_scale;
        const Shared<Costs> costs = picture_.costs();
        const Setting& setting = editor.setting("cost-scale");
        double top = scale.value_or(costs ? costs->top : 1);
        bool locked = scale.has_value();
        if (ui::checkbox(
                "Lock the cost scale", locked,
                "Keeps each colour at its cost while the tree and the camera change, so that pictures compare."))
            setting.set(locked ? Value{top} : Value{});
        const Limits& limits = setting.limits;
        if (ui::slider(setting.label, top, {limits.min, limits.slider_max, true, true, limits.max}, setting.help))
            setting.set({top});
    }

    TreePicture& picture_;
    Derived<Histograms, Shared<Tree>> histograms_;
    Inspector inspector_;
    TunePanel tuner_;
    CostPanel costs_;
    Scrubber scrubber_;
};

}  // namespace

std::unique_ptr<WorkspacePanels> tree_panels(ViewEditor& editor, PanelHost& host, Pictures& pictures) {
    return std::make_unique<TreePanels>(editor, host, pictures.tree);
}

}  // namespace cleave
