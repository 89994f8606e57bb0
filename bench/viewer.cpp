// What the viewer adds to a rebuild and to a frame. The scene works in the background, as it does behind the window.
#include <semaphore>

#include "cleave/support/threads.hpp"
#include "harness.hpp"
#include "render/mesh_buffers.hpp"
#include "render/offscreen.hpp"
#include "render/renderer.hpp"
#include "scene/scene.hpp"

namespace cleave::bench {
namespace {

class LiveScene {
public:
    explicit LiveScene(Mesh mesh) {
        mesh.materials.resize(1);
        mesh.triangle_materials.assign(mesh.triangles.size(), 0);
        const Box box = bounds(mesh);
        bench_.set_model(share(cleave::Model{.mesh = std::move(mesh), .bounds = box}));
    }

    // Asks again whenever some work ends, until the frame is up to date.
    Frame settled_frame() {
        while (true) {
            const std::uint64_t generation = jobs_.generation();
            jobs_.begin_frame();
            Frame frame = scene_.frame(settings);
            if (jobs_.activity()) {
                ended_.acquire();
            } else if (jobs_.generation() == generation) {
                return frame;
            }
        }
    }

    const Octree& tree() { return *bench_.octree(settings)->octree(); }

    Settings settings;

private:
    std::counting_semaphore<> ended_{0};
    Jobs jobs_{[this] { ended_.release(); }};
    Workbench bench_{jobs_};
    Scene scene_{bench_};
};

// Alternates, so that each call is a change.
std::uint32_t other_limit(std::uint32_t limit) { return limit == 50 ? 49 : 50; }

std::vector<Row> viewer_rows() {
    set_thread_limit(0);
    const OffscreenContext context;
    const std::string driver = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    Renderer renderer;
    const auto draw = [&](const Frame& frame) {
        renderer.draw(frame);
        glFinish();
    };

    LiveScene live(bunny().mesh);
    const auto slide = [&] {
        live.settings.octree.max_triangles = other_limit(live.settings.octree.max_triangles);
        return live.settled_frame();
    };
    Octree bare;
    const auto build_bare = [&] { bare = build_octree(bunny().mesh, live.settings.octree); };
    const auto slide_and_upload = [&] {
        const Pane pane = slide().panes.at(0);
        // The list is uploaded only when part of the model is culled.
        const TextureBuffer list(live.tree().references, GL_R32UI);
        const TextureBuffer cells(pane.sketches.at(0).sketch->boxes, GL_RGBA32F);
        glFinish();
    };
    std::vector<Row> rows{{"slider to a frame, uploaded", bunny().name, "the bare build",
                           race(60, slide_and_upload, build_bare), 0.5, 0,
                           "all threads; without the driver's drawing"}};
    expect_agreement(live.tree() == bare, "the frame's tree and the bare one");
    rows.push_back({"slider to the picture", bunny().name, "the bare build",
                    race(
                        5, [&] { draw(slide()); }, build_bare),
                    0, 0, "1280x720, drawn by " + driver});

    for (const Model* model : {&bunny(), &fine_bunny()}) {
        LiveScene moving(model->mesh);
        Frame frame = moving.settled_frame();
        const auto move = [&] {
            moving.settings.fov = moving.settings.fov == 45 ? 44 : 45;
            frame = moving.settled_frame();
        };
        rows.push_back({"our work for a frame when the camera moves", model->name, "the driver's drawing",
                        race(5, move, [&] { draw(frame); }), 0, 0, "1280x720"});
    }
    return rows;
}

const Group kViewerGroup("viewer", viewer_rows);

}  // namespace
}  // namespace cleave::bench
