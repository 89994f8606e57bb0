// How thick planes are: thin enough for small detail in a vast scene, and thick enough for decals.
#include <gtest/gtest.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "cleave/bsp/bsp.hpp"
#include "cleave/mesh/surface.hpp"
#include "cleave/simd/dispatch.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/random.hpp"
#include "support/models.hpp"
#include "validate.hpp"

namespace cleave::testing {
namespace {

using Triangles = std::vector<Triangle>;

constexpr std::array kEverySplitter{Splitter::automatic, Splitter::first, Splitter::random, Splitter::least_splits,
                                    Splitter::balanced};

Triangles triangles_of(const Mesh& mesh, glm::vec3 shift = glm::vec3(0)) {
    Triangles triangles;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        for (glm::vec3& corner : triangles.emplace_back(Surface(mesh).corners(id))) corner += shift;
    }
    return triangles;
}

Mesh mesh_of_both(Triangles first, const Triangles& second) {
    first.insert(first.end(), second.begin(), second.end());
    return mesh_of(first);
}

Triangles level_square(float half_side, float height, glm::quat turn = glm::quat(1, 0, 0, 0)) {
    const auto at = [&](float x, float z) { return turn * glm::vec3(x * half_side, height, z * half_side); };
    return {{at(-1, -1), at(-1, 1), at(1, 1)}, {at(-1, -1), at(1, 1), at(1, -1)}};
}

Triangles needle_to(float distance) {
    return {{glm::vec3(-1, 0.7F, -0.3F) * distance, glm::vec3(0, 0.2F, 0), glm::vec3(0.3F, 0.2F, 0)}};
}

// A tilted wall 2 wide, and then decals of the given size on it, as a file with so many decimals holds them.
Mesh rounded_decals(int decimals, float size) {
    const double steps = std::pow(10.0, decimals);
    const auto on_wall = [&](double u, double v) {
        return glm::vec3(glm::round(glm::dvec3(u, v, 0.37123 * u - 0.11457 * v) * steps) / steps);
    };
    Random random(5);
    Triangles triangles{{on_wall(-1, -1), on_wall(1, -1), on_wall(0, 1)}};
    for (int i = 0; i < 60; ++i) {
        const double u = random.between(-0.2F, 0.2F);
        const double v = random.between(-0.2F, 0.2F);
        triangles.push_back({on_wall(u, v), on_wall(u + size, v), on_wall(u, v + size)});
    }
    return mesh_of(triangles);
}

TEST(BspThickness, SmallDetailIsExactInAVastScene) {
    const Triangles detail = triangles_of(shards(60, 1));
    const glm::quat tilt = glm::angleAxis(0.4F, glm::vec3(0.6F, 0, 0.8F));
    int scene = 0;
    for (const Triangles& vast :
         {level_square(1e5F, -1.5F), level_square(1e5F, 0), level_square(1e5F, -1.5F, tilt), needle_to(1e6F),
          needle_to(1e12F), triangles_of(scaled(landscape(14), 1e5F), {0, -3e4F, 0})}) {
        for (const Splitter splitter : kEverySplitter) {
            SCOPED_TRACE(::testing::Message() << "scene " << scene << ", splitter " << static_cast<int>(splitter));
            const Mesh mesh = scene % 2 == 0 ? mesh_of_both(vast, detail) : mesh_of_both(detail, vast);
            const Bsp tree = build_bsp(mesh, {.splitter = splitter});
            EXPECT_EQ(misordered_rays(mesh, tree, {{2, 1, 3}}, 100, 2), 0);
        }
        ++scene;
    }
}

TEST(BspThickness, DetailFarFromZeroIsExactToItsOwnRounding) {
    const Mesh mesh = mesh_of_both(triangles_of(shards(60, 2), {1e4F, 0, 0}), needle_to(-1e6F));
    EXPECT_EQ(misordered_rays(mesh, build_bsp(mesh), {{1e4F + 2, 1, 3}}, 200, 200), 0);
}

TEST(BspThickness, AFarVertexAddsFewCutsToDetail) {
    const Mesh detail = landscape(30);
    const std::size_t alone = build_bsp(detail).pieces.triangles.size();
    for (const Triangles& far : {level_square(1e5F, -1.5F), needle_to(1e6F), needle_to(1e35F)}) {
        const Mesh mesh = mesh_of_both(far, triangles_of(detail));
        const Bsp tree = build_bsp(mesh);
        EXPECT_NEAR(static_cast<double>(tree.pieces.triangles.size()) / static_cast<double>(alone), 1, 0.1);
        force_baseline_kernels(true);
        EXPECT_TRUE(build_bsp(mesh) == tree);
        force_baseline_kernels(false);
    }
}

TEST(BspThickness, AVastFloorDoesNotLieInThePlaneOfARug) {
    for (const float half_side : {1.0F, 1e5F}) {
        const Mesh mesh = mesh_of_both(level_square(1, 0.001F), level_square(1e5F, 0));
        const Mesh with_water = mesh_of_both(level_square(half_side, 0.002F), triangles_of(mesh));
        for (const TriangleId root : {0U, 2U, 4U}) {
            std::vector<TriangleId> order;
            const Bsp tree = build_bsp(with_water, {.root_splitter = root});
            back_to_front(with_water, tree, {{0, 1, 0}}, order);
            for (TriangleId& id : order) id = tree.pieces.sources[id];
            EXPECT_EQ(order, (std::vector<TriangleId>{4, 5, 2, 3, 0, 1})) << half_side << ", root " << root;
        }
    }
}

TEST(BspThickness, DecalsWithSixDecimalsNeedNoSetting) {
    EXPECT_EQ(build_bsp(rounded_decals(6, 0.1F)).nodes.size(), 1U);
}

TEST(BspThickness, AGivenOneKeepsCoarselyRoundedDecalsInFileOrder) {
    for (const float size : {0.2F, 0.005F}) {
        const Mesh mesh = rounded_decals(4, size);
        EXPECT_GT(build_bsp(mesh).nodes.size(), 1U);
        for (const Splitter splitter : kEverySplitter) {
            const Bsp tree = build_bsp(mesh, {.splitter = splitter, .plane_thickness = 0.001});
            EXPECT_EQ(bsp_fault(mesh, tree), "");
            EXPECT_EQ(tree.nodes.size(), 1U);
            EXPECT_EQ(tree.pieces.triangles, mesh.triangles);
        }
    }
}

TEST(BspThickness, AGivenOneMayBeThinnerThanTheAutomaticOne) {
    const Mesh mesh = mesh_of_both(level_square(1, 1e-7F), level_square(1, 0));
    EXPECT_EQ(build_bsp(mesh).nodes.size(), 1U);
    EXPECT_EQ(build_bsp(mesh, {.plane_thickness = 1e-8}).nodes.size(), 2U);
}

TEST(BspThickness, AnyPositiveOneGivesAValidTreeAndOthersAreRefused) {
    const Mesh mesh = landscape(8);
    for (const double thickness : {1e-30, 1e-9, 0.01, 0.3, 1e30})
        EXPECT_EQ(bsp_fault(mesh, build_bsp(mesh, {.plane_thickness = thickness})), "") << thickness;
    for (const double thickness : {0.0, -1.0, double{kInfinity}, std::numeric_limits<double>::quiet_NaN()})
        EXPECT_THROW(build_bsp(mesh, {.plane_thickness = thickness}), Error);
}

}  // namespace
}  // namespace cleave::testing
