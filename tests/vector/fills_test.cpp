#include <gtest/gtest.h>

#include "frame/lighting.hpp"
#include "vector/scenes.hpp"

namespace cleave::testing {
namespace {

bool contains(const VectorFill& fill, glm::dvec2 point) {
    int winding = 0;
    for (const Polyline& ring : fill.rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 a = ring[i] - point;
            const glm::dvec2 b = ring[(i + 1) % ring.size()] - point;
            if ((a.y < 0) != (b.y < 0) && (vectors::cross(a, b) > 0) == (a.y < 0)) winding += a.y < 0 ? 1 : -1;
        }
    }
    return winding != 0;
}

std::vector<VectorFill> all_fills(const VectorGroup& group) {
    std::vector<VectorFill> all = group.tiles;
    all.insert(all.end(), group.fills.begin(), group.fills.end());
    return all;
}

double filled_area(const VectorGroup& group) {
    double twice = 0;
    for (const VectorFill& fill : all_fills(group)) {
        for (const Polyline& ring : fill.rings) {
            for (std::size_t i = 0; i < ring.size(); ++i) twice += vectors::cross(ring[i], ring[(i + 1) % ring.size()]);
        }
    }
    return twice / 2 / (50 * 50);
}

// Paints the fills at one point, over black. Returns nothing if the point is too near an outline to judge.
std::optional<glm::vec3> painted_at(const std::vector<VectorFill>& fills, glm::dvec2 point) {
    glm::vec3 colour(0);
    for (const VectorFill& fill : fills) {
        if (std::ranges::any_of(fill.rings, [&](auto& ring) { return distance_to(ring, point, true) < 0.1; }))
            return std::nullopt;
        if (contains(fill, point))
            colour = glm::mix(colour, glm::vec3(unit_colour(fill.colour)), unit_colour(fill.colour).a);
    }
    return colour;
}

// Does what the renderer would at one point, with a ray in place of the rasteriser.
glm::vec3 rendered_at(const Pane& pane, glm::dvec2 point) {
    const ModelLayer& layer = pane.models[0];
    const Ray ray = ray_at(pane, point);
    const std::vector<double> distances = distances_along(ray, *layer.mesh);
    glm::vec3 colour(0);
    double depth = kInfinity;
    for (TriangleId id = 0; id < distances.size(); ++id) {
        if (distances[id] == kInfinity || (layer.depth == DepthUse::tested && distances[id] > depth)) continue;
        const glm::vec3 normal = glm::normalize(layer.surface().facing(id));
        const bool back = glm::dot(normal, ray.direction) > 0;
        if ((back && !layer.back_faces) || (pane.section && pane.section->distance(ray.at(float(distances[id]))) < 0))
            continue;
        depth = distances[id];
        const glm::vec3 own(unit_colour((*layer.triangle_colours)[id]));
        colour = glm::mix(colour, shade(own, glm::mat3(pane.camera.view()) * (back ? -normal : normal), back),
                          layer.opacity);
    }
    return colour;
}

TEST(Fills, PaintWhatRaysSeeThoughTrianglesPierceEachOther) {
    Random random(3);
    int covered = 0;
    for (int view = 0; view < 24; ++view) {
        ModelLayer layer = plain_layer(shards(50, view, 0.9F));
        std::vector<Colour> colours(layer.list_size());
        for (TriangleId id = 0; id < layer.list_size(); ++id) colours[id] = distinct_colour(id);
        layer.paint = Paint::by_triangle;
        layer.triangle_colours = share(std::move(colours));
        layer.depth = view % 4 == 3 ? DepthUse::painted : DepthUse::tested;
        layer.opacity = view >= 16 ? 0.6F : 1;
        layer.back_faces = view % 5 != 0;
        Frame frame = frame_of(layer, random_camera(random, view));
        if (view % 7 == 0) frame.panes[0].section = Plane{{1, 0, 0}, 0.2F};
        const std::vector<VectorFill> fills = all_fills(group_named(vectorise(frame), "model"));
        for (int sample = 0; sample < 120; ++sample) {
            const glm::dvec2 point(random.between(glm::vec3(0), glm::vec3(400)));
            const std::optional<glm::vec3> painted = painted_at(fills, point);
            if (!painted) continue;
            ASSERT_LT(glm::distance(*painted, rendered_at(frame.panes[0], point)), 0.01F) << "view " << view;
            covered += *painted != glm::vec3(0) ? 1 : 0;
        }
    }
    EXPECT_GT(covered, 900);
}

TEST(Fills, AFlatFaceIsOnePolygonAndWhatItCoversIsLeftOut) {
    const Soup speck = card({0.5F, 0.5F}, {0.502F, 0.502F}, -1);
    const Soup tiles = card({-1, -1}, {0, 1}) + card({0, -1}, {1, 1}) + card({1, -1}, {9, 1});
    const VectorPicture picture = vectorise(frame_of(plain_layer(mesh_of(speck + tiles + card({0, 0}, {2, 1}, -2)))));
    const std::vector<VectorFill>& fills = group_named(picture, "model").tiles;
    ASSERT_EQ(fills.size(), 1U);
    EXPECT_EQ(fills[0].rings, (std::vector<Polyline>{{{150, 150}, {400, 150}, {400, 250}, {150, 250}}}));
}

TEST(Fills, OpaqueFacesTileThePictureUnlessTheyArePainted) {
    ModelLayer layer = plain_layer(mesh_of(quad({-3, 0, -9}, {3.5F, 0, 10}, {0, 2, 0}) + card({0.3F, -1}, {2, 1})));
    const VectorGroup tested = group_named(vectorise(frame_of(layer)), "model");
    EXPECT_EQ(tested.tiles.size(), 2U);
    EXPECT_NEAR(filled_area(tested), 7 + 3.4 - 0.2, 0.01);
    layer.depth = DepthUse::painted;
    const VectorGroup painted = group_named(vectorise(frame_of(layer)), "model");
    EXPECT_EQ(painted.fills.size(), 2U);
    EXPECT_NEAR(filled_area(painted), 7 + 3.4, 0.01);
}

TEST(Fills, APaintedFaceWithAHoleStaysPlainPolygons) {
    Soup frame;
    glm::vec3 corner(1, 1, 0);
    for (int side = 0; side < 4; ++side) {
        const glm::vec3 next(-corner.y, corner.x, 0);
        frame.push_back({corner, corner * 2.0F, next});
        frame.push_back({next, corner * 2.0F, next * 2.0F});
        corner = next;
    }
    ModelLayer layer = plain_layer(mesh_of(frame));
    layer.depth = DepthUse::painted;
    const VectorGroup painted = group_named(vectorise(frame_of(layer)), "model");
    EXPECT_NEAR(filled_area(painted), 16 - 4, 0.01);
    for (const VectorFill& fill : painted.fills) EXPECT_EQ(fill.rings.size(), 1U);
}

TEST(Fills, FacesThatNearlyShareAPlaneLeaveNoHole) {
    for (const float tilt : {0.0F, 1e-5F, 2e-5F, 4e-5F, 8e-5F, 1e-3F}) {
        const Soup soup = card({-2, -1}, {1, 1}) + quad({-1, -1, tilt}, {3, 0, -5 * tilt}, {0, 2, tilt});
        EXPECT_NEAR(filled_area(group_named(vectorise(frame_of(plain_layer(mesh_of(soup)))), "model")), 8, 0.01)
            << tilt;
    }
}

TEST(Fills, GradientsLightEachCornerByItsNormal) {
    Mesh mesh = ball(2);
    mesh.normals = mesh.positions;
    const VectorPicture picture = vectorise(frame_of(plain_layer(mesh, {128, 128, 128, 255})));
    int gradients = 0;
    for (const VectorFill& fill : group_named(picture, "model").tiles) {
        if (!fill.gradient) continue;
        ++gradients;
        const auto& [from, to, from_colour, to_colour] = *fill.gradient;
        for (const glm::dvec2 corner : fill.rings.at(0)) {
            const auto along = static_cast<float>(glm::dot(corner - from, to - from) / glm::dot(to - from, to - from));
            const glm::vec2 place = (corner - 200.0) / glm::dvec2(50, -50);
            const glm::vec3 normal(place, std::sqrt(std::max(1 - glm::dot(place, place), 0.0F)));
            const glm::vec3 painted(glm::mix(unit_colour(from_colour), unit_colour(to_colour), along));
            EXPECT_LT(glm::distance(painted, shade(glm::vec3(0.5F), normal, false)), 0.04F);
        }
    }
    EXPECT_GE(gradients, 8);
}

TEST(Fills, APlaneLosesWhatTheModelHidesAndKeepsWhatLiesInAFace) {
    Frame frame = frame_of(plain_layer(mesh_of(block({-1, -1, -1}, {1, 1, 1}))));
    const auto plane_at = [&](double z) {
        Sketch sketch;
        sketch.fill({{-2, -2, z}, {2, -2, z}, {2, 2, z}, {-2, 2, z}}, {0, 0, 255, 50}, {255, 0, 0, 50});
        frame.panes[0].sketches = {{share(sketch)}};
        return group_named(vectorise(frame), "cells-fills");
    };
    const VectorGroup through = plane_at(0);
    ASSERT_EQ(through.fills.size(), 1U);
    EXPECT_EQ(through.fills[0].colour, Colour(0, 0, 255, 50));
    ASSERT_EQ(through.fills[0].rings.size(), 2U);
    EXPECT_EQ(through.fills[0].rings[0].size() + through.fills[0].rings[1].size(), 8U);
    EXPECT_NEAR(filled_area(through), 12, 0.01);
    EXPECT_NEAR(filled_area(plane_at(1)), 16, 0.01);
}

TEST(Fills, AHighlightIsHiddenByTheModelAndAnXRayShowsThrough) {
    const ModelLayer model = plain_layer(mesh_of(card({-2, -1}, {2, 1}) + card({0, -2}, {3, 2}, 1)));
    Frame frame = frame_of(model);
    ModelLayer& marked = frame.panes[0].models.emplace_back(model);
    marked.ranges = {{0, 2}};
    marked.depth = DepthUse::x_ray;
    const VectorPicture picture = vectorise(frame);
    EXPECT_NEAR(filled_area(group_named(picture, "model")), 12, 0.01);
    EXPECT_NEAR(filled_area(group_named(picture, "highlight")), 4, 0.01);
    EXPECT_NEAR(filled_area(group_named(picture, "highlight-hidden")), 8, 0.01);
}

TEST(Fills, AFloorChangesColourWhereItsCellDoes) {
    ModelLayer layer = plain_layer(mesh_of(card({-1, -1}, {3, 1})));
    layer.paint = Paint::by_cell;
    // The floor lies between the octants, and so belongs to the higher ones.
    layer.cell_colours =
        share(CellColours{{glm::vec3(-4), glm::vec3(4)}, {{1, 0x80, {255, 0, 0, 255}}, {0, 0, Colour(255)}}});
    const VectorPicture picture = vectorise(frame_of(layer));
    const VectorGroup& model = group_named(picture, "model");
    EXPECT_GT(painted_at(model.tiles, {330, 190}).value().g, 0.5F);
    EXPECT_EQ(painted_at(model.tiles, {330, 210}).value().g, 0);
    EXPECT_EQ(painted_at(model.tiles, {190, 180}).value().g, 0);
    EXPECT_NEAR(filled_area(model), 8, 0.01);
}

}  // namespace
}  // namespace cleave::testing
