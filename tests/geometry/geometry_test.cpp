#include <gtest/gtest.h>

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "cleave/geometry/camera.hpp"
#include "cleave/geometry/clip.hpp"
#include "cleave/geometry/frustum.hpp"
#include "cleave/geometry/placement.hpp"
#include "cleave/mesh/bulk.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "support/models.hpp"

namespace cleave {
namespace {

glm::dvec3 projected(const Camera& camera, glm::dvec3 point) {
    const glm::dvec4 clip_space = camera.view_projection() * glm::dvec4(point, 1);
    return glm::dvec3(clip_space) / clip_space.w;
}

bool holds(const Frustum& frustum, glm::vec3 point) {
    return std::ranges::all_of(frustum.planes, [&](const Plane& plane) { return plane.distance(point) >= 0; });
}

std::array<glm::vec3, 8> corners_of(const Box& box) {
    std::array<glm::vec3, 8> corners{};
    for (unsigned i = 0; i < 8; ++i) corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1U, i & 2U, i & 4U));
    return corners;
}

Camera any_camera(Random& random) {
    return {.eye = random.direction() * 3.0F,
            .target = random.direction(),
            .up = random.direction(),
            .fov_degrees = random.between(10, 120),
            .aspect = random.between(0.3F, 3),
            .near_distance = 0.5,
            .far_distance = 6,
            .orthographic = random.below(2) == 0};
}

TEST(Camera, PointsAndRaysProjectBackToTheirPlaceOnTheScreen) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const Camera camera = any_camera(random);
        const glm::dvec2 screen{random.between(-1, 1), random.between(-1, 1)};
        EXPECT_LT(glm::distance(glm::dvec2(projected(camera, camera.point_at(screen, 2))), screen), 1e-9);
        const Ray ray = camera.ray_through(screen);
        EXPECT_LT(glm::distance(projected(camera, ray.origin), glm::dvec3(screen, -1)), 1e-4);
        EXPECT_LT(glm::distance(projected(camera, ray.at(ray.max_distance)), glm::dvec3(screen, 1)), 1e-4);
    }
}

TEST(Camera, LookingAlongUpStillHasAxes) {
    for (const glm::dvec3 up : {glm::dvec3(1, 0, 0), glm::dvec3(0, 1, 0), glm::dvec3(0, 0, 1), glm::dvec3(0, 0, -1)}) {
        const Camera camera{.eye = up * 4.0, .up = up};
        EXPECT_NEAR(glm::dot(glm::cross(camera.above(), camera.right()), camera.ahead()), 1, 1e-12);
    }
}

TEST(Camera, FramesABoxTightlyAtAnyScaleWithoutTurning) {
    Random random(2);
    for (int trial = 0; trial < 300; ++trial) {
        const float scale = std::array{1e-6F, 1.0F, 1e8F}[trial % 3];
        const glm::vec3 corner = random.direction() * scale;
        const Box box{corner, corner + random.between(glm::vec3(0.5F), glm::vec3(2)) * scale};
        Camera camera = any_camera(random);
        const glm::dvec3 ahead = camera.ahead();
        camera.frame(box);
        EXPECT_NEAR(glm::dot(camera.ahead(), ahead), 1, 1e-9);
        double reach = 0;
        for (const glm::vec3 point : corners_of(box)) {
            const glm::dvec3 seen = glm::abs(projected(camera, point));
            reach = std::max({reach, seen.x, seen.y});
            EXPECT_LT(seen.z, 1);
        }
        EXPECT_GT(reach, 0.85);
        EXPECT_LT(reach, 1);
    }
}

TEST(Camera, InsideABoxTheNearPlaneLiesAheadAndBeforeTheTarget) {
    Camera camera{.eye = {0, 0, 0}, .target = {0, 0, -0.01}};
    camera.fit_depth({glm::vec3(-1000), glm::vec3(1000)});
    EXPECT_GT(camera.near_distance, 0);
    EXPECT_LT(camera.near_distance, 0.01);
    EXPECT_GT(camera.far_distance, 1000);
}

TEST(Camera, AFarVertexDoesNotPushTheNearPlanePastTheBulk) {
    const Box bulk{glm::vec3(-1), glm::vec3(1)};
    Camera camera{.eye = {0, 0, 1.5}, .target = {0, 0, -1e6}};
    camera.fit_depth({glm::vec3(-1e6F), glm::vec3(1e6F)}, bulk);
    EXPECT_GT(camera.near_distance, 1e-3);
    EXPECT_LT(camera.near_distance, 0.05);
    EXPECT_GT(camera.far_distance, 1e6);
}

