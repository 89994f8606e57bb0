#include <fmt/format.h>

#include <algorithm>

#include "scene/figures.hpp"
#include "viewer/app.hpp"
#include "viewer/commands.hpp"
#include "viewer/panels/shared_controls.hpp"

namespace cleave {
namespace {

class ImpactsWorkspace final : public WorkspaceUi {
public:
    explicit ImpactsWorkspace(App& owner)
        : WorkspaceUi(owner), times_(owner.jobs, "Timing the shot", Pace::trailing, time_shot) {}

    void controls() override {
        constexpr std::uint32_t kSalvo = 300;
        Settings& settings = app.settings;
        ui::note("Click the model to fire at it.", 1, ui::tones().accent);
        ui::row_label("Stage");
        app.control.segments(settings.stage, {{"All", "The four stages together."},
                                              {"1", "The model's bounds."},
                                              {"2", "Its octree."},
                                              {"3", "The cells that the missile reaches."},
                                              {"4", "The triangles tested, and those that the blast touches."}});
        app.control(settings.missile);
        app.control(settings.blast);
        app.control(settings.salvo);
        app.control(settings.spin);
        if (ui::button(settings.salvo > 1 ? "Single shot" : "Fire a salvo", "Fires hundreds of missiles, or one again.",
                       0.5F)) {
            settings.salvo = settings.salvo > 1 ? 1 : kSalvo;
        }
        if (ui::button(app.playing ? "Stop spinning" : "Spin",
                       "Turns the model under the shot; its tree is never rebuilt."))
            toggle_playing(app);
        outcome();

        ui::heading("Octree");
        octree_sliders(app);
        if (ui::fold("More tree settings", "The settings that are seldom changed.")) octree_rules(app);
        if (ui::fold("Show", "A section, to look inside.")) section_controls(app);
    }

    ResultsPlace results_place() const override { return ResultsPlace::none; }
    std::string status() override { return tree_status(app, TreeKind::octree); }

    std::optional<Placement> placement() const override { return spun(app.model(), aim_of(app.model(), app.settings)); }

    // From beside the eye, since a shot from the eye itself would be seen end on; but not from behind a wall.
    void click(const Pointer& pointer) override {
        const Shared<PackedTree> packed = app.bench.plain_packed();
        if (!packed) return;
        const Camera camera = app.rig.camera();
        const double range = std::min(glm::distance(camera.eye, pointer.point), app.model().bounds.diagonal() * 0.45);
        const glm::dvec3 back = camera.orthographic ? -camera.ahead() : glm::normalize(camera.eye - pointer.point);
        glm::dvec3 from = pointer.point + back * range;
        for (const glm::dvec2 aside :
             {glm::dvec2(0.8, 0.35), {-0.8, 0.35}, {0.35, -0.15}, {-0.35, -0.15}, {0.1, -0.05}}) {
            const glm::dvec3 toward = glm::normalize(back + camera.right() * aside.x + camera.above() * aside.y);
            const Ray shot{pointer.point + toward * range, -toward, static_cast<float>(range * 0.98)};
            if (packed->queries.nearest_hit(placement()->to_model(shot)).hit) continue;
            from = pointer.point + toward * range;
            break;
        }
        app.settings.shot = {app.model().to_file(from), app.model().to_file(pointer.point)};
    }

    bool play(double seconds) override {
        constexpr double kDegreesASecond = 20;
        app.settings.spin = std::fmod(app.settings.spin + seconds * kDegreesASecond, 360);
        return true;
    }

    void step(int steps) override {
        constexpr int kStages = 5;
        app.settings.stage = static_cast<Stage>((static_cast<int>(app.settings.stage) + steps + kStages) % kStages);
    }

private:
    void outcome() {
        const Shared<Volley> volley = app.scene.impacts.volley(app.settings);
        const Shared<ShotTimes> times = volley ? times_.latest(volley) : nullptr;
        ui::heading("What it took");
        if (!volley) return ui::note("The octree is not ready yet.", 8);
        const Tree& tree = *volley->packed->tree;
        const auto share = [](std::size_t part, std::size_t all) {
            return count_text(part) + " of " + count_text(all);
        };
        const auto landed =
            std::ranges::count_if(volley->flights, [](const Flight& flight) { return flight.stop.has_value(); });
        ui::fact("Missiles that hit", share(landed, volley->flights.size()), "The others fly past.");
        ui::fact("Nodes reached", share(volley->reached.size(), tree.node_count()),
                 "By the missile's flight and its blast.");
        ui::fact("Triangles tested", share(volley->tested.size(), tree.triangles(0)),
                 "Drawn in yellow; each counts once.");
        ui::fact("Triangles hit", count_text(volley->hit.size()),
                 "Drawn in red: all that the blast touches where the missile stops.");
        ui::fact("A shot, by octree", times ? time_text(times->tree_ms) : "",
                 "The time for one missile and its blast.");
        ui::fact("By brute force", times ? time_text(times->brute_force_ms) : "",
                 "The same shot, testing every triangle.");
    }

    Derived<ShotTimes, Shared<Volley>> times_;
};

}  // namespace

std::unique_ptr<WorkspaceUi> impacts_workspace(App& app) { return std::make_unique<ImpactsWorkspace>(app); }

}  // namespace cleave
