// What every kind of tree promises. A kind is tested as soon as it is listed in tree_types().
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cleave/geometry/camera.hpp"
#include "cleave/support/random.hpp"
#include "export/exports.hpp"
#include "paint/judge.hpp"
#include "settings/all_settings.hpp"
#include "settings/view_file.hpp"
#include "support/models.hpp"
#include "support/scratch_folder.hpp"
#include "support/trees.hpp"
#include "trees/brute_force.hpp"
#include "trees/draw_calls.hpp"

namespace cleave::testing {
namespace {

// Each is of about unit size, and hard in its own way.
const std::vector<Shared<Model>>& contract_models() {
    static const std::vector<Shared<Model>> models{model_of(shards(60, 1)), model_of(ball(4)),
                                                   model_of(landscape(8, 0)), model_of(scaled(city(12, 2), 0.05F)),
                                                   model_of(shards(1, 3))};
    return models;
}

// The type's defaults, then each of its choices and toggles by itself, and then each count at a small value.
std::vector<TreeSettings> settings_to_try(const TreeType& type) {
    TreeSettings settings{.budget_mb = 1};
    SettingTable table;
    type.declare_settings(table, settings);
    type.tune_axes.set(settings, {.max_triangles = 6, .max_depth = 4});
    const TreeSettings base = settings;
    std::vector<TreeSettings> all{TreeSettings{}, base};
    for (const Setting& setting : table) {
        std::vector<double> values;
        if (setting.form == Form::toggle) values = {0, 1};
        if (setting.form == Form::integer && setting.unit == Unit::none) values = {setting.limits.min, 3};
        for (std::size_t choice = 0; choice < setting.choices.size(); ++choice) values.push_back(double(choice));
        for (const double value : values) {
            setting.set({value});
            if (settings != base) all.push_back(settings);
            settings = base;
        }
    }
    return all;
}

Camera random_camera(Random& random) {
    const float distance = random.between(0.2F, 3);
    const glm::vec3 eye = random.direction() * distance;
    return {
        .eye = eye, .target = random.direction() * 0.7F, .fov_degrees = 35, .near_distance = 0.01, .far_distance = 9};
}

bool holds(const Box& box, glm::vec3 point) { return glm::distance(glm::clamp(point, box.min, box.max), point) < 1e-5; }

class EveryTree : public ::testing::TestWithParam<const TreeType*> {
protected:
    static const TreeType& type() { return *GetParam(); }

