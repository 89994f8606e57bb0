// What the octree's adapter adds to the library: warnings and picking.
#include <gtest/gtest.h>

#include <algorithm>

#include "cleave/mesh/surface.hpp"
#include "report/number_text.hpp"
#include "settings/examples.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/octree/octree_type.hpp"
#include "workbench/open_model.hpp"

namespace cleave::testing {
namespace {

std::vector<std::string> octree_warnings(const Shared<Model>& model, const TreeSettings& settings) {
    return tree_of(octree_type(), model, settings)->warnings();
}

Mesh with_sixty_copies(Mesh mesh) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), {{0, 0, 0}, {1, 0.3F, 0.9F}, {0.2F, 1, 0.6F}});
    mesh.triangles.insert(mesh.triangles.end(), 60, {first, first + 1, first + 2});
    return mesh;
}

TEST(BloatedOctree, IsPointedOutWithAdviceThatWorks) {
    const Shared<Model> model = model_of(with_sixty_copies({}));
    TreeSettings settings;
    settings.octree.max_depth = 7;
    const std::size_t references = build_octree(model->mesh, {.max_depth = 7}).references.size();
    EXPECT_EQ(octree_warnings(model, settings),
              std::vector{"test.obj: the octree has " + count_text(references) +
                          " references for 60 triangles, because subdividing does not separate triangles that overlap "
                          "or meet; raise --max-triangles to 60, lower --max-depth or use --straddle enclose"});

    std::array<TreeSettings, 3> advised{settings, settings, settings};
    advised[0].octree.max_triangles = 60;
    advised[1].octree.max_depth = 4;
    advised[2].octree.straddle = Straddle::enclose;
    for (const TreeSettings& changed : advised) EXPECT_TRUE(octree_warnings(model, changed).empty());
}

TEST(BloatedOctree, IsFoundInsideALargeSoundModel) {
    // The whole tree has fewer than 64 references per triangle.
    const Mesh sound = landscape(130);
    EXPECT_EQ(octree_warnings(model_of(with_sixty_copies(sound)), {}).size(), 1U);
}

TEST(BloatedOctree, OrdinaryModelsGetNoWarning) {
    Progress progress;
    for (const Example& example : examples())
        EXPECT_TRUE(octree_warnings(share(open_model(std::string(example.source), progress)), {}).empty());
    const Shared<Model> large = model_of(city(10000, 1));
    ASSERT_GT(build_octree(large->mesh).references.size(), 250'000U);
    EXPECT_TRUE(octree_warnings(large, {}).empty());
}

TEST(OctreePicking, FindsTheCellOfThePointInAVastRoot) {
    for (const Mesh& mesh : {with_vast_floor(ball(7)), with_far_vertex(ball(7))}) {
        for (const Straddle straddle : {Straddle::overlap, Straddle::split}) {
            const Shared<Tree> tree =
                tree_of(octree_type(), model_of(mesh), {.octree = {10, kDeepestOctree, true, straddle}});
            for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
                const glm::vec3 point = centroid(Surface(mesh).corners(id));
                const NodeId node = tree->node_holding(id, point);
                const Box& cell = tree->nodes()[node].box;
                ASSERT_LT(glm::distance(glm::clamp(point, cell.min, cell.max), point), 1e-6) << "triangle " << id;
                ASSERT_TRUE(
                    std::ranges::binary_search(tree->sources(std::array{tree->nodes()[node].own_entries()}), id));
            }
        }
    }
}

}  // namespace
}  // namespace cleave::testing
