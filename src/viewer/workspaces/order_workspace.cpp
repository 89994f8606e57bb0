#include <fmt/format.h>

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/panels/bsp_diagram.hpp"
#include "viewer/panels/order_tables.hpp"
#include "viewer/panels/scrubber.hpp"
#include "viewer/panels/shared_controls.hpp"

namespace cleave {
namespace {

class OrderWorkspace final : public WorkspaceUi {
public:
    explicit OrderWorkspace(App& owner)
        : WorkspaceUi(owner),
          splitters_(owner),
          scrubber_(owner.settings.painted),
          search_(owner.jobs, "Finding the worst view") {}

    void controls() override {
        Settings& settings = app.settings;
        order_control(app, settings.left_order);
        order_control(app, settings.right_order);
        if (ui::button("Find worst view", "Tries about 200 cameras, and flies to where the left order fails most.", 1,
                       !search_.busy())) {
            find_worst();
        }
        app.control(settings.opacity);
        scrubber_.controls(app, app.scene.order.steps());
        if (ui::fold("Show", "Marks, edges and colours.")) {
            app.control(settings.mark_wrong);
            app.control(settings.cut_edges);
            app.control(settings.wireframe);
            app.control(settings.back_faces);
            colour_control(app);
            section_controls(app);
        }

        ui::heading("BSP");
        ImGui::PushID("bsp");
        splitter_controls(app);
        if (!settings.bsp.root_splitter && splits_by_hand()) ui::note("Click a polygon to make its plane the root's.");
        if (ui::fold("Limits and seed", "A limit makes the order approximate.")) {
            bsp_limits(app);
            app.control(settings.bsp.seed);
        }
        ImGui::PopID();

        ui::heading("Octree");
        octree_sliders(app);
        if (ui::fold("Crossing triangles", "Split cuts them at the cells, which improves the order."))
            octree_rules(app);
    }

    ResultsPlace results_place() const override { return folded_ ? ResultsPlace::below_folded : ResultsPlace::below; }

    void results() override {
        const Shared<Tree> bsp = app.bench.bsp(app.settings);
        const std::array<ui::Choice, 3> parts{
            {{"Orders", "All four orders from this camera."},
             {"Splitters", "What each splitter makes of this model."},
             {"BSP diagram", "The tree, and the order that it gives from this eye."}}};
        const int count = bsp && fits_diagram(*bsp) ? 3 : 2;
        const float gap = ui::em() * 2;
        const float width = (ui::room().x + gap) / static_cast<float>(count) - gap;
        const bool all_fit = width > ui::em() * 18;
        tab_ = std::min(tab_, count - 1);
        if (all_fit) folded_ = false;
        if (!all_fit) {
            // In a small window, the pictures may have the tables' room.
            std::vector<ui::Choice> tabs(parts.begin(), parts.begin() + count);
            tabs.push_back({"Hide", "Leaves more room for the pictures."});
            int chosen = folded_ ? count : tab_;
            ui::segments("parts", tabs, chosen);
            folded_ = chosen == count;
            if (folded_) return;
            tab_ = chosen;
        }
        for (int part = 0; part < count; ++part) {
            if (!all_fit && part != tab_) continue;
            if (all_fit && part > 0) ImGui::SameLine(0, gap);
            ImGui::BeginChild(parts[part].label.data(), {all_fit ? width : 0, 0});
            if (part == 0) orders_table(app);
            if (part == 1) splitters_.draw();
            if (part == 2) bsp_diagram(app, bsp);
            ImGui::EndChild();
        }
    }

    std::string status() override {
        return app.bench.bsp(app.settings) ? "BSP: " + tree_status(app, TreeKind::bsp) : "";
    }

    std::string caption(std::size_t pane) override {
        const Order order = pane == 0 ? app.settings.left_order : app.settings.right_order;
        const std::optional<OrderScore> score = app.scene.order.score(app.settings, order);
        if (!score) return {};
        std::string text = fmt::format("{} wrong  ·  {}", percent_text(wrong_share(*score, app.settings)),
                                       count_text(score->triangles, "triangle"));
        if (order != Order::depth_buffer) text += "  ·  " + time_text(score->order_ms);
        const Shared<Tree> bsp = order == Order::bsp ? app.bench.bsp(app.settings) : nullptr;
        if (bsp && !bsp->bsp_stats().exact) text += "\nApproximate: a limit stopped the tree";
        return order == Order::octree ? text + "\nExact between cells only" : text;
    }

    void click(const Pointer& pointer) override {
        if (!pointer.hit || !splits_by_hand()) return;
        app.settings.bsp.root_splitter = pointer.hit->triangle;
        if (app.settings.tree == TreeKind::bsp) app.settings.select.clear();
    }

    void update() override {
        const Shared<WorstView> found = search_.take();
        if (!found || found->model.lock() != app.bench.model()) return;
        if (found->camera) return app.rig.glide(*found->camera);
        app.notices.news(std::string(order_title(found->order)) + " was right from every camera tried");
    }

    void start_playing() override { scrubber_.start(app.scene.order.steps()); }
    bool play(double seconds) override {
        return scrubber_.play(seconds, app.scene.order.steps(), app.scene.order.steps());
    }
    void step(int steps) override { scrubber_.step(steps, app.scene.order.steps()); }

private:
    struct WorstView {
        std::weak_ptr<const Model> model;
        Order order;
        std::optional<Camera> camera;
    };

    // On a large model, a stray click would cost a long rebuild and show nothing.
    bool splits_by_hand() const { return app.model().mesh.triangles.size() <= 2000; }

    void find_worst() {
        const Settings& settings = app.settings;
        const bool blended = settings.opacity < 1;
        Order order = settings.left_order != Order::depth_buffer ? settings.left_order : settings.right_order;
        if (order == Order::depth_buffer && !blended)
            return app.notices.news("A depth buffer is never wrong about opaque surfaces");
        if (order == Order::depth_buffer) order = Order::file;
        const std::optional<OrderSource> source = app.bench.order_source(settings, order);
        if (!source || app.frame.panes.empty()) return;
        search_.start([source = *source, camera = app.rig.camera(), blended,
                       judging = judging_of(app.model(), settings, app.frame.panes[0].size)](Progress& progress) {
            return WorstView{source.model, source.order,
                             find_worst_view(source.subject(), source.order, camera, judging, blended, &progress)};
        });
    }

    SplitterTable splitters_;
    Scrubber scrubber_;
    Errand<WorstView> search_;
    int tab_ = 0;
    bool folded_ = false;
};

}  // namespace

std::unique_ptr<WorkspaceUi> order_workspace(App& app) { return std::make_unique<OrderWorkspace>(app); }

}  // namespace cleave
