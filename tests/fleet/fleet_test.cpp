#include "workspaces/fleet/fleet.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "allocations.hpp"
#include "cleave/loose/inspect.hpp"
#include "cleave/query/brute_force.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "support/models.hpp"
#include "support/trees.hpp"
#include "workspaces/fleet/impact.hpp"

namespace cleave::testing {
namespace {

// Far from unit size and off its origin, so that a slip in a placement shows.
Mesh displaced(Mesh mesh) {
    for (glm::vec3& position : mesh.positions) position = position * 30.0F + glm::vec3(100, -20, 5);
    return mesh;
}

Hull hull_of(const Mesh& mesh, UpAxis up = UpAxis::y) {
    Progress progress;
    const Shared<Tree> tree = tree_of(default_tree_type(), model_of(mesh), {.octree = {.max_triangles = 8}});
    return {prepare_queries(tree, progress).queries, bounds(mesh), up};
}

void run_for(Fleet& fleet, int steps) {
    for (int i = 0; i < steps; ++i) fleet.step();
}

std::vector<glm::vec3> positions_in(const Fleet& fleet) {
    std::vector<glm::vec3> all;
    for (const Ship& ship : fleet.ships()) all.push_back(ship.bounds.center);
    for (const Missile& missile : fleet.missiles()) all.push_back(missile.position);
    for (const Spark& spark : fleet.sparks()) all.push_back(spark.position);
    return all;
}

// Of missiles fired into a fleet that has none of its own.
std::vector<std::optional<Impact>> impacts_along(const std::vector<Ray>& paths, const Fleet& fleet, const Hull& hull) {
    LooseOctree tree = fleet.tree();
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
        tree.add(Fleet::kFirstMissileId + i, {paths[i].origin, kMissileRadius});
    }
    std::vector<std::optional<Impact>> impacts;
    FleetSample work;
    find_impacts(paths, tree, fleet.ships(), *hull.queries, impacts, work);
    return impacts;
}

class FleetTest : public ::testing::Test {
protected:
    // Against every triangle of every ship.
    std::optional<Impact> brute_impact(const Fleet& fleet, const Ray& path) const {
        std::optional<Impact> first;
        for (std::uint32_t i = 0; i < fleet.ships().size(); ++i) {
            const Placement& placement = fleet.ships()[i].placement;
            const Sphere missile = placement.to_model(Sphere{path.origin, kMissileRadius});
            const std::optional<Hit> hit = BruteForce(mesh).first_touch(placement.to_model(path), missile.radius).hit;
            if (!hit) continue;
            const Impact impact{i, static_cast<float>(hit->distance * placement.scale),
                                glm::vec3(placement.to_world(glm::dvec3(hit->point)))};
            if (!first || impact.distance < first->distance) first = impact;
        }
        return first;
    }

