#include <gtest/gtest.h>

#include "paint/views.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "trees/bsp/bsp_type.hpp"
#include "trees/octree/octree_type.hpp"

namespace cleave::testing {
namespace {

TEST(Orders, OnlyTheBspPaintsPiercingTrianglesRightly) {
    const Shared<Model> model = model_of(shards(60, 5));
    const TreeSettings settings{.octree = {.max_triangles = 4, .max_depth = 3, .straddle = Straddle::split}};
    const Shared<Tree> bsp = tree_of(bsp_type(), model);
    for (const bool orthographic : {false, true}) {
        const std::vector<Camera> cameras = views_around(model->mesh, {.orthographic = orthographic}, 4);
        Verdict last;
        const auto score = [&](const OrderSource& source) {
            return score_order(source, cameras, {.size = {160, 90}}, nullptr, &last);
        };
        const OrderScore file = score({file_order(), model});
        const OrderScore by_centroid = score({centroid_order(), model});
        const OrderScore by_octree = score(order_source_of(tree_of(octree_type(), model, settings)));
        const OrderScore by_bsp = score(order_source_of(bsp));
        EXPECT_GT(file.wrong_front, by_centroid.wrong_front);
        EXPECT_GT(by_centroid.wrong_blend, by_centroid.wrong_front);
        EXPECT_GT(by_centroid.wrong_front, by_octree.wrong_front);
        EXPECT_GT(by_octree.wrong_front, 0);
        EXPECT_EQ(by_bsp.wrong_blend, 0);
        EXPECT_EQ(file.triangles, 60U);
        EXPECT_EQ(by_bsp.triangles, bsp->surface().size());
        EXPECT_GT(last.covered, 500U);
    }
}

TEST(Orders, TheSortsKeepPolygonsWholeAndGoByAllTheirCorners) {
    // Seen from +z, the slanted quad has the nearest corner and the farthest, and its middle is behind the triangle.
    const Shared<Model> model =
        model_of(mesh_of(std::array<Triangle, 3>{{{{{0, 0, -4}, {1, 0, 2}, {1, 1, 2}}},
                                                  {{{0, 0, -0.5F}, {1, 0, -0.5F}, {0, 1, -0.5F}}},
                                                  {{{0, 0, -4}, {1, 1, 2}, {0, 1, -4}}}}}));
    const Shared<ConvexPolygons> joined = share(join_polygons(model->mesh, 4));
    const Camera camera{.eye = {0, 0, 20}};
    const auto listed = [&](Order order, TableKey key = TableKey::average) {
        return OrderSource{.order = order, .model = model, .table = {.key = key}, .joined = joined}(camera).triangles;
    };
    const std::vector<TriangleId> quad_first{0, 2, 1};
    EXPECT_EQ(listed(file_order()), quad_first);
    EXPECT_EQ(listed(centroid_order()), quad_first);
    EXPECT_EQ(listed(table_order()), quad_first);
    EXPECT_EQ(listed(table_order(), TableKey::farthest), quad_first);
    EXPECT_EQ(listed(table_order(), TableKey::nearest), (std::vector<TriangleId>{1, 0, 2}));
    EXPECT_EQ((OrderSource{centroid_order(), model}(camera).triangles), (std::vector<TriangleId>{2, 1, 0}));
}

}  // namespace
}  // namespace cleave::testing