TEST(Bulk, LeavesOutFarVerticesAndNoOthers) {
    for (Mesh mesh : {testing::landscape(1, 0), testing::shards(3000, 9), testing::city(4, 1)}) {
        for (glm::vec3& position : mesh.positions) position += 3000.0F;
        const Box whole = bounds(mesh);
        EXPECT_EQ(bulk_bounds(mesh), whole);
        for (const glm::vec3 stray : {glm::vec3(0), glm::vec3(1e30F)}) {
            mesh.triangles.emplace_back(mesh.positions.size(), 0, 1);
            mesh.positions.push_back(stray);
            EXPECT_EQ(bulk_bounds(mesh), whole);
        }
    }
    EXPECT_TRUE(bulk_bounds({}).empty());
}

TEST(Clip, AFarCornerCostsTheNearOnesNoPrecision) {
    Polygon polygon{{-1e20, 0, 0}, {3, 0, 0}, {3, 1, 0}};
    clip(polygon, Plane{{1, 0, 0}, -1});
    EXPECT_NEAR(area(polygon), 2, 1e-12);
}

TEST(Frustum, HoldsWhatProjectsIntoClipSpace) {
    Random random(3);
    int inside = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const Camera camera = any_camera(random);
        const glm::vec3 point = random.between(glm::vec3(-4), glm::vec3(4));
        const glm::dvec3 seen = glm::abs(projected(camera, point));
        const bool visible = std::max({seen.x, seen.y, seen.z}) < 1;
        EXPECT_EQ(holds(camera.frustum(), point), visible);
        inside += visible ? 1 : 0;
    }
    EXPECT_GT(inside, 100);
}

TEST(Frustum, AFarPlaneAtInfinityRejectsNothing) {
    const Frustum frustum = Frustum::from_matrix(glm::infinitePerspective(1.0F, 1.0F, 0.1F));
    EXPECT_TRUE(holds(frustum, {0, 0, -1e30F}));
    EXPECT_FALSE(holds(frustum, {0, 0, -0.05F}));
}

TEST(Frustum, ClassifiesBoxesAsTheirCornersSay) {
    Random random(4);
    std::array<int, 3> seen{};
    for (int trial = 0; trial < 2000; ++trial) {
        const Frustum frustum = any_camera(random).frustum();
        const glm::vec3 corner = random.between(glm::vec3(-3), glm::vec3(3));
        const Box box{corner, corner + random.between(glm::vec3(0), glm::vec3(1))};
        PlaneMask crossed = 0;
        bool outside = false;
        for (unsigned i = 0; i < 6; ++i) {
            const auto behind = std::ranges::count_if(
                corners_of(box), [&](glm::vec3 point) { return frustum.planes[i].distance(point) < 0; });
            outside = outside || behind == 8;
            if (behind > 0) crossed |= 1U << i;
        }
        PlaneMask planes = kAllPlanes;
        const Containment containment = classify(frustum, box, planes);
        EXPECT_EQ(containment, outside        ? Containment::outside
                               : crossed != 0 ? Containment::crossing
                                              : Containment::inside);
        EXPECT_TRUE(outside || planes == crossed);
        ++seen[static_cast<std::size_t>(containment)];
    }
    EXPECT_GT(std::ranges::min(seen), 50);
}

TEST(Frustum, KeptRangesJoinWhereTheyMeet) {
    Culled culled;
    for (const Range range : {Range{0, 2}, Range{2, 3}, Range{6, 0}, Range{7, 1}}) keep_range(culled, range);
    EXPECT_EQ(culled.ranges, (std::vector<Range>{{0, 5}, {7, 1}}));
}

TEST(Clip, TheTwoSidesOfAPlaneAndTheOctantsOfABoxAddUp) {
    const Mesh mesh = testing::shards(200, 5);
    Random random(5);
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        const Triangle triangle = Surface(mesh).corners(id);
        const glm::vec3 normal = random.direction();
        const Plane plane{normal, -glm::dot(normal, centroid(triangle))};
        Polygon front = polygon_of(triangle);
        Polygon back = front;
        clip(front, plane);
        clip(back, Plane{-plane.normal, -plane.offset});
        EXPECT_NEAR(area(front) + area(back), area(triangle), 1e-12);
        for (const glm::dvec3& point : front) EXPECT_GT(plane.distance(point), -1e-6F);

        double sum = 0;
        for (const glm::vec3 corner : corners_of({glm::vec3(-2), glm::vec3(0)})) {
            Polygon part = polygon_of(triangle);
            clip(part, Box{corner, corner + 2.0F});
            sum += area(part);
        }
        EXPECT_NEAR(sum, area(triangle), 1e-12);
    }
}

