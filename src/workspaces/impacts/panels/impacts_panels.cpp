#include <fmt/format.h>

#include <algorithm>

#include "report/number_text.hpp"
#include "ui/slider.hpp"
#include "workspaces/common/panels/look_controls.hpp"
#include "workspaces/common/panels/scrubber.hpp"
#include "workspaces/common/panels/tree_controls.hpp"
#include "workspaces/common/panels/workspace_panels.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

class ImpactsPanels final : public WorkspacePanels {
public:
    ImpactsPanels(ViewEditor& view, PanelHost& viewer, ImpactsPicture& picture)
        : WorkspacePanels(view, viewer),
          picture_(picture),
          times_(view.bench().jobs(), "Timing the shot", Pace::trailing, time_shot),
          scrubber_(view.setting("ray-step"), view.settings().ray_step) {}

    Answer answer() override {
        const Shared<Volley> volley = picture_.volley(editor.settings());
        if (!volley) return {};
        const Tree& tree = *volley->prepared->tree;
        const double share =
            static_cast<double>(volley->tested.size()) / static_cast<double>(tree.mesh().triangles.size());
        return {percent_text(share) + " of the triangles",
                fmt::format(" are tested: the shot reaches {} of {}.", count_text(volley->reached.size()),
                            count_text(tree.summary().nodes, "node"))};
    }

    void controls() override {
        Settings& settings = editor.settings();
        const Shared<Volley> volley = picture_.volley(settings);
        ui::note("Click the model to fire from the eye. Turn the view to see the path.");
        // These do not affect the ray, so a change to one returns to the picture that shows it.
        if (missile_controls()) settings.ray_step.reset();

        ui::heading("One ray, node by node");
        ray_controls(volley);

        ui::heading("Tree");
        tree_choice(editor);
        main_tree_settings(editor, *settings.tree);
        other_tree_settings(editor, *settings.tree);
        if (ui::fold("Work done", "Counts and times the missile's search.") && volley) work_done(volley);
        if (ui::fold("Salvo and spin", "Fires many missiles at once, and turns the model under them."))
            salvo_controls();
        if (ui::fold("Show", "Cuts the model with a section plane, to show its inside.")) section_controls(editor);
        camera_fold(editor, host);
    }

    ResultsPlace results_place() const override { return ResultsPlace::none; }
    std::string status() override { return tree_status(editor.tree()); }

    std::optional<Placement> placement() const override {
        return spun(editor.model(), aim_of(editor.model(), editor.settings()));
    }

    void click(const Pointer& pointer) override {
        const Shared<PreparedTree> prepared = editor.bench().picking();
        if (!prepared) return;
        Settings& settings = editor.settings();
        const Camera camera = editor.rig().camera();
        // Without perspective, each point of the picture has a line of sight of its own.
        const glm::dvec3 eye = camera.orthographic ? camera.point_at(pointer.screen, camera.near_distance) : camera.eye;
        if (eye == pointer.point) return;
        const Aim aim = aimed(aim_of(editor.model(), settings), *prepared, eye, pointer.point);
        if (aim.shot.eye != editor.model().to_file(eye))
            host.announce("The shot starts past the part that is cut away.");
        if (aim.missile != settings.missile) host.announce("The missile was made smaller, to fit where it starts.");
        settings.shot = aim.shot;
        settings.missile = aim.missile;
        settings.blast = aim.blast;
        if (settings.ray_step) settings.ray_step = 0;
    }

    void update() override { spinning_ = spinning_ && host.playing(); }

    void start_playing() override {
        if (!spinning_) scrubber_.start(last_step());
    }

    bool play(double seconds) override {
        constexpr double kDegreesPerSecond = 20;
        // Every step has a sentence to read, so the ray plays slowly from the first.
        if (!spinning_) return scrubber_.play(seconds, last_step(), 0);
        editor.settings().spin = std::fmod(editor.settings().spin + seconds * kDegreesPerSecond, 360);
        return true;
    }

    void step(int steps) override {
        // The scrubber would skip step 0, which is the test of the root.
        if (!editor.settings().ray_step && steps > 0)
            editor.settings().ray_step = 0;
        else
            scrubber_.step(steps, last_step());
    }

private:
    std::uint32_t last_step() {
        const Shared<Volley> volley = picture_.volley(editor.settings());
        return volley ? volley->ray.last() : 0;
    }