    static void for_each_tree(const std::function<void(const Shared<Tree>&, const TreeSettings&)>& check) {
        for (const TreeSettings& settings : settings_to_try(type())) {
            SCOPED_TRACE(tree_settings_json({.tree = &type(), .trees = settings}).dump());
            for (const Shared<Model>& model : contract_models()) {
                SCOPED_TRACE(std::to_string(model->mesh.triangles.size()) + " triangles");
                check(tree_of(type(), model, settings), settings);
                if (HasFailure()) return;
            }
        }
    }
};

TEST_P(EveryTree, TakesADrawCallForEachRunOfOneMaterial) {
    Random random(5);
    Mesh mesh = shards(200, 4);
    mesh.materials.resize(3);
    for (std::uint32_t& material : mesh.triangle_materials) material = random.below(3);
    const Shared<Tree> tree = tree_of(type(), model_of(mesh), settings_to_try(type())[1]);
    const DrawCalls calls(*tree);
    EXPECT_EQ(calls.of({}), 0U);
    for (int view = 0; view < 20; ++view) {
        const std::vector<Range> ranges = tree->cull(random_camera(random).frustum(), {}).ranges;
        std::vector<std::uint32_t> submitted;
        for (const Range range : ranges) {
            for (std::uint32_t entry = range.first; entry < range.end(); ++entry)
                submitted.push_back(mesh.triangle_materials[tree->surface().source(tree->triangle_at(entry))]);
        }
        EXPECT_EQ(triangles_in(ranges), submitted.size());
        submitted.erase(std::unique(submitted.begin(), submitted.end()), submitted.end());
        EXPECT_EQ(calls.of(ranges), submitted.size());
    }
}

TEST_P(EveryTree, HasASoundNodeTable) {
    for_each_tree([](const Shared<Tree>& tree, const TreeSettings& settings) {
        const NodeTable& nodes = tree->nodes();
        ASSERT_EQ(nodes.size(), tree->summary().nodes);
        ASSERT_EQ(nodes[0].entries, tree->entries());
        ASSERT_EQ(tree->sources(std::array{tree->entries()}).size(), tree->mesh().triangles.size());
        EXPECT_LE(tree->summary().bytes, settings.budget_bytes());
        std::uint32_t depth = 0;
        std::size_t children = 0;
        for (NodeId id = 0; id < nodes.size(); ++id) {
            const Node& node = nodes[id];
            depth = std::max(depth, node.depth);
            ASSERT_EQ(nodes.follow(nodes.path_to(id)), id);
            ASSERT_FALSE(tree->stop_text(id).empty());
            std::uint32_t entries = node.own;
            for (const NodeId child : nodes.children(id)) {
                ++children;
                ASSERT_TRUE(nodes[child].parent == id && nodes[child].depth == node.depth + 1);
                ASSERT_TRUE(holds(node.box, nodes[child].box.min) && holds(node.box, nodes[child].box.max));
                if (nodes[child].entries.count == 0) continue;
                ASSERT_GE(nodes[child].entries.first, node.own_entries().end());
                ASSERT_LE(nodes[child].entries.end(), node.entries.end());
                entries += nodes[child].entries.count;
            }
            ASSERT_EQ(entries, node.entries.count);
        }
        EXPECT_EQ(children + 1, nodes.size());
        EXPECT_EQ(depth, tree->summary().depth);
    });
}

TEST_P(EveryTree, CullsNothingThatIsInView) {
    Random random(1);
    std::size_t skipped = 0;
    for_each_tree([&](const Shared<Tree>& tree, const TreeSettings&) {
        if (!tree->query_caveat().empty()) return;
        const Surface surface(tree->mesh());
        for (int trial = 0; trial < 4; ++trial) {
            const Frustum frustum = random_camera(random).frustum();
            const std::vector<TriangleId> kept = tree->sources(tree->cull(frustum, {}).ranges);
            skipped += surface.size() - kept.size();
            for (TriangleId id = 0; id < surface.size(); ++id) {
                Polygon polygon = polygon_of(surface.corners(id));
                clip(polygon, frustum);
                ASSERT_TRUE(polygon.empty() || std::ranges::binary_search(kept, id)) << "triangle " << id;
            }
        }
    });
    EXPECT_GT(skipped, 0U);
}

void expect_same(const RayResult& found, const RayResult& wanted) {
    ASSERT_EQ(found.hit.has_value(), wanted.hit.has_value());
    if (!found.hit || !wanted.hit) return;
    EXPECT_EQ(found.hit->triangle, wanted.hit->triangle);
    EXPECT_EQ(found.hit->distance, wanted.hit->distance);
    EXPECT_EQ(found.hit->barycentric, wanted.hit->barycentric);
}

TEST_P(EveryTree, AnswersAsBruteForceDoes) {
    Random random(2);
    std::size_t hits = 0;
    for_each_tree([&](const Shared<Tree>& tree, const TreeSettings&) {
        if (!tree->query_caveat().empty()) return;
        Progress progress;
        const Shared<Queries> queries = prepare_queries(tree, progress).queries;
        const BruteForceQueries brute(tree->mesh());
        const std::vector<glm::vec3>& positions = tree->mesh().positions;
        for (int trial = 0; trial < 24; ++trial) {
            // Half of the rays aim at a vertex, where triangles tie and a cell's face is often near.
            const glm::vec3 origin = random_camera(random).eye;
            const glm::vec3 vertex = positions[random.below(static_cast<std::uint32_t>(positions.size()))];
            const glm::vec3 aim = trial % 2 == 0 ? vertex : random.direction() * 0.5F;
            Ray ray{origin, glm::normalize(aim - origin)};
            if (trial % 3 == 0) ray.max_distance = random.between(0, 2);
            const float radius = random.between(0.001F, 0.3F);

            const RayResult nearest = brute.nearest_hit(ray, nullptr);
            hits += nearest.hit ? 1 : 0;
            expect_same(queries->nearest_hit(ray, nullptr), nearest);
            EXPECT_EQ(queries->any_hit(ray, nullptr).hit, nearest.hit.has_value());
            RayResult in_batch;
            AnyHitResult any_in_batch;
            queries->nearest_hits({&ray, 1}, {&in_batch, 1});
            queries->any_hits({&ray, 1}, {&any_in_batch, 1});
            expect_same(in_batch, nearest);
            EXPECT_EQ(any_in_batch.hit, nearest.hit.has_value());
            expect_same(queries->first_touch(ray, radius, nullptr), brute.first_touch(ray, radius, nullptr));
            expect_same(queries->closest_point(origin, nullptr), brute.closest_point(origin, nullptr));
            std::vector<TriangleId> found{999};
            std::vector<TriangleId> wanted;
            queries->touching({aim, radius}, found, nullptr);
            brute.touching({aim, radius}, wanted, nullptr);
            EXPECT_EQ(found, wanted);
        }
    });
    EXPECT_GT(hits, 100U);
}

TEST_P(EveryTree, OrdersEachTriangleOnceAndRightlyIfItSaysSo) {
    const std::optional<TreeOrder>& order = type().order;
    ASSERT_EQ(order_of(type()) != nullptr, order.has_value());
    if (!order) return;
    Random random(3);
    for_each_tree([&](const Shared<Tree>& tree, const TreeSettings&) {
        const Camera camera = random_camera(random);
        DrawList list = order_source_of(tree)(camera);
        if (order->exact && tree->order_caveat().empty()) {
            EXPECT_EQ(judge(list, camera, {.size = {64, 36}}).wrong_blend, 0U);
        }
        std::ranges::sort(list.triangles);
        ASSERT_EQ(list.triangles.size(), tree->surface().size());
        for (TriangleId id = 0; id < list.triangles.size(); ++id) ASSERT_EQ(list.triangles[id], id);
    });
}

TEST_P(EveryTree, ReadsBackFromItsExport) {
    const ScratchFolder folder;
    for_each_tree([&](const Shared<Tree>& tree, const TreeSettings& settings) {
        Jobs jobs;
        Workbench bench(jobs);
        bench.set_model(tree->model());
        export_tree(folder / "tree.json", bench, {.tree = &type(), .trees = settings});
        const nlohmann::json read = nlohmann::json::parse(folder.read("tree.json"));
        EXPECT_TRUE(read["tree"] == type().name);
        ASSERT_EQ(read["nodes"].size(), tree->summary().nodes);
        for (NodeId id = 0; id < tree->summary().nodes; ++id) {
            const Range own = tree->nodes()[id].own_entries();
            const nlohmann::json& listed = read["nodes"][id]["triangles"];
            ASSERT_EQ(listed.size(), own.count);
            for (std::uint32_t i = 0; i < own.count; ++i) {
                const nlohmann::json& corners = read["triangles"][listed[i].get<std::size_t>()];
                const nlohmann::json& point = read["positions"][corners[2].get<std::size_t>()];
                ASSERT_EQ(glm::vec3(point[0].get<float>(), point[1].get<float>(), point[2].get<float>()),
                          tree->surface().corners(tree->triangle_at(own.first + i))[2]);
            }
        }
    });
}

TEST_P(EveryTree, PicksANodeThatHoldsThePickedTriangle) {
    for_each_tree([](const Shared<Tree>& tree, const TreeSettings&) {
        if (!tree->query_caveat().empty()) return;
        const Surface surface(tree->mesh());
        for (TriangleId id = 0; id < surface.size(); id += 5) {
            const NodeId node = tree->node_holding(id, centroid(surface.corners(id)));
            ASSERT_TRUE(std::ranges::binary_search(tree->sources(std::array{tree->nodes()[node].own_entries()}), id));
        }
    });
}

TEST_P(EveryTree, PlaysBackAndDrawsItsCells) {
    const Shared<Tree> tree = tree_of(type(), contract_models()[0], settings_to_try(type())[1]);
    Progress progress;
    const Sketch cells = draw_cells(tree, {.cells = Cells::all, .depths = {0, 3}}, progress).sketch;
    EXPECT_GT(cells.boxes.size() + cells.lines.size(), 3U);
    const auto playback = tree->make_playback();
    for (std::uint32_t step = 0; step <= tree->playback_length().steps; ++step) {
        ASSERT_FALSE(playback->after(step, palette_of(Theme::dark)).caption.empty()) << step;
    }
}

TEST_P(EveryTree, OffersEachOfItsSettingsAndIsRebuiltForNoOthers) {
    Settings settings;
    const SettingTable table = all_settings(settings);
    std::vector<std::string_view> offered;
    for (const auto* names : {&type().controls.main, &type().controls.secondary, &type().controls.rare})
        offered.insert(offered.end(), names->begin(), names->end());
    for (const std::string_view name : offered) EXPECT_NE(table.find(name), nullptr) << name;

    for (const Setting& setting : table) {
        const bool own = setting.group == type().group;
        // Triangles are chosen by clicking in the picture.
        if (own && setting.unit != Unit::triangle_id) {
            EXPECT_EQ(std::ranges::count(offered, setting.name), 1) << setting.name;
        }
        if (setting.form != Form::integer && setting.form != Form::choice && setting.form != Form::toggle) continue;
        const TreeSettings before = type().own_settings(settings.trees);
        setting.set({setting.get() == Value{1} ? setting.limits.min : 1});
        EXPECT_EQ(type().own_settings(settings.trees) != before, own || setting.name == "budget-mb") << setting.name;
    }
}

INSTANTIATE_TEST_SUITE_P(, EveryTree, ::testing::ValuesIn(tree_types().begin(), tree_types().end()),
                         [](const auto& tested) { return std::string(tested.param->name); });

}  // namespace
}  // namespace cleave::testing
