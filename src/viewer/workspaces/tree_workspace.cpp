#include <fmt/format.h>

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/panels/inspector.hpp"
#include "viewer/panels/scrubber.hpp"
#include "viewer/panels/shared_controls.hpp"
#include "viewer/panels/tune_panel.hpp"
#include "viewer/ui/slider.hpp"

namespace cleave {
namespace {

class TreeWorkspace final : public WorkspaceUi {
public:
    explicit TreeWorkspace(App& owner)
        : WorkspaceUi(owner), inspector_(owner), tuner_(owner), scrubber_(owner.settings.playback) {}

    void controls() override {
        Settings& settings = app.settings;
        tree_choice(app);
        bool painted = settings.order == order_of(settings.tree);
        if (ui::checkbox("Paint in its order, no depth buffer", painted,
                         "Draws far to near by this tree, with the depth test off.")) {
            settings.order = painted ? order_of(settings.tree) : Order::depth_buffer;
        }
        if (settings.order == Order::octree)
            ui::note("An octree's order is exact between cells only.", 1, ui::tones().warning);
        tree_controls(app, settings.tree);

        if (ui::fold("Watch it being built", "Plays the build back, a triangle or a plane at a time; so does Space.")) {
            scrubber_.controls(app, length());
        }

        ui::heading("Show");
        cell_controls();
        colour_control(app);
        if (settings.colour == Colouring::cost) costliest_button();
        section_controls(app);
        if (ui::fold("More to show", "Order, opacity, edges and culling.")) {
            order_control(app, settings.order);
            app.control(settings.opacity);
            app.control(settings.wireframe);
            app.control(settings.cut_edges);
            app.control(settings.back_faces);
            app.control(settings.cull);
        }
        if (ui::fold("Camera", "The lens, and flying.")) {
            camera_controls(app);
            freeze_control(app);
        }
        objects_fold(app);
    }

    void results() override {
        constexpr std::array<ui::Choice, 2> kTabs{{{"Inspect", "The nodes, and what the leaves are like."},
                                                   {"Tune", "Lets cleave find the best octree settings."}}};
        ui::segments("tabs", kTabs, tab_);
        if (tab_ == 0) return inspector_.draw();
        tuner_.draw();
    }

    std::string status() override {
        std::string text = tree_status(app, app.settings.tree);
        if (const Shared<CullTally> tally = app.settings.playback || app.settings.isolate ? nullptr : app.tally()) {
            text += fmt::format("  ·  {} tested, {} drawn", count_text(tally->nodes_tested, "node"),
                                count_text(tally->drawn, "triangle"));
        }
        return text;
    }

    void hover(const Pointer& pointer) override {
        const Shared<Costs>& costs = app.scene.tree.costs();
        const Visits visits = costs && !app.settings.playback ? costs->at(pointer.screen) : Visits{};
        if (visits.nodes > 1 || visits.triangles > 0) {
            ui::readout(count_text(visits.nodes, "node") + " + " + count_text(visits.triangles, "triangle"));
        }
    }

    void click(const Pointer& pointer) override {
        const Shared<Tree> tree = app.bench.tree(app.settings);
        if (!tree || (app.settings.isolate && !pointer.hit)) return;
        app.settings.select =
            pointer.hit ? tree->path_to(tree->node_holding(pointer.hit->triangle, pointer.hit->point)) : NodePath{};
        if (pointer.hit) tab_ = 0;
    }

    void start_playing() override { scrubber_.start(length()); }
    void step(int steps) override { scrubber_.step(steps, length()); }

    bool play(double seconds) override {
        const Shared<Tree> tree = app.bench.tree(app.settings);
        return tree && scrubber_.play(seconds, length(), tree->octree() != nullptr ? tree->triangles(0) : length());
    }

private:
    std::uint32_t length() {
        const Shared<Tree> tree = app.bench.tree(app.settings);
        return tree ? playback_length(*tree) : 0;
    }

    void cell_controls() {
        Settings& settings = app.settings;
        const ui::Choice none{"None", "Draws the model alone."};
        if (settings.tree == TreeKind::octree) {
            ui::row_label("Cells");
            app.control.segments(
                settings.cells,
                {{"Leaves", "Draws the cells that are not subdivided."}, {"All", "Draws every node's cell."}, none});
        } else {
            ui::row_label("Planes");
            app.control.segments(settings.cells, {{"Lines", "Outlines each plane within its cell."},
                                                  {"Filled", "Also shows its front and back."},
                                                  none});
        }
        const Shared<Tree> tree = app.bench.tree(settings);
        const int deepest = tree ? static_cast<int>(tree->depth()) : 0;
        glm::ivec2 depths = tree ? cell_choice(*tree, settings).depths : glm::ivec2(0);
        const Setting& setting = app.control.setting_at(&settings.depth_range);
        ImGui::BeginDisabled(settings.cells == Cells::none);
        if (ui::range_slider(setting.label, depths.x, depths.y, deepest, setting.help)) {
            // At the end of the track it stays there, however deep the octree grows.
            if (depths.y == deepest && settings.tree == TreeKind::octree) depths.y = kDeepestOctree;
            settings.depth_range = depths;
        }
        ImGui::EndDisabled();
    }

    void costliest_button() {
        const Shared<Costs> costs = app.scene.tree.costs();
        if (!ui::button("Find the costliest spot", "Selects the leaf where the dearest ray in this picture works most.",
                        1, costs != nullptr))
            return;
        app.choose_tree(TreeKind::octree);
        app.settings.select = costs->packed->tree->path_to(costs->costliest_node());
        tab_ = 0;
        const Visits visits = costs->packed->queries.nearest_hit(costs->costliest).visits;
        app.notices.news(fmt::format("The costliest ray visits {} and tests {}", count_text(visits.nodes, "node"),
                                     count_text(visits.triangles, "triangle")));
    }

    Inspector inspector_;
    TunePanel tuner_;
    Scrubber scrubber_;
    int tab_ = 0;
};

}  // namespace

std::unique_ptr<WorkspaceUi> tree_workspace(App& app) { return std::make_unique<TreeWorkspace>(app); }

}  // namespace cleave