    std::uint32_t shown_step(const Volley& volley) const {
        return std::min(editor.settings().ray_step.value_or(0), volley.ray.last());
    }

    // The setting is a percentage, so that it suits any model. The slider is in model units.
    bool length_control(std::string_view name) {
        const Setting& setting = editor.setting(name);
        const double percent = aim_of(editor.model(), editor.settings()).percent(editor.model());
        double length = setting.get().at(0) * percent;
        const ui::Scale scale{.max = setting.limits.slider_max * percent, .max_typed = setting.limits.max * percent};
        const std::string help =
            fmt::format("In model units. --{} takes it in percent, where 1 is {:.3g}.", name, percent);
        if (!ui::slider(setting.label, length, scale, help, fmt::format("{:.3g}", length))) return false;
        setting.set({std::min(length / percent, setting.limits.max)});
        return true;
    }

    bool missile_controls() {
        bool changed = editor.control("stage");
        changed |= length_control("missile");
        changed |= length_control("blast");
        return changed;
    }

    void ray_controls(const Shared<Volley>& volley) {
        scrubber_.controls(host, last_step());
        const bool stepping = volley && editor.settings().ray_step;
        const std::uint32_t step = stepping ? shown_step(*volley) : 0;
        ui::note("The arrow keys step too.");
        ui::value_row("Nodes on the stack", stepping ? count_text(volley->ray.waiting(step).size()) : "0",
                      "The nodes that the ray meets and has yet to enter. The nearest is entered next.");
        const NodeId node = stepping ? volley->ray.steps[step].node : kNoNode;
        if (ui::button("Zoom to this node", "Moves the camera close to the node that the ray is in.", 1,
                       {node != kNoNode, "The ray is in no node at this step."})) {
            const Box& box = volley->ray.tree->nodes()[node].box;
            const Sphere around{volley->placement.to_world(box.center()), static_cast<float>(box.diagonal())};
            Camera camera = editor.rig().camera();
            camera.frame({around.center - around.radius, around.center + around.radius});
            editor.rig().glide(camera);
        }
    }

    void salvo_controls() {
        constexpr std::uint32_t kSalvo = 300;
        Settings& settings = editor.settings();
        if (editor.control("salvo")) settings.ray_step.reset();
        editor.control("spin");
        if (ui::button(settings.salvo > 1 ? "Single shot" : "Fire a salvo",
                       "Switches between one missile and a salvo of hundreds.", 0.5F)) {
            settings.salvo = settings.salvo > 1 ? 1 : kSalvo;
            settings.ray_step.reset();
        }
        if (ui::button(spinning_ ? "Stop spinning" : "Spin",
                       "Turns the model under the shot; its tree is never rebuilt.")) {
            spinning_ = !spinning_;
            host.set_playing(spinning_);
        }
    }

    void work_done(const Shared<Volley>& volley) {
        const Shared<ShotTimes> times = times_.latest(volley);
        const Tree& tree = *volley->prepared->tree;
        ui::value_row("Nodes reached", part_text(volley->reached.size(), tree.summary().nodes),
                      "The nodes that the missile's path and its blast entered.");
        ui::value_row("Triangles tested", part_text(volley->tested.size(), tree.mesh().triangles.size()),
                      "The triangles that were tested, each counted once. They are drawn in yellow.");
        ui::value_row("Triangles hit", count_text(volley->hit.size()),
                      "The triangles that the blast touches where the missile stops. They are drawn in red.");
        ui::value_row("Time, " + std::string(tree.type().noun), times ? time_text(times->tree_ms) : "",
                      "The time for one missile and its blast.");
        ui::value_row("Time, brute force", times ? time_text(times->brute_force_ms) : "",
                      "The time for the same shot when every triangle is tested.");
    }

    ImpactsPicture& picture_;
    Derived<ShotTimes, Shared<Volley>> times_;
    Scrubber scrubber_;
    bool spinning_ = false;  // whether playing turns the model, instead of stepping the ray
};

}  // namespace

std::unique_ptr<WorkspacePanels> impacts_panels(ViewEditor& editor, PanelHost& host, Pictures& pictures) {
    return std::make_unique<ImpactsPanels>(editor, host, pictures.impacts);
}

}  // namespace cleave