    const Mesh mesh = displaced(shards(40, 1, 0.9F));
    const Hull hull = hull_of(mesh);
};

TEST_F(FleetTest, EachShipIsReportedInTheCellThatHoldsItAndWhenItGotThere) {
    // Such a root has to grow, which changes every cell's depth.
    Fleet fleet(hull, {.ships = 30, .missiles = 0, .initial_size = 8, .min_size = 2});
    const auto reach = [](const LooseCell& cell, glm::vec3 point) {
        const glm::vec3 apart = glm::abs(point - cell.center);
        return std::max({apart.x, apart.y, apart.z}) / cell.half_size;
    };
    int changes = 0;
    for (int step = 0; step < 200; ++step) {
        const std::vector<ShipCell> before(fleet.ship_cells().begin(), fleet.ship_cells().end());
        fleet.step();
        for (std::size_t ship = 0; ship < before.size(); ++ship) {
            const ShipCell& now = fleet.ship_cells()[ship];
            const glm::vec3 center = fleet.ships()[ship].bounds.center;
            ASSERT_LE(reach(now.cell, center), 1);
            const bool changed = now.since == fleet.steps();
            ASSERT_EQ(changed, reach(before[ship].cell, center) > 1);
            ASSERT_TRUE(!changed || now.previous->center == before[ship].cell.center);
            changes += changed ? 1 : 0;
        }
    }
    EXPECT_GT(changes, 30);
    EXPECT_FALSE(cell_holding(fleet.tree(), 30));
}

TEST_F(FleetTest, TheSeedAloneDecidesTheBattle) {
    Fleet fleet(hull, {});
    Fleet other_cells(hull, {.initial_size = 500, .min_size = 1, .purge_every = 7});
    Fleet other_seed(hull, {.seed = 2});
    for (Fleet* each : {&fleet, &other_cells, &other_seed}) run_for(*each, 300);
    EXPECT_GT(fleet.impacts(), 100U);
    EXPECT_EQ(positions_in(fleet), positions_in(other_cells));
    EXPECT_NE(positions_in(fleet), positions_in(other_seed));

    other_seed.set_settings({});
    EXPECT_EQ(other_seed.steps(), 0U);
    run_for(other_seed, 300);
    EXPECT_EQ(positions_in(fleet), positions_in(other_seed));
}

TEST_F(FleetTest, ImpactsAreThoseOfBruteForce) {
    Fleet fleet(hull, {.ships = 40, .missiles = 0});
    run_for(fleet, 100);
    Random random(4);
    // Fewer missiles than ships, then more.
    for (const std::size_t salvo : {40U, 40U, 40U, 300U}) {
        std::vector<Ray> paths(salvo);
        for (Ray& path : paths) {
            const glm::vec3 center = fleet.ships()[random.below(40)].bounds.center;
            const glm::vec3 aim = random.between(center - 0.6F, center + 0.6F);
            path.direction = random.direction();
            path.max_distance = random.below(2) == 0 ? random.between(0.1F, 1) : random.between(1, 30);
            path.origin = aim - path.direction * (path.max_distance * random.between(0.5F, 1.2F));
        }
        const std::vector<std::optional<Impact>> found = impacts_along(paths, fleet, hull);
        std::size_t hits = 0;
        for (std::size_t i = 0; i < salvo; ++i) {
            const std::optional<Impact> expected = brute_impact(fleet, paths[i]);
            ASSERT_EQ(found[i].has_value(), expected.has_value());
            if (!expected) continue;
            ++hits;
            EXPECT_EQ(found[i]->ship, expected->ship);
            EXPECT_NEAR(found[i]->distance, expected->distance, 1e-4);
            EXPECT_LT(glm::distance(found[i]->point, paths[i].at(found[i]->distance)), kMissileRadius + 1e-4);
        }
        EXPECT_GT(hits, salvo / 5);
        EXPECT_LT(hits, salvo);
    }
}

TEST_F(FleetTest, NoMissileFliesThroughAShipAndEverySparkIsOnOne) {
    Fleet fleet(hull, {.ships = 6, .missiles = 8});
    std::uint64_t sparks = 0;
    for (int step = 0; step < 400; ++step) {
        const std::vector<Missile> before(fleet.missiles().begin(), fleet.missiles().end());
        fleet.step();
        for (std::size_t i = 0; i < before.size(); ++i) {
            const Ray path = next_step({before[i].position, fleet.missiles()[i].velocity});
            const bool flew_on = path.at(path.max_distance) == fleet.missiles()[i].position;
            EXPECT_FALSE(flew_on && brute_impact(fleet, path));
        }
        for (const Spark& spark : fleet.sparks()) {
            if (spark.age > 0) continue;
            ++sparks;
            EXPECT_TRUE(brute_impact(fleet, {spark.position, {0, 0, 1}, 0}));
        }
    }
    EXPECT_GT(sparks, 20U);
    EXPECT_EQ(sparks, fleet.impacts());
}

TEST_F(FleetTest, AMissileFasterThanAShipsLengthAStepStillHits) {
    const Hull round = hull_of(displaced(ball(4)));
    const Fleet fleet(round, {.ships = 1, .missiles = 0});
    const glm::vec3 center = fleet.ships()[0].bounds.center;
    const Ray path = next_step({center - glm::vec3(10, 0, 0), {50 / kFleetStepSeconds, 0, 0}});
    ASSERT_GT(glm::distance(path.at(path.max_distance), center), 30);

    for (const std::size_t salvo : {1U, 2U}) {
        const std::optional<Impact> impact = impacts_along(std::vector(salvo, path), fleet, round).back();
        ASSERT_TRUE(impact);
        // The ship's radius of 1 reaches the corners of the ball's box.
        EXPECT_NEAR(impact->distance, 10 - 1 / std::sqrt(3.0) - kMissileRadius, 0.03);
    }
}

TEST_F(FleetTest, ShipsTurnSmoothlyAndFaceWhereTheyFly) {
    for (const UpAxis up : {UpAxis::y, UpAxis::z}) {
        const glm::dvec3 nose = up == UpAxis::y ? glm::dvec3(0, 0, 1) : glm::dvec3(0, -1, 0);
        Fleet fleet(hull_of(mesh, up), {.ships = 1, .missiles = 0});
        for (int step = 0; step < 3000; ++step) {
            const Ship before = fleet.ships()[0];
            fleet.step();
            const auto& [placement, sphere] = fleet.ships()[0];
            const glm::dvec3 way = glm::normalize(sphere.center - before.bounds.center);
            ASSERT_GT(glm::dot(placement.rotation * nose, way), 0.9999);
            ASSERT_NEAR(glm::determinant(placement.rotation), 1, 1e-5);
            for (int axis = 0; axis < 3; ++axis) {
                ASSERT_LT(glm::distance(placement.rotation[axis], before.placement.rotation[axis]), 0.08);
            }
            ASSERT_NEAR(glm::distance(placement.to_world(hull.bounds.max), glm::dvec3(sphere.center)), 1, 1e-5);
        }
    }
}

TEST_F(FleetTest, StraysMakeTheRootGrow) {
    const FleetSettings settings{.missiles = 0, .purge_every = 0};
    Fleet fleet(hull, settings);
    EXPECT_EQ(loose_cells(fleet.tree())[0].half_size, settings.initial_size / 2);
    run_for(fleet, 900);
    EXPECT_GT(loose_cells(fleet.tree())[0].half_size, settings.initial_size / 2);
    const auto strays = std::ranges::count_if(fleet.ships(), [&](const Ship& ship) {
        return glm::length(ship.bounds.center) > fleet_arena(settings).diagonal() / 2;
    });
    EXPECT_GT(strays, 0);
    EXPECT_LT(strays, 10);

    EXPECT_GT(fleet.history().back().excess_nodes, 0U);
    fleet.purge();
    EXPECT_EQ(fleet.tree().excess_node_count(), 0U);
}

TEST_F(FleetTest, CountsChangeWithoutARestart) {
    Fleet fleet(hull, {});
    for (const auto& [ships, missiles] : {std::pair{300U, 10U}, {2U, 200U}, {1U, 50U}, {0U, 50U}, {20U, 0U}}) {
        fleet.set_settings({.ships = ships, .missiles = missiles});
        run_for(fleet, 20);
        EXPECT_EQ(fleet.ships().size(), ships);
        EXPECT_EQ(fleet.missiles().size(), missiles);
        EXPECT_EQ(fleet.tree().size(), ships + missiles);
    }
    EXPECT_THROW(fleet.set_settings({.min_size = 0}), Error);
    EXPECT_THROW(fleet.set_settings({.initial_size = -1}), Error);
    EXPECT_EQ(fleet.ships().size(), 20U);
    EXPECT_EQ(fleet.steps(), 100U);
}

TEST_F(FleetTest, MemoryStaysLevelOverAHundredThousandSteps) {
    const std::size_t at_start = bytes_allocated();
    Fleet fleet(hull, {.ships = 25, .missiles = 4, .min_size = 2, .purge_every = 60});
    run_for(fleet, 10'000);
    const std::size_t settling = bytes_allocated() - at_start;
    run_for(fleet, 90'000);
    // A rare crowd may still double a vector, but a leak would make this nine times as much.
    EXPECT_LT(bytes_allocated() - at_start - settling, settling);
    EXPECT_GT(fleet.impacts(), 1000U);
}

}  // namespace
}  // namespace cleave::testing
