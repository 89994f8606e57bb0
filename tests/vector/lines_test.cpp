#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>

#include "cleave/bsp/bsp.hpp"
#include "vector/hidden_lines.hpp"
#include "vector/pane_scene.hpp"
#include "vector/scenes.hpp"

namespace cleave::testing {
namespace {

double line_length(const Soup& soup, const Camera& camera = kFrontView, double crease_angle = 30) {
    return drawn_length(group_named(line_drawing(frame_of(plain_layer(mesh_of(soup)), camera), crease_angle), "lines"));
}

TEST(HiddenLines, AgreeWithRaysAtPointsAlongThem) {
    Random random(1);
    std::array<int, 2> judged{};
    for (int view = 0; view < 12; ++view) {
        const Mesh mesh = view < 6 ? shards(80, view, 0.6F) : city(12, view);
        const Pane pane = frame_of(plain_layer(mesh), random_camera(random, view)).panes[0];
        Progress progress;
        const vectors::PaneScene models(pane, view % 2 == 0, progress);
        for (int line = 0; line < 40; ++line) {
            const glm::vec3 from = random.between(glm::vec3(-1), glm::vec3(1));
            const glm::vec3 to = random.between(glm::vec3(-1), glm::vec3(1));
            const auto segment = models.projection().segment(from, to);
            if (!segment) continue;
            const std::vector<vectors::Interval> visible = visible_parts(models.scene(), *segment);
            for (int sample = 0; sample < 10; ++sample) {
                const double along = random.unit();
                const auto near_end = [&](vectors::Interval part) {
                    return std::min(std::abs(along - part.from), std::abs(along - part.to)) * segment->length() < 0.1;
                };
                const Ray ray = ray_at(pane, segment->at(along));
                const double gap =
                    std::ranges::min(distances_along(ray, mesh)) -
                    glm::distance(glm::dvec3(ray.origin), models.projection().unproject(segment->at(along)));
                if (std::abs(gap) < 0.003 || std::ranges::any_of(visible, near_end)) continue;
                const bool drawn = std::ranges::any_of(visible, [&](auto p) { return p.from < along && along < p.to; });
                ASSERT_EQ(drawn, gap > 0) << "view " << view << ", line " << line << ", gap " << gap;
                ++judged[drawn ? 1 : 0];
            }
        }
    }
    EXPECT_GT(std::ranges::min(judged), 500);
}

// Among loose triangles, a line belongs exactly where the nearest triangle changes.
TEST(LineDrawing, SeparatesThePointsAtWhichRaysHitDifferentTriangles) {
    Random random(2);
    std::array<int, 2> judged{};
    for (int view = 0; view < 6; ++view) {
        const Mesh mesh = shards(40, view, 0.8F);
        const Frame frame = frame_of(plain_layer(mesh), random_camera(random, view));
        const VectorPicture picture = line_drawing(frame, 0);
        const std::vector<Polyline>& lines = group_named(picture, "lines").strokes.at(0).lines;
        const auto hit_at = [&](glm::dvec2 pixel) {
            const std::vector<double> distances = distances_along(ray_at(frame.panes[0], pixel), mesh);
            const auto nearest = std::ranges::min_element(distances);
            return *nearest < kInfinity ? nearest - distances.begin() : -1;
        };
        for (int sample = 0; sample < 500; ++sample) {
            const glm::dvec2 point(random.between(glm::vec3(5), glm::vec3(395)));
            if (hit_at(point - 2.0) == hit_at(point + 2.0)) continue;
            EXPECT_TRUE(std::ranges::any_of(lines, [&](auto& line) { return distance_to(line, point) < 2.9; })) << view;
            ++judged[0];
        }
        for (const Polyline& line : lines) {
            for (std::size_t i = 1; i < line.size(); ++i) {
                const glm::dvec2 run = line[i] - line[i - 1];
                if (glm::length(run) < 10) continue;
                const glm::dvec2 aside = glm::normalize(glm::dvec2(-run.y, run.x)) * 0.2;
                EXPECT_NE(hit_at(line[i] - run / 2.0 + aside), hit_at(line[i] - run / 2.0 - aside)) << view;
                ++judged[1];
            }
        }
    }
    EXPECT_GT(std::ranges::min(judged), 100);
}

TEST(LineDrawing, ShowsNoSeamWithinAFlatSurface) {
    const Soup whole = card({-2, -1}, {2, 1});
    const Soup left = card({-2, -1}, {0, 1});
    const std::vector<Soup> rectangles{whole,
                                       whole + whole,
                                       whole + quad({-2, -1, 0}, {0, 2, 0}, {4, 0, 0}),
                                       whole + card({-1, -0.5F}, {1, 0.5F}),
                                       left + card({-0.7F, -1}, {2, 1}),
                                       left + card({1e-4F, -1}, {2, 1}, 1e-4F),
                                       left + card({0, -1}, {2, 0.3F}) + card({0, 0.3F}, {2, 1})};
    const Camera oblique{.eye = {3, 2, 6}, .aspect = 1};
    for (std::size_t i = 0; i < rectangles.size(); ++i) {
        EXPECT_NEAR(line_length(rectangles[i]), 12, 0.01) << i;
        EXPECT_NEAR(line_length(rectangles[i], oblique, 0), line_length(whole, oblique), 0.02) << i;
    }
    const Soup half = block({-1, -1, -1}, {0, 1, 1});
    const double one_block = line_length(block({-1, -1, -1}, {1, 1, 1}), oblique);
    EXPECT_NEAR(line_length(half + block({0, -1, -1}, {1, 1, 1}), oblique), one_block, 0.02);
    EXPECT_NEAR(line_length(half + block({-0.5F, -1, -1}, {1, 1, 1}), oblique), one_block, 0.02);
}

TEST(LineDrawing, DrawsStepsCreasesAndCrossingsOnce) {
    const Soup wall = card({-2, -1}, {2, 1});
    EXPECT_NEAR(line_length(wall + card({-1, -0.5F}, {1, 0.5F}, 0.01F)), 18, 0.01);
    EXPECT_NEAR(line_length(wall + card({-1, -0.5F}, {1, 0.5F}, -0.01F)), 12, 0.01);
    EXPECT_NEAR(line_length(block({-1, -1, -1}, {1, 1, 1})), 8, 0.01);
    // A card that is seen edge-on is one line.
    EXPECT_NEAR(line_length(quad({-1, 0, -1}, {2, 0, 0}, {0, 0, 2})), 2, 0.01);
    // These meet at 14 degrees, which makes a crease only if the angle is less, but a crossing at any.
    const Soup folded = card({-2, -1}, {0, 1}) + quad({0, -1, 0}, {2, 0, 0.5F}, {0, 2, 0});
    EXPECT_NEAR(line_length(folded, kFrontView, 15), 12, 0.01);
    EXPECT_NEAR(line_length(folded, kFrontView, 13), 14, 0.01);
    EXPECT_NEAR(line_length(wall + quad({-1, -0.5F, -0.25F}, {2, 0, 0.5F}, {0, 1, 0})), 16, 0.01);
    // The sides of the picture are no borders, but a section's edge is one.
    Frame vast = frame_of(plain_layer(mesh_of(card({-1e5F, -1e5F}, {1e5F, 1e5F}))));
    EXPECT_TRUE(line_drawing(vast, 30).panes[0].groups.empty());
    vast.panes[0].section = Plane{{1, 0, 0}, 1};
    EXPECT_NEAR(drawn_length(group_named(line_drawing(vast, 30), "lines")), 8, 0.01);
}

TEST(LineDrawing, IsTheSameForTheBspsPiecesAndAtAnyScale) {
    const Camera camera{.eye = {1, 2, 3}, .aspect = 1};
    for (const Mesh& mesh : {shards(30, 3, 0.8F), city(10, 3)}) {
        const double plain = drawn_length(group_named(line_drawing(frame_of(plain_layer(mesh), camera), 30), "lines"));
        EXPECT_GT(plain, 5);
        for (const float scale : {1e-9F, 1.0F, 1e9F}) {
            ModelLayer layer = plain_layer(scaled(mesh, scale));
            layer.pieces = share(build_bsp(*layer.mesh).pieces);
            layer.ranges = {{0, layer.surface().size()}};
            const Camera far{camera.eye * double{scale}, {0, 0, 0}, {0, 1, 0}, 45, 1, 0.1 * scale, 100.0 * scale};
            EXPECT_NEAR(drawn_length(group_named(line_drawing(frame_of(layer, far), 30), "lines")), plain, plain / 500);
        }
    }
}

TEST(LineDrawing, ASmoothBallIsOnePolylineWithNoGap) {
    const VectorPicture picture = line_drawing(frame_of(plain_layer(ball(12)), {.eye = {1, 2, 3}, .aspect = 1}), 30);
    const std::vector<Polyline>& lines = group_named(picture, "lines").strokes.at(0).lines;
    ASSERT_EQ(lines.size(), 1U);
    // The focal length is 482.8 pixels, and the tangent of the ball's angular radius is 1 / sqrt(13).
    for (const glm::dvec2 point : lines[0]) EXPECT_NEAR(glm::distance(point, glm::dvec2(200)), 133.9, 1);
    for (int degrees = 0; degrees < 360; ++degrees) {
        const double angle = glm::radians(static_cast<double>(degrees));
        EXPECT_LT(distance_to(lines[0], 200.0 + glm::dvec2(std::cos(angle), std::sin(angle)) * 133.9), 1) << degrees;
    }
}

TEST(Sketches, LinesBehindAnInstanceAreFaintOrGone) {
    ModelLayer layer = plain_layer(mesh_of(card({0, -1}, {1, 1})));
    layer.instances = share(std::vector{glm::mat4(1), glm::translate(glm::mat4(1), {-2, 0, 0})});
    Frame frame = frame_of(layer);
    Sketch sketch;
    sketch.line({-3, 0, -1}, {3, 0, -1}, {255, 0, 0, 255}, 2);
    sketch.line({-3, 0.5F, 0}, {3, 0.5F, 0}, {255, 0, 0, 255}, 2);
    sketch.dot({0.5F, -0.5F, 0}, {255, 0, 0, 255}, 2);
    frame.panes[0].sketches = {{.sketch = share(sketch), .hidden_opacity = 0.25F, .name = "rays"}};
    const VectorPicture picture = vectorise(frame, 3);
    EXPECT_NEAR(drawn_length(group_named(picture, "rays")), 10, 0.01);
    EXPECT_EQ(group_named(picture, "rays").strokes.at(0).lines.back(), Polyline(2, {225, 225}));
    EXPECT_NEAR(drawn_length(group_named(picture, "rays-hidden")), 2, 0.01);
    EXPECT_EQ(group_named(picture, "rays-hidden").strokes.at(0).colour.a, 64);
    EXPECT_EQ(group_named(picture, "rays-hidden").strokes.at(0).width, 6);
    frame.panes[0].sketches[0].hidden_opacity = 0;
    EXPECT_EQ(vectorise(frame).panes[0].groups.size(), picture.panes[0].groups.size() - 1);
}

TEST(Sketches, GoOnBeyondTheFarPlane) {
    Frame frame = frame_of(plain_layer(mesh_of(card({-1, 1}, {1, 2}))));
    const auto beyond = static_cast<float>(-2 * frame.panes[0].camera.far_distance);
    Sketch sketch;
    sketch.line({-3, 0, beyond}, {3, 0, beyond}, Colour(255), 1);
    frame.panes[0].sketches = {{share(sketch)}};
    EXPECT_NEAR(drawn_length(group_named(vectorise(frame), "cells")), 6, 0.01);
}

TEST(Sketches, ALineDrawingLeavesACommonStretchToTheModel) {
    Frame frame = frame_of(plain_layer(mesh_of(card({-1, -1}, {1, 1}))));
    Sketch sketch;
    sketch.box({{-1, -1, -1}, {2, 1, 0}}, Colour(255), 1);
    frame.panes[0].sketches = {{share(sketch)}};
    const VectorPicture picture = line_drawing(frame, 30);
    EXPECT_NEAR(drawn_length(group_named(picture, "lines")), 8, 0.01);
    EXPECT_NEAR(drawn_length(group_named(picture, "cells")), 4, 0.01);
    EXPECT_EQ(picture.panes[0].groups.size(), 2U);
}

TEST(Wireframe, FollowsTheDepthOrThePaintedOrder) {
    ModelLayer layer = plain_layer(mesh_of(card({-1, -1}, {1, 1}, 1) + card({-2, -2}, {2, 2})));
    layer.wireframe = true;
    const auto length = [&] { return drawn_length(group_named(vectorise(frame_of(layer)), "wireframe")); };
    EXPECT_NEAR(length(), 24 + std::sqrt(32), 0.02);
    layer.depth = DepthUse::painted;
    EXPECT_NEAR(length(), 16 + std::sqrt(32), 0.02);
}

}  // namespace
}  // namespace cleave::testing
