#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "cleave/bsp/bsp.hpp"
#include "cleave/query/brute_force.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/shared.hpp"
#include "cleave/support/threads.hpp"
#include "paint/judge.hpp"
#include "paint/raster.hpp"
#include "paint/seen.hpp"
#include "paint/views.hpp"
#include "support/models.hpp"

namespace cleave {
namespace {

Sorter in_file_order(const Mesh& mesh) {
    return [&mesh](const Camera&) { return file_order_list(mesh); };
}

Sorter in_bsp_order(const Mesh& mesh) {
    return [&mesh, bsp = share(build_bsp(mesh))](const Camera& camera) {
        DrawList list{Surface(mesh, bsp->pieces)};
        back_to_front(mesh, *bsp, camera.viewpoint(), list.triangles);
        return list;
    };
}

// Squares that face +z, in this order. Each is given as x, y, z of its centre and half its side.
Mesh squares(std::initializer_list<glm::vec4> places) {
    std::vector<Triangle> triangles;
    for (const glm::vec4 place : places) {
        const auto at = [&](float x, float y) { return glm::vec3(place) + glm::vec3(x, y, 0) * place.w; };
        triangles.push_back({at(-1, -1), at(1, -1), at(1, 1)});
        triangles.push_back({at(-1, -1), at(1, 1), at(-1, 1)});
    }
    return testing::mesh_of(triangles);
}

// It shows x and y from -8 to 8.
const Camera kPlan{.eye = {0, 0, 8}, .fov_degrees = 90, .aspect = 1, .orthographic = true};

// One pixel's verdict by casting its ray at every triangle.
PixelVerdict traced_verdict(const DrawList& list, const Camera& camera, const JudgeSettings& judging,
                            glm::ivec2 pixel) {
    const glm::dvec2 screen = ((glm::dvec2(pixel) + 0.5) / glm::dvec2(judging.size) * 2.0 - 1.0) * glm::dvec2(1, -1);
    const glm::dvec3 from = camera.point_at(screen, 0);
    const glm::dvec3 step = camera.point_at(screen, 1) - from;
    std::vector<double> depths;
    std::vector<double> least_depths;  // each depth less its tolerance
    for (const TriangleId id : list.triangles) {
        const Triangle triangle = list.surface.corners(id);
        const glm::dvec3 normal = area_normal(triangle);
        const double depth = glm::dot(normal, glm::dvec3(triangle[0]) - from) / glm::dot(normal, step);
        const glm::vec3 point(from + step * depth);
        if (depth < camera.near_distance || depth > camera.far_distance) continue;
        if (!judging.back_faces && glm::dot(normal, step) > 0) continue;
        if (judging.section && judging.section->distance(point) < 0) continue;
        if (!glm::all(glm::greaterThan(barycentric(triangle, point), glm::vec3(0)))) continue;
        const double gap = 2 * judging.plane_thickness + 2e-7 * glm::length(camera.eye);
        depths.push_back(depth);
        least_depths.push_back(depth - 4e-4 * camera.half_height_at(depth) - 2e-7 * depth -
                               gap / std::abs(glm::dot(glm::normalize(normal), step)));
    }
    if (depths.empty()) return PixelVerdict::empty;
    if (least_depths.back() > std::ranges::min(depths)) return PixelVerdict::wrong_front;
    for (std::size_t later = 1; later < depths.size(); ++later) {
        if (least_depths[later] > std::ranges::min(std::span(depths).first(later))) return PixelVerdict::wrong_blend;
    }
    return PixelVerdict::right;
}

TEST(Judge, AgreesWithCastingARayThroughEachPixel) {
    Random random(1);
    std::array<std::size_t, 4> seen{};
    for (int trial = 0; trial < 32; ++trial) {
        const Mesh mesh = testing::shards(40, trial, 0.6F);
        const float distance = random.between(0.3F, 2);
        const Camera camera{.eye = random.direction() * distance,
                            .up = random.direction(),
                            .fov_degrees = 70,
                            .aspect = 0.9,
                            .near_distance = random.between(0.01F, 0.6F),
                            .far_distance = random.between(1.5F, 3),
                            .orthographic = (trial & 1) != 0};
        JudgeSettings judging{.size = {37, 41}, .back_faces = (trial & 2) != 0};
        if ((trial & 4) != 0) judging.section = Plane{random.direction(), 0.2F};
        if ((trial & 8) != 0) judging.plane_thickness = 0.01;
        const DrawList list = centroid_order_list(Surface(mesh), camera.viewpoint());

        const Verdict verdict = judge(list, camera, judging);
        std::vector<PixelVerdict> traced;
        traced.reserve(37 * 41);
        for (int i = 0; i < 37 * 41; ++i) traced.push_back(traced_verdict(list, camera, judging, {i % 37, i / 37}));
        ASSERT_TRUE(verdict.pixels == traced) << "trial " << trial;

        std::array<std::size_t, 4> counts{};
        for (const PixelVerdict pixel : traced) ++counts[static_cast<std::size_t>(pixel)];
        EXPECT_EQ(verdict.covered, traced.size() - counts[0]);
        EXPECT_EQ(verdict.wrong_blend, counts[2] + counts[3]);
        EXPECT_EQ(verdict.wrong_front, counts[3]);
        std::ranges::transform(seen, counts, seen.begin(), std::plus());
    }
    EXPECT_GT(std::ranges::min(seen), 1000U);
}

void expect_each_pixel_once(const Mesh& mesh, const Camera& camera, glm::ivec2 size) {
    const DrawList list = file_order_list(mesh);
    Progress progress;
    const Raster raster(list, camera, {.size = size}, progress);
    std::vector<int> painted(size.x * size.y);
    raster.each_band([&](int top, int) {
        raster.scan(top, [&](const PixelRun& run) {
            for (int x = run.first; x < run.end; ++x) ++painted[run.row * size.x + x];
        });
    });
    EXPECT_EQ(std::ranges::count(painted, 1), size.x * size.y);
}

TEST(Raster, PaintsEachPixelOnceFromInsideAClosedSurface) {
    Random random(2);
    for (const int steps : {1, 2, 20}) {
        const Mesh ball = testing::ball(steps);
        // From the centre and along an axis, edges and corners run through pixels' centres.
        Camera camera{.eye = {0, 0, 0}, .target = {0, 0, -1}, .fov_degrees = 90, .aspect = 1, .near_distance = 1e-6};
        expect_each_pixel_once(ball, camera, {65, 65});
        for (int trial = 0; trial < 10; ++trial) {
            camera.eye = random.direction() * 0.5F;
            camera.fov_degrees = 160;
            expect_each_pixel_once(ball, camera, {70, 99});
        }
    }
}

TEST(Raster, PaintsEachPixelOnceWhenEveryCornerLiesOnACentre) {
    const Camera above{.eye = {0, 0.5, 0}, .fov_degrees = 90, .aspect = 1, .orthographic = true};
    expect_each_pixel_once(testing::landscape(132, 0), above, {33, 33});
    expect_each_pixel_once(testing::landscape(128, 0), above, {32, 32});
}

TEST(Judge, DepthsWithinTheToleranceAreEqualAtAnyScale) {
    for (const float scale : {1e-7F, 1.0F, 1e9F}) {
        const auto wrong = [&](float gap) {
            const Mesh mesh = testing::scaled(squares({{0, 0, gap, 1}, {0, 0, 0, 1}}), scale);
            Camera camera{.eye = {1, 2, 9}};
            camera.frame(bounds(mesh));
            return judge(file_order_list(mesh), camera, {.size = {64, 36}}).wrong_front;
        };
        EXPECT_EQ(wrong(0), 0U);
        EXPECT_EQ(wrong(4e-4F), 0U);
        EXPECT_GT(wrong(7e-4F), 500U);
    }
}

TEST(Judge, FarGeometryDoesNotHideANearFault) {
    const Mesh alone = squares({{0, 0, 0.01F, 1}, {0, 0, 0, 1}});
    const Mesh vast = squares({{0, 0, -200, 1e5F}, {0, 0, 0.01F, 1}, {0, 0, 0, 1}});
    const JudgeSettings judging{.size = {64, 36}};
    // The last stands far off with a narrow lens, where a share of the depth alone would be too much.
    for (const Camera& camera : {Camera{.eye = {0, 0, 4}, .far_distance = 1e6},
                                 Camera{.eye = {0, 0, 4}, .far_distance = 1e6, .orthographic = true},
                                 Camera{.eye = {0, 0, 900}, .fov_degrees = 0.2, .far_distance = 1e6}}) {
        const Verdict verdict = judge(file_order_list(vast), camera, judging);
        EXPECT_GT(verdict.wrong_front, 400U);
        EXPECT_EQ(verdict.wrong_front, judge(file_order_list(alone), camera, judging).wrong_front);
    }
}

TEST(Judge, FacesWithinAGivenThicknessAreRightFromAnyAngle) {
    const Mesh mesh = squares({{0, 0, 0.01F, 1}, {0, 0, -0.01F, 1}});
    for (const bool orthographic : {false, true}) {
        for (const glm::dvec3 eye : {glm::dvec3(0, 0, 3), glm::dvec3(0, 3, 0.4)}) {
            const auto wrong = [&](double thickness) {
                return judge(file_order_list(mesh), {.eye = eye, .orthographic = orthographic},
                             {.size = {128, 72}, .plane_thickness = thickness})
                    .wrong_front;
            };
            EXPECT_EQ(wrong(0.0101), 0U);
            EXPECT_GT(wrong(0.008), 100U);
        }
    }
}

TEST(Judge, IsTheSameOnOneThread) {
    const Mesh mesh = testing::shards(20000, 3, 0.03F);
    const Camera camera{.eye = {0.2, 0.1, 1}};
    const Verdict threaded = judge(file_order_list(mesh), camera, {.size = {320, 180}});
    set_thread_limit(1);
    const Verdict serial = judge(file_order_list(mesh), camera, {.size = {320, 180}});
    set_thread_limit(0);
    EXPECT_GT(threaded.wrong_front, 0U);
    EXPECT_TRUE(threaded.pixels == serial.pixels);
}

TEST(Judge, ReportsProgressAndCanBeCancelled) {
    const Mesh mesh = testing::shards(10, 1);
    const JudgeSettings small{.size = {16, 9}};
    Progress progress;
    score_order(in_file_order(mesh), views_around(mesh, {}, 3), small, &progress);
    EXPECT_FLOAT_EQ(progress.fraction(), 1);
    progress.cancel();
    EXPECT_THROW(judge(file_order_list(mesh), {}, small, &progress), Cancelled);
    EXPECT_THROW(find_worst_view(mesh, in_file_order(mesh), {}, small, false, &progress), Cancelled);
}

TEST(DrawList, CentroidOrderIsAStableSortByDistance) {
    // The city has many centroids at equal distances.
    const Mesh mesh = testing::city(1500, 4);
    for (const Viewpoint& viewpoint : {Viewpoint{{40, 5, 60}}, Viewpoint{{}, glm::vec3(0.6F, 0, -0.8F)}}) {
        std::vector<float> distances;
        for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
            const glm::dvec3 offset = glm::dvec3(centroid(Surface(mesh).corners(id))) - glm::dvec3(viewpoint.eye);
            distances.push_back(static_cast<float>(
                viewpoint.direction ? glm::dot(offset, glm::dvec3(*viewpoint.direction)) : glm::length(offset)));
        }
        std::vector<TriangleId> sorted = file_order_list(mesh).triangles;
        std::ranges::stable_sort(sorted, std::greater(), [&](TriangleId id) { return distances[id]; });
        EXPECT_EQ(centroid_order_list(Surface(mesh), viewpoint).triangles, sorted);
    }
}

TEST(DrawList, DropsBackFacesAndGivesIndices) {
    const Mesh cube = testing::ball(1);
    DrawList list = file_order_list(cube);
    drop_back_faces(list, {{9, 0, 0}});
    EXPECT_EQ(index_buffer(list), (std::vector{cube.triangles[2], cube.triangles[3]}));
    drop_back_faces(list, {{9, 0, 0}, glm::vec3(1, 0, 0)});
    EXPECT_TRUE(list.triangles.empty());
}

TEST(ScoreOrder, AnEmptyPictureHasNothingWrong) {
    const Mesh mesh = testing::shards(10, 1);
    const std::array away{Camera{.eye = {0, 0, 5}, .target = {0, 0, 9}}};
    EXPECT_EQ(score_order(in_file_order(mesh), away, {.size = {16, 9}}).wrong_front, 0);
}

TEST(Views, SurroundTheMeshEvenly) {
    const Mesh mesh = testing::city(9, 1);
    const std::vector<Camera> cameras = views_around(mesh, {.up = {0, 0, 1}, .fov_degrees = 30}, 100);
    Random random(6);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::dvec3 wanted(random.direction());
        EXPECT_TRUE(std::ranges::any_of(cameras, [&](const Camera& c) { return glm::dot(c.ahead(), wanted) > 0.95; }));
    }
    for (const Camera& camera : cameras) {
        Camera framed = camera;
        framed.frame(bounds(mesh));
        EXPECT_LT(glm::distance(framed.eye, camera.eye), 1e-9);
        EXPECT_EQ(camera.up, glm::dvec3(0, 0, 1));
        EXPECT_EQ(camera.fov_degrees, 30);
    }
}

