// What the viewer's pictures cost. The jobs run in the background, as they do behind the window.
#include <semaphore>

#include "camera/camera_moves.hpp"
#include "cleave/support/threads.hpp"
#include "harness.hpp"
#include "plain_renderer.hpp"
#include "render/canvas.hpp"
#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "settings/examples.hpp"
#include "trees/octree/octree_tree.hpp"
#include "workspaces/common/drafter.hpp"
#include "workspaces/common/panes.hpp"
#include "workspaces/pictures.hpp"

namespace cleave::bench {
namespace {

constexpr int kFrameRounds = 7;

// A model's pictures, drawn by the viewer's renderer and by the plain one.
class LivePictures {
public:
    explicit LivePictures(Mesh mesh) {
        mesh.objects.resize(1);
        mesh.triangle_objects.assign(mesh.triangles.size(), 0);
        mesh.materials.assign(1, {});
        mesh.triangle_materials.assign(mesh.triangles.size(), 0);
        bench_.set_model(share(make_model("model", "model", {.mesh = std::move(mesh)})));
        settings.all_cells = true;
        plain_pane_ = settled_frame().panes.at(0);
        plain_.emplace(bench_.model()->mesh, *plain_pane_.sketches.at(0).sketch);
        settings.all_cells = false;
    }

    // Asks again whenever some work ends, until the frame is up to date.
    Frame settled_frame() {
        while (true) {
            const std::uint64_t generation = jobs_.generation();
            jobs_.begin_frame();
            Frame frame = pictures_.frame(settings);
            drafter_.prepare();
            if (jobs_.activity()) {
                ended_.acquire();
            } else if (jobs_.generation() == generation) {
                return frame;
            }
        }
    }

    const Octree& tree() { return dynamic_cast<const OctreeTree&>(*bench_.tree(settings)).octree(); }

    // Alternates, so that each call is a change.
    void step_slider() {
        std::uint32_t& limit = settings.trees.octree.max_triangles;
        limit = limit == 50 ? 49 : 50;
    }

    void turn_camera() {
        const cleave::Model& model = *bench_.model();
        settings.camera = pose_of(model, orbited(main_pane(model, settings).camera, {0.01, 0}));
    }

    void draw_draft() {
        const Frame draft = drafter_.draft(settled_frame());
        on_canvas([&] {
            renderer_.draw_background(draft, {0, 0});
            renderer_.draw_draft(draft, 1, {0, 0});
        });
    }

    void draw_full() {
        renderer_.draw(settled_frame());
        glFinish();
    }

    // Races a change and its draft against the plain renderer's frame of the model in its default tree.
    Times race_draft(const std::function<void()>& change) {
        const auto ours = [&] {
            change();
            draw_draft();
        };
        return race(kFrameRounds, ours, [&] { draw_plain(); });
    }

    void draw_plain() {
        on_canvas([&] { plain_->draw(plain_pane_); });
    }

    Settings settings;

private:
    void on_canvas(const std::function<void()>& draw) {
        canvas_.bind(GL_FRAMEBUFFER);
        glDepthMask(GL_TRUE);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        draw();
        glFinish();
    }

    std::counting_semaphore<> ended_{0};
    Jobs jobs_{[this] { ended_.release(); }};
    Workbench bench_{jobs_};
    Pictures pictures_{bench_};
    Drafter drafter_{bench_};
    Renderer renderer_;
    Canvas canvas_{settings.size, 0, true};
    Pane plain_pane_;
    std::optional<PlainRenderer> plain_;
};

std::vector<Row> viewer_rows() {
    set_thread_limit(0);
    const OffscreenContext context;
    const std::string peer = "a plain renderer's frame";
    const std::string note =
        std::string("1280x720, drawn by ") + reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    std::vector<Row> rows;
    const auto add_turning = [&](const Model& model, double must, double goal) {
        LivePictures live(model.mesh);
        const Times times = live.race_draft([&] { live.turn_camera(); });
        rows.push_back({"a frame while the model turns", model.name, peer, times, must, goal, note});
    };
    add_turning({"ship", load_example("example:ship").mesh}, 0.4, 1);
    add_turning(building(), 0.56, 1);
    add_turning(bunny(), 0.67, 1.43);
    add_turning(fine_bunny(), 3.34, 10);

    LivePictures live(bunny().mesh);
    const auto slide = [&] {
        live.step_slider();
        live.settled_frame();
    };
    Octree bare;
    const auto build_bare = [&] { bare = build_octree(bunny().mesh, live.settings.trees.octree); };
    rows.push_back({"a slider's step to its frame", bunny().name, "the bare build", race(60, slide, build_bare), 0.5, 0,
                    "all threads; without drawing"});
    expect_agreement(live.tree() == bare, "the frame's tree and the bare one");

    const auto add_row = [&](const std::string& work, Times times, double must = 0) {
        rows.push_back({work, bunny().name, peer, times, must, 0, note});
    };
    add_row("a slider's step to the first picture", live.race_draft([&] { live.step_slider(); }), 0.5);
    add_row("the full picture at rest", race(
                                            3, [&] { live.draw_full(); }, [&] { live.draw_plain(); }));
    live.settings.playback = static_cast<std::uint32_t>(bunny().mesh.triangles.size() / 2);
    add_row("a step of playback, half way", live.race_draft([&] { ++*live.settings.playback; }));
    for (const auto& [workspace, name] :
         {std::pair(Workspace::culling, "Culling"), std::pair(Workspace::impacts, "Impacts")}) {
        live.settings = {.workspace = workspace};
        add_row(std::string("a frame in motion in ") + name, live.race_draft([&] { live.turn_camera(); }));
    }
    live.settings = {.workspace = Workspace::fleet};
    add_row("a frame of the Fleet", live.race_draft([&] { ++live.settings.steps; }));
    return rows;
}

const Group kViewerGroup("viewer", viewer_rows);

}  // namespace
}  // namespace cleave::bench
