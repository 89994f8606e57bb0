// The workbench culls with baked sets only while they belong to its model.
#include <gtest/gtest.h>

#include "support/models.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {
namespace {

TEST(HeldSets, CullThePictureAndOutliveOnlyAReloadThatChangesNothing) {
    const auto model_of = [](const Mesh& mesh) { return share(make_model("ball.obj", "ball.obj", {.mesh = mesh})); };
    Mesh mesh = testing::ball(3);
    const VisibleSets sets = bake_visibility(mesh, {.samples = 20'000, .view_cells = 32, .cluster_triangles = 2});
    const Shared<BakedSets> baked = share(BakedSets{sets, fingerprint_of(mesh)});

    Jobs jobs;
    Workbench bench(jobs);
    bench.set_model(model_of(mesh));
    bench.set_sets(baked);
    // From a corner of the bounds, the far side of the ball is hidden.
    Settings settings{.camera = {glm::dvec3(0.95), glm::dvec3(0)}, .fov = 120};
    bench.update(settings);
    const auto drawn = [&] { return Pictures(bench).frame(settings).panes.at(0).models.at(0).drawn_count(); };
    const std::size_t with_sets = drawn();
    settings.use_sets = false;
    EXPECT_EQ(drawn(), mesh.triangles.size());
    EXPECT_GT(with_sets, 0U);
    EXPECT_LT(with_sets, mesh.triangles.size());

    settings.use_sets = true;
    bench.set_model(model_of(mesh));
    EXPECT_EQ(bench.sets(settings), baked);
    mesh.positions[0].x += 0.01F;
    bench.set_model(model_of(mesh));
    EXPECT_EQ(bench.held_sets(), nullptr);
    // Undo may hand the stale sets back.
    bench.set_sets(baked);
    EXPECT_EQ(bench.sets(settings), nullptr);
}

}  // namespace
}  // namespace cleave
