#include <gtest/gtest.h>

#include <numeric>

#include "cleave/paint/hidden.hpp"
#include "cleave/paint/judge.hpp"
#include "cleave/paint/raster.hpp"
#include "cleave/support/random.hpp"
#include "cleave/support/threads.hpp"
#include "support/models.hpp"

namespace cleave {
namespace {

DrawList in_file_order(const Mesh& mesh) { return draw_list({&mesh}, Order::file, {}); }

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
PixelVerdict traced_verdict(const DrawList& list, const Camera& camera, const Judging& judging, glm::ivec2 pixel) {
    const glm::dvec2 screen = ((glm::dvec2(pixel) + 0.5) / glm::dvec2(judging.size) * 2.0 - 1.0) * glm::dvec2(1, -1);
    const glm::dvec3 from = camera.point_at(screen, 0);
    const glm::dvec3 step = camera.point_at(screen, 1) - from;
    const double tolerance = bounds(list.surface.mesh()).diagonal() * 2e-4;
    std::vector<double> depths;
    for (const TriangleId id : list.triangles) {
        const Triangle triangle = list.surface.corners(id);
        const glm::dvec3 normal = area_normal(triangle);
        const double depth = glm::dot(normal, glm::dvec3(triangle[0]) - from) / glm::dot(normal, step);
        const glm::vec3 point(from + step * depth);
        if (depth < camera.near_distance || depth > camera.far_distance) continue;
        if (!judging.back_faces && glm::dot(normal, step) > 0) continue;
        if (judging.section && judging.section->distance(point) < 0) continue;
        if (glm::all(glm::greaterThan(barycentric(triangle, point), glm::vec3(0)))) depths.push_back(depth);
    }
    if (depths.empty()) return PixelVerdict::empty;
    if (depths.back() > std::ranges::min(depths) + tolerance) return PixelVerdict::wrong_front;
    for (auto later = depths.begin(); later != depths.end(); ++later) {
        if (std::any_of(depths.begin(), later, [&](double earlier) { return *later > earlier + tolerance; }))
            return PixelVerdict::wrong_blend;
    }
    return PixelVerdict::right;
}

TEST(Judge, AgreesWithCastingARayThroughEachPixel) {
    Random random(1);
    std::array<std::size_t, 4> seen{};
    for (int trial = 0; trial < 32; ++trial) {
        const Mesh mesh = testing::shards(40, trial, 0.6F);
        const Camera camera{.eye = random.direction() * random.between(0.3F, 2),
                            .up = random.direction(),
                            .fov_degrees = 70,
                            .aspect = 0.9,
                            .near_distance = random.between(0.01F, 0.6F),
                            .far_distance = random.between(1.5F, 3),
                            .orthographic = (trial & 1) != 0};
        Judging judging{.size = {37, 41}, .back_faces = (trial & 2) != 0};
        if ((trial & 4) != 0) judging.section = Plane{random.direction(), 0.2F};
        const DrawList list = draw_list({&mesh}, Order::centroid, camera.viewpoint());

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
    const DrawList list = in_file_order(mesh);
    const Raster raster(list, camera, {.size = size});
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
            return judge(in_file_order(mesh), camera, {.size = {64, 36}}).wrong_front;
        };
        EXPECT_EQ(wrong(0), 0U);
        EXPECT_EQ(wrong(4e-4F), 0U);
        EXPECT_GT(wrong(7e-4F), 500U);
    }
}

TEST(Judge, IsTheSameOnOneThread) {
    const Mesh mesh = testing::shards(20000, 3, 0.03F);
    const Camera camera{.eye = {0.2, 0.1, 1}};
    const Verdict threaded = judge(in_file_order(mesh), camera, {.size = {320, 180}});
    set_thread_limit(1);
    const Verdict serial = judge(in_file_order(mesh), camera, {.size = {320, 180}});
    set_thread_limit(0);
    EXPECT_GT(threaded.wrong_front, 0U);
    EXPECT_TRUE(threaded.pixels == serial.pixels);
}

TEST(Judge, ReportsProgressAndCanBeCancelled) {
    const Mesh mesh = testing::shards(10, 1);
    const Judging small{.size = {16, 9}};
    Progress progress;
    score_order({&mesh}, Order::file, views_around(mesh, {}, 3), small, &progress);
    EXPECT_FLOAT_EQ(progress.fraction(), 1);
    progress.cancel();
    EXPECT_THROW(judge(in_file_order(mesh), {}, small, &progress), Cancelled);
    EXPECT_THROW(find_worst_view({&mesh}, Order::file, {}, small, false, &progress), Cancelled);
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
        std::vector<TriangleId> sorted = in_file_order(mesh).triangles;
        std::ranges::stable_sort(sorted, std::greater(), [&](TriangleId id) { return distances[id]; });
        EXPECT_EQ(draw_list({&mesh}, Order::centroid, viewpoint).triangles, sorted);
    }
}