TEST(Views, TheWorstIsWhereAnOrderFailsAndThereIsNoneForAnExactOne) {
    const Mesh mesh = squares({{0, 0, 0, 1}, {0, 0, 0.1F, 1}});
    const JudgeSettings judging{.size = {64, 36}};
    const std::optional<Camera> worst = find_worst_view(mesh, in_file_order(mesh), {}, judging, false);
    ASSERT_TRUE(worst);
    EXPECT_LT(worst->eye.z, 0);
    const std::size_t wrong = judge(file_order_list(mesh), *worst, judging).wrong_front;
    for (const Camera& other : views_around(mesh, {}, 7))
        EXPECT_GE(wrong, judge(file_order_list(mesh), other, judging).wrong_front);
    EXPECT_FALSE(find_worst_view(mesh, in_bsp_order(mesh), {}, judging, true));
}

TEST(Views, TheWorstIsFoundAtSmallDetailInAVastScene) {
    const Mesh mesh = squares({{0, 0, -5, 1e5F}, {0, 0, 0.1F, 1}, {0, 0, 0, 1}});
    const JudgeSettings judging{.size = {64, 36}, .back_faces = false};
    const std::optional<Camera> worst = find_worst_view(mesh, in_file_order(mesh), {.eye = {0, 0, 4}}, judging, false);
    ASSERT_TRUE(worst);
    EXPECT_GT(judge(file_order_list(mesh), *worst, judging).wrong_front, 100U);
}