TEST(Clip, KeepsTheBoundaryAndEmptiesWhatIsOutside) {
    Polygon polygon{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    clip(polygon, Plane{{0, 0, 1}, 0});
    EXPECT_EQ(polygon.size(), 3U);
    clip(polygon, Plane{{0, 0, 1}, -0.001F});
    EXPECT_TRUE(polygon.empty());

    Polygon wall{{-99, -99, -1}, {99, -99, -1}, {0, 99, -1}};
    clip(wall, Camera{.fov_degrees = 90, .aspect = 2}.frustum());
    EXPECT_NEAR(area(wall), 8 * 4, 1e-4);
}

TEST(Placement, TakesQueriesIntoModelSpace) {
    for (const double mirror : {1.0, -1.0}) {
        const glm::dmat4 matrix = glm::scale(glm::rotate(glm::translate(glm::dmat4(1), {5, -2, 7}), 0.8, {1, 2, 3}),
                                             glm::dvec3(3 * mirror, 3, 3));
        const Placement placement = Placement::from_matrix(matrix);
        const glm::dvec3 point{0.3, -1, 2};
        EXPECT_LT(glm::distance(placement.to_world(point), glm::dvec3(matrix * glm::dvec4(point, 1))), 1e-12);
        EXPECT_LT(glm::distance(placement.to_model(placement.to_world(point)), point), 1e-12);

        const Ray ray{{1, 2, 3}, {0.6F, 0, 0.8F}, 6};
        const Ray inner = placement.to_model(ray);
        EXPECT_FLOAT_EQ(inner.max_distance, 2);
        EXPECT_LT(glm::distance(placement.to_world(inner.at(2)), glm::dvec3(ray.at(6))), 1e-5);
        EXPECT_FLOAT_EQ(placement.to_model(Sphere{{0, 0, 0}, 6}).radius, 2);
    }
}

TEST(Placement, NamesWhatIsWrongWithAMatrix) {
    const auto complaint = [](int column, int row, double value) -> std::string {
        glm::dmat4 matrix(1);
        matrix[column][row] = value;
        try {
            Placement::from_matrix(matrix);
        } catch (const Error& error) {
            return error.what();
        }
        return "none";
    };
    EXPECT_NE(complaint(1, 0, 0.2).find("shears"), std::string::npos);
    EXPECT_NE(complaint(1, 1, 1.1).find("unevenly"), std::string::npos);
    EXPECT_NE(complaint(2, 2, 0).find("singular"), std::string::npos);
    EXPECT_NE(complaint(0, 3, 1).find("last row"), std::string::npos);
    EXPECT_NE(complaint(3, 0, kInfinity).find("finite"), std::string::npos);
    EXPECT_EQ(complaint(1, 0, 0.0001), "none");
}

TEST(Surface, PiecesTakeTheirSourcesFacingAndAttributes) {
    const std::array<Triangle, 2> triangles{{{{{9, 9, 9}, {8, 9, 9}, {9, 8, 8}}}, {{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}}}};
    Mesh mesh = testing::mesh_of(triangles);
    for (const glm::vec3& position : mesh.positions) mesh.uvs.emplace_back(position / 4.0F);
    const Pieces pieces{{{3, 1, 0}}, {{3, 4, 6}, {0, 1, 2}, {3, 6, 5}}, {1, 0, 1}, {4, 0, 1}};
    const Surface surface(mesh, pieces);

    EXPECT_EQ(surface.vertex_count(), 7U);
    EXPECT_EQ(surface.corners(0), (Triangle{{{0, 0, 0}, {4, 0, 0}, {3, 1, 0}}}));
    EXPECT_EQ(surface.facing(2), glm::dvec3(0, 0, 16));
    const CutAttributes cut = cut_attributes(surface);
    EXPECT_EQ(cut.uvs, (std::vector<glm::vec2>{{0.75F, 0.25F}}));
    EXPECT_TRUE(cut.normals.empty());
    EXPECT_EQ(distinct_sources(surface, std::array{2U, 0U}), std::vector{1U});
    EXPECT_EQ(Surface(mesh, Pieces{}), Surface(mesh));
}

}  // namespace
}  // namespace cleave
