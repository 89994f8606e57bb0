#include "tune/object_costs.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "settings/examples.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "tune/query_maker.hpp"

namespace cleave::testing {
namespace {

// A small thicket at the origin, a larger one that lies far off to the side, and an object with no triangles.
Shared<Model> two_thickets() {
    Mesh mesh = shards(300, 1);
    mesh.objects = {"aside", "empty", "ahead"};
    mesh.triangle_objects.assign(mesh.triangles.size(), 2);
    const Mesh aside = shards(900, 2);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const glm::vec3 position : aside.positions) mesh.positions.push_back(position + glm::vec3(50, 0, 0));
    for (const glm::uvec3 triangle : aside.triangles) mesh.triangles.push_back(triangle + first);
    mesh.triangle_objects.resize(mesh.triangles.size(), 0);
    return model_of(mesh);
}

TEST(ObjectCosts, BlameWhatTheRaysMeetAndNotWhatIsLargest) {
    const Shared<Model> model = two_thickets();
    CostRays rays;
    Random random(1);
    while (rays.rays.size() < 200)
        rays.rays.push_back({random.between({-0.5F, -0.5F, 5}, {0.5F, 0.5F, 5}), {0, 0, -1}});
    for (const TreeType* type : tree_types()) {
        SCOPED_TRACE(type->name);
        Progress progress;
        const Shared<PreparedTree> prepared =
            share(prepare_queries(tree_of(*type, model, {.bsp = {.max_triangles = 64}}), progress));
        const ObjectCosts costs = rank_objects(prepared, share(rays), progress);

        ASSERT_EQ(costs.objects.size(), 2U);
        EXPECT_EQ(costs.objects[0].object, 2U);
        EXPECT_GT(costs.objects[0].share, 0.8);
        EXPECT_NEAR(costs.objects[0].share + costs.objects[1].share, 1, 1e-9);
        EXPECT_LT(costs.objects[0].bounds.max.x, 10);
        EXPECT_LT(prepared->tree->nodes()[costs.objects[0].costliest_node].box.min.x, 10);

        std::vector<std::uint32_t> each;
        double sum = 0;
        for (const Ray& ray : rays.rays)
            sum += each.emplace_back(cost_of(prepared->queries->nearest_hit(ray, nullptr).visits));
        std::ranges::sort(each);
        EXPECT_EQ(costs.mean, sum / 200);
        EXPECT_EQ(costs.p99, each[197]);
        EXPECT_EQ(costs.max, each[199]);
    }
}

TEST(QueryMaker, StartsInsideALevelButNotInsideAnObject) {
    Progress progress;
    const auto example = [](const char* name) { return share(make_model(name, name, load_example(name))); };
    const Shared<Model> building = example("example:building");
    const PreparedTree prepared = prepare_queries(tree_of(default_tree_type(), building), progress);
    QueryMaker maker(building, building->mesh.up, progress);
    int roofed = 0;
    for (int i = 0; i < 100; ++i) roofed += prepared.queries->hit({maker.ray().origin, {0, 1, 0}}) ? 1 : 0;
    EXPECT_GT(roofed, 90);
    EXPECT_FALSE(QueryMaker(example("example:ship"), UpAxis::y, progress).starts_inside());
}

}  // namespace
}  // namespace cleave::testing