TEST(Seen, AreTheTrianglesThatRaysThroughThePixelsMeet) {
    const Mesh mesh = testing::shards(60, 3, 0.9F);
    const std::vector<TriangleId> all = file_order_list(mesh).triangles;
    const std::span<const TriangleId> ids(all);
    const glm::ivec2 size(40, 40);
    for (const bool orthographic : {false, true}) {
        const Camera camera{.eye = {0.3, 0.2, 2}, .aspect = 1, .orthographic = orthographic};
        std::set<TriangleId> met;
        std::vector<std::uint8_t> lost;
        for (int pixel = 0; pixel < size.x * size.y; ++pixel) {
            const glm::dvec2 at = (glm::dvec2(pixel % size.x, pixel / size.x) + 0.5) / glm::dvec2(size) * 2.0 - 1.0;
            const std::optional<Hit> hit = BruteForce(mesh).nearest_hit(camera.ray_through({at.x, -at.y})).hit;
            if (hit) met.insert(hit->triangle);
            lost.push_back(hit && hit->triangle >= 50 ? 1 : 0);
        }
        Progress progress;
        const Sighting whole = find_seen(mesh, all, {}, camera, {size}, progress);
        EXPECT_EQ(whole.seen, std::vector(met.begin(), met.end()));
        EXPECT_LT(whole.seen.size(), all.size());
        const Sighting partial = find_seen(mesh, ids.first(50), ids.subspan(50), camera, {size}, progress);
        EXPECT_GT(partial.lost_pixels, 10U);
        // Where two triangles cross, a pixel may lie within the tolerance.
        const auto differing =
            std::inner_product(lost.begin(), lost.end(), partial.lost.begin(), 0, std::plus{}, std::not_equal_to{});
        EXPECT_LE(differing, 2);
    }
}

TEST(Seen, GlassHidesNothingAndACoplanarTwinLosesNoPixel) {
    Mesh mesh = squares({{0, 0, 1, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}});
    const std::vector<TriangleId> drawn{0, 1, 2, 3};
    const std::vector<TriangleId> twin{4, 5};
    Progress progress;
    EXPECT_EQ(find_seen(mesh, drawn, {}, kPlan, {{32, 32}}, progress).seen, (std::vector<TriangleId>{0, 1}));
    mesh.materials = {{.opacity = 0.5F}, {}};
    mesh.triangle_materials = {0, 0, 1, 1, 1, 1};
    const Sighting sighting = find_seen(mesh, drawn, twin, kPlan, {{32, 32}}, progress);
    EXPECT_EQ(sighting.seen, drawn);
    EXPECT_EQ(sighting.lost_pixels, 0U);
}

}  // namespace
}  // namespace cleave