TEST(DrawList, DropsBackFacesAndGivesIndices) {
    const Mesh cube = testing::ball(1);
    DrawList list = in_file_order(cube);
    drop_back_faces(list, {{9, 0, 0}});
    EXPECT_EQ(index_buffer(list), (std::vector{cube.triangles[2], cube.triangles[3]}));
    drop_back_faces(list, {{9, 0, 0}, glm::vec3(1, 0, 0)});
    EXPECT_TRUE(list.triangles.empty());
}

TEST(ScoreOrder, OnlyTheBspPaintsPiercingTrianglesRightly) {
    const Mesh mesh = testing::shards(60, 5);
    const Octree octree = build_octree(mesh, {.max_triangles = 4, .max_depth = 3, .straddle = Straddle::split});
    const Bsp bsp = build_bsp(mesh);
    for (const bool orthographic : {false, true}) {
        const std::vector<Camera> cameras = views_around(mesh, {.orthographic = orthographic}, 4);
        std::array<OrderScore, kPaintingOrders.size()> scores;
        Verdict last;
        std::ranges::transform(kPaintingOrders, scores.begin(), [&](Order order) {
            return score_order({&mesh, &octree, &bsp}, order, cameras, {.size = {160, 90}}, nullptr, &last);
        });
        const auto [file, by_centroid, by_octree, by_bsp] = scores;
        EXPECT_GT(file.wrong_front, by_centroid.wrong_front);
        EXPECT_GT(by_centroid.wrong_blend, by_centroid.wrong_front);
        EXPECT_GT(by_centroid.wrong_front, by_octree.wrong_front);
        EXPECT_GT(by_octree.wrong_front, 0);
        EXPECT_EQ(by_bsp.wrong_blend, 0);
        EXPECT_EQ(file.triangles, 60U);
        EXPECT_EQ(by_bsp.triangles, bsp.pieces.triangles.size());
        EXPECT_GT(last.covered, 500U);
    }
}

TEST(ScoreOrder, AnEmptyPictureHasNothingWrong) {
    const Mesh mesh = testing::shards(10, 1);
    const std::array away{Camera{.eye = {0, 0, 5}, .target = {0, 0, 9}}};
    EXPECT_EQ(score_order({&mesh}, Order::file, away, {.size = {16, 9}}).wrong_front, 0);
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
    const Bsp bsp = build_bsp(mesh);
    const Judging judging{.size = {64, 36}};
    const std::optional<Camera> worst = find_worst_view({&mesh}, Order::file, {}, judging, false);
    ASSERT_TRUE(worst);
    EXPECT_LT(worst->eye.z, 0);
    const std::size_t wrong = judge(in_file_order(mesh), *worst, judging).wrong_front;
    for (const Camera& other : views_around(mesh, {}, 7))
        EXPECT_GE(wrong, judge(in_file_order(mesh), other, judging).wrong_front);
    EXPECT_FALSE(find_worst_view({&mesh, nullptr, &bsp}, Order::bsp, {}, judging, true));
}

TEST(Hidden, LeavesOutWhatOpaqueTrianglesCover) {
    // Covered, partly covered, out of the picture, a speck behind, a speck in the open, the cover, a speck upon it.
    const Mesh mesh = squares({{0, 0, 0, 1},
                               {3, 0, 0, 1},
                               {20, 0, 0, 1},
                               {1, 1, 0, 0.001F},
                               {6, 6, 0, 0.001F},
                               {0, 0, 1, 3},
                               {1, 1, 1, 0.001F}});
    const auto squares_shown = [&](bool opaque) {
        DrawList list = in_file_order(mesh);
        drop_hidden(list, kPlan, {.size = {32, 32}}, [&](TriangleId) { return opaque; });
        std::string shown;
        for (const TriangleId id : list.triangles) shown += std::to_string(id / 2);
        return shown;
    };
    EXPECT_EQ(squares_shown(true), "11445566");
    EXPECT_EQ(squares_shown(false), "001133445566");
}

}  // namespace
}  // namespace cleave
