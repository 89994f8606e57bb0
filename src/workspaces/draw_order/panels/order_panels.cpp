#include <fmt/format.h>

#include "paint/views.hpp"
#include "report/number_text.hpp"
#include "workspaces/common/panels/look_controls.hpp"
#include "workspaces/common/panels/scrubber.hpp"
#include "workspaces/common/panels/tree_controls.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/draw_order/panels/bsp_panel.hpp"
#include "workspaces/draw_order/panels/mend_panel.hpp"
#include "workspaces/draw_order/panels/orders_table.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

constexpr std::string_view kNotComparing = "The picture shows the BSP alone until you choose Compare orders.";

class OrderPanels final : public WorkspacePanels {
public:
    OrderPanels(ViewEditor& view, PanelHost& viewer, OrderPicture& picture)
        : WorkspacePanels(view, viewer),
          picture_(picture),
          bsp_(view),
          scrubber_(view.setting("painted"), view.settings().painted),
          build_scrubber_(view.setting("build-step"), view.settings().build_step, Scrubber::PastEnd::stays),
          search_(view.bench().jobs(), "Finding the worst view") {}

    Answer answer() override {
        const Settings& settings = editor.settings();
        if (settings.build_step) return bsp_.answer();
        const std::optional<OrderScore> left = picture_.side_score(settings, 0);
        const std::optional<OrderScore> right = picture_.side_score(settings, 1);
        if (!left) return {};
        std::string rest = fmt::format(" with {}", settings.left_order->title);
        if (picture_.mended(settings)) rest += ", mended";
        if (right)
            rest += fmt::format(", and {} with {}", percent_text(wrong_share(*right, settings)),
                                settings.right_order->title);
        return {percent_text(wrong_share(*left, settings)) + " of pixels are wrong", rest + "."};
    }

    void controls() override {
        mode_control();
        {
            const ui::OnlyIf comparing({!editor.settings().build_step, kNotComparing});
            editor.control("left-order");
            editor.control("right-order");
            if (editor.settings().left_order == table_order() || editor.settings().right_order == table_order()) {
                editor.control("table-size");
                editor.control("table-key");
            }
            for (const TreeType* type : tree_types()) {
                if (type->order) tree_settings(editor, *type, type->order->settings);
            }
            if (ui::button("Find worst view",
                           "Flies to where the left order fails most. It tries the path from Culling if there is one, "
                           "and otherwise 200 cameras, which stand on the floors when a level's rooms are shown.",
                           1, can_find_worst())) {
                find_worst();
            }
        }
        editor.control("opacity");
        scrubber().controls(host, picture_.steps());
        mend_fold(editor, picture_.curve());
        if (ui::fold("Show", "Marks, edges and colours.")) {
            editor.control("mark-wrong");
            editor.control("cut-edges");
            editor.control("wireframe");
            back_faces_control(editor);
            plain_colour_control(editor);
            section_controls(editor);
        }
        camera_fold(editor, host);

        // The tree with the exact order comes first, since the other orders are compared with it.
        const TreeType* exact = exact_order()->tree;
        tree_section(*exact);
        for (const TreeType* type : tree_types()) {
            if (type->order && type != exact) tree_section(*type);
        }
    }

    ResultsPlace results_place() const override { return ResultsPlace::below; }

    std::span<const Choice> pages() const override {
        static constexpr std::array<Choice, 3> kPages{
            {{.label = "Orders", .help = "Compares all draw orders from this camera."},
             {.label = "Splitters", .help = "Compares the BSP's splitters on this model."},
             {.label = "Diagram", .help = "Shows the BSP's nodes and their draw order for this camera."}}};
        return kPages;
    }

    void results() override {
        if (page == 0) {
            const ui::OnlyIf comparing({!editor.settings().build_step, kNotComparing});
            orders_table(editor.settings(), picture_);
        }
        if (page == 1) bsp_.splitter_table();
        if (page == 2) bsp_.diagram(host.shown_frame().diagram);
    }

    std::string status() override { return bsp_.status(); }

    void click(const Pointer& pointer) override {
        if (host.shown_frame().panes[pointer.pane].holds_diagram) return;
        if (pointer.hit) host.announce(bsp_.choose_root(pointer.hit->triangle));
    }

