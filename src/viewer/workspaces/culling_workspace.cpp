#include <fmt/format.h>

#include "scene/figures.hpp"
#include "scene/standpoint.hpp"
#include "viewer/app.hpp"
#include "viewer/camera_moves.hpp"
#include "viewer/commands.hpp"
#include "viewer/panels/shared_controls.hpp"

namespace cleave {
namespace {

class CullingWorkspace final : public WorkspaceUi {
public:
    using WorkspaceUi::WorkspaceUi;

    void controls() override {
        Settings& settings = app.settings;
        tree_choice(app);
        if (settings.tree == TreeKind::octree) {
            octree_sliders(app);
        } else {
            splitter_controls(app);
        }
        counts();

        ui::heading("Camera");
        if (ui::button("Step inside", "Moves the camera into the model, where there is most to cull.", 0.5F)) {
            step_inside();
        }
        if (ui::button(app.playing ? "Stop circling" : "Circle", "Lets the camera circle by itself, as Space does."))
            toggle_playing(app);
        freeze_control(app);
        camera_controls(app);
        ui::note("Double click the observer's view to stand the camera there.");

        if (ui::fold("Show", "Colours, cells and the observer's section.")) {
            colour_control(app);
            section_controls(app);
            bool cells = settings.cells != Cells::none;
            if (ui::checkbox("Cells", cells, "Draws the nodes at which the traversal ended."))
                settings.cells = cells ? Cells::leaves : Cells::none;
            app.control(settings.cull);
        }
        if (ui::fold("More tree settings", "The settings that are seldom changed.")) {
            (settings.tree == TreeKind::octree ? octree_rules : bsp_limits)(app);
        }
        objects_fold(app);
    }

    ResultsPlace results_place() const override { return ResultsPlace::none; }
    std::string status() override { return tree_status(app, app.settings.tree); }

    std::string caption(std::size_t pane) override {
        const Shared<CullTally> tally = app.tally();
        if (!tally) return {};
        if (pane == 0)
            return fmt::format("{} of {} drawn", count_text(tally->drawn),
                               count_text(tally->drawn + tally->skipped, "triangle"));
        return "What is culled is a ghost";
    }

    bool play(double seconds) override {
        constexpr double kRadiansASecond = 0.35;
        circle(seconds * kRadiansASecond);
        return true;
    }

    void step(int steps) override { circle(glm::radians(5.0) * steps); }

private:
    void circle(double angle) { app.rig.put(orbited(app.rig.camera(Seat::culling), {angle, 0}), Seat::culling); }

    void step_inside() {
        const Camera camera = app.rig.camera(Seat::culling);
        const Shared<PackedTree> packed = app.bench.plain_packed();
        const std::optional<Camera> indoors = packed ? standing_indoors(*packed, camera) : std::nullopt;
        app.rig.glide(indoors.value_or(camera_inside(app.model(), camera, up_axis(app.model(), app.settings))),
                      Seat::culling);
    }

    void counts() {
        const Shared<Tree> tree = app.bench.tree(app.settings);
        const Shared<CullTally> known = app.tally();
        const CullTally tally = known ? *known : CullTally{};
        const auto triangles = [&](std::size_t count) {
            const double share = static_cast<double>(count) / static_cast<double>(app.model().mesh.triangles.size());
            return fmt::format("{}  ({})", count_text(count), percent_text(share));
        };
        ui::heading("This frame");
        ui::fact("Nodes tested",
                 fmt::format("{} of {}", count_text(tally.nodes_tested), count_text(tree ? tree->node_count() : 0)),
                 "Nothing is tested below a node that is wholly inside or outside.");
        ui::fact("Triangles drawn", triangles(tally.drawn), "Those of the nodes that were kept, each counted once.");
        ui::fact("Skipped", triangles(tally.skipped), "Those that culling saved.");
        ui::fact("Drawn needlessly", app.settings.cull ? triangles(tally.needless) : "",
                 "Drawn, though outside the frustum. Smaller cells make fewer.");
    }
};

}  // namespace

std::unique_ptr<WorkspaceUi> culling_workspace(App& app) { return std::make_unique<CullingWorkspace>(app); }

}  // namespace cleave