    // The camera must not jump when the user comes back to this workspace much later.
    void take_results() override {
        if (editor.settings().workspace != Workspace::draw_order) search_.cancel();
    }

    void update() override {
        const Shared<WorstView> found = search_.take();
        if (!found || found->model.lock() != editor.bench().model()) return;
        if (found->camera) return editor.go_to(*found->camera, found->cameras);
        host.announce(std::string(found->order->title) + " was right from every camera tried");
    }

    void start_playing() override { scrubber().start(picture_.steps()); }
    bool play(double seconds) override {
        // Each step beside the diagram has a sentence to read, so those play slowly from the first.
        const bool slowly = editor.settings().build_step && picture_.diagram();
        return scrubber().play(seconds, picture_.steps(), slowly ? 0 : picture_.steps());
    }
    void step(int steps) override { scrubber().step(steps, picture_.steps()); }

private:
    struct WorstView {
        std::weak_ptr<const Model> model;
        Order order;
        CameraSource cameras;
        std::optional<Camera> camera;
    };

    Scrubber& scrubber() { return editor.settings().build_step ? build_scrubber_ : scrubber_; }

    void mode_control() {
        static constexpr std::array<Choice, 2> kModes{
            {{.label = "Compare orders", .help = "Paints the model in two orders, side by side."},
             {.label = "Build the BSP",
              .help = "Builds the BSP a plane at a time beside its diagram, and then paints with it."}}};
        std::optional<std::uint32_t>& step = editor.settings().build_step;
        int mode = step ? 1 : 0;
        if (!ui::segments("mode", kModes, mode) || step.has_value() == (mode == 1)) return;
        step = mode == 1 ? std::optional(0U) : std::nullopt;
        host.set_playing(false);
    }

    void tree_section(const TreeType& type) {
        ui::heading(type.title);
        ImGui::PushID(&type);
        main_tree_settings(editor, type);
        bsp_.root_hint(type);
        other_tree_settings(editor, type, type.order->settings);
        ImGui::PopID();
    }

    // The search tries the left order or, if that is the depth buffer, the right one.
    Order searched_order() const {
        const Settings& settings = editor.settings();
        return judged_order(settings.left_order != depth_buffer_order() ? settings.left_order : settings.right_order,
                            settings.opacity < 1);
    }

    ui::Enabled can_find_worst() const {
        if (search_.busy()) return {false, "The search is running."};
        return {searched_order() != nullptr, "A depth buffer is never wrong about opaque surfaces."};
    }

    void find_worst() {
        constexpr std::uint32_t kSearchedViews = 200;
        const CameraSource cameras = editor.camera_source(kSearchedViews);
        Settings settings = editor.settings_for(cameras);
        std::optional<OrderSource> source = picture_.mended(editor.settings());
        if (!source) source = editor.bench().order_source(settings, searched_order());
        if (!source || host.shown_frame().panes.empty()) return;
        settings.size = host.shown_frame().panes[0].size;
        search_.start([source = *source, cameras, settings, shown = editor.rig().camera()](Progress& progress) {
            const Mesh& mesh = source.model->mesh;
            const bool blended = settings.opacity < 1;
            const JudgeSettings judging = judge_settings(*source.model, settings, settings.size);
            WorstView worst{source.model, source.order, cameras};
            if (cameras.path || cameras.stands_on_floors()) {
                Progress placing(&progress, 0, 0);
                const std::vector<Camera> tried = cameras_from(cameras, source.model, settings, placing);
                worst.camera = worst_view_among(mesh, source, tried, judging, blended, &progress);
            } else {
                worst.camera = find_worst_view(mesh, source, shown, judging, blended, &progress);
            }
            return worst;
        });
    }

    OrderPicture& picture_;
    BspPanel bsp_;
    Scrubber scrubber_;
    Scrubber build_scrubber_;
    Task<WorstView> search_;
};

}  // namespace

std::unique_ptr<WorkspacePanels> order_panels(ViewEditor& editor, PanelHost& host, Pictures& pictures) {
    return std::make_unique<OrderPanels>(editor, host, pictures.order);
}

}  // namespace cleave
