// The trees must not tell the caller's own arrays from a Mesh.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <string>

#include "cleave/support/random.hpp"
#include "cleave/trees.hpp"
#include "support/models.hpp"

namespace cleave::testing {
namespace {

// A copy of a mesh in some other layout. The bytes between its positions read as NaN.
template <class Index>
class OwnArrays {
public:
    OwnArrays(const Mesh& mesh, std::size_t offset, std::size_t stride)
        : bytes_(offset + (mesh.positions.size() - 1) * stride + sizeof(glm::vec3), std::byte{0xFF}),
          positions_{reinterpret_cast<const float*>(&bytes_[offset]), mesh.positions.size(), stride} {
        for (std::size_t i = 0; i < mesh.positions.size(); ++i)
            std::memcpy(&bytes_[offset + i * stride], &mesh.positions[i], sizeof(glm::vec3));
        for (const glm::uvec3& triangle : mesh.triangles) {
            for (int corner = 0; corner < 3; ++corner) indices_.push_back(static_cast<Index>(triangle[corner]));
        }
    }

    MeshView view() const { return {positions_, indices_}; }

private:
    std::vector<std::byte> bytes_;
    PositionSpan positions_;
    std::vector<Index> indices_;
};

void in_every_layout(const Mesh& mesh, const std::function<void(const MeshView&)>& check) {
    for (const auto& [offset, stride] : {std::pair(0, 12), std::pair(8, 32), std::pair(1, 12), std::pair(2, 14)}) {
        SCOPED_TRACE(::testing::Message() << "offset " << offset << ", stride " << stride);
        check(OwnArrays<std::uint16_t>(mesh, offset, stride).view());
        check(OwnArrays<std::uint32_t>(mesh, offset, stride).view());
    }
}

std::string error_from(const auto& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

template <class Item>
std::vector<Item> order_of(const auto& mesh, const auto& tree) {
    std::vector<Item> order;
    back_to_front(mesh, tree, {{0.3F, 2, -1}}, order);
    return order;
}

TEST(MeshView, GivesTheSameOctreeOrderAndHits) {
    const Mesh mesh = shards(80, 1);
    for (const Straddle straddle : {Straddle::overlap, Straddle::vertex, Straddle::split, Straddle::enclose}) {
        const OctreeSettings settings{.max_triangles = 8, .max_depth = 3, .straddle = straddle};
        const Octree tree = build_octree(mesh, settings);
        const OctreeQueries expected(mesh, tree);
        in_every_layout(mesh, [&](const MeshView& view) {
            EXPECT_TRUE(build_octree(view, settings) == tree);
            EXPECT_EQ(order_of<TriangleId>(view, tree), order_of<TriangleId>(mesh, tree));
            const OctreeQueries queries(view, tree);
            Random random(2);
            int hits = 0;
            for (int i = 0; i < 20; ++i) {
                const Ray ray{glm::vec3(0), random.direction()};
                const Hit hit = expected.nearest_hit(ray).hit.value_or(Hit{});
                EXPECT_EQ(queries.nearest_hit(ray).hit.value_or(Hit{}).point, hit.point);
                hits += hit.distance > 0 ? 1 : 0;
            }
            EXPECT_GT(hits, 0);
        });
    }
}

TEST(MeshView, GivesTheSameBspAndOrder) {
    const Mesh mesh = shards(80, 3);
    for (const BspSettings& settings : {BspSettings{}, BspSettings{.max_depth = 3}}) {
        const Bsp tree = build_bsp(mesh, settings);
        in_every_layout(mesh, [&](const MeshView& view) {
            EXPECT_TRUE(build_bsp(view, settings) == tree);
            EXPECT_EQ(order_of<TriangleId>(view, tree), order_of<TriangleId>(mesh, tree));
            EXPECT_EQ(order_of<glm::uvec3>(view, tree), order_of<glm::uvec3>(mesh, tree));
        });
    }
}

TEST(MeshView, ServesAMeshThatIsRepackedInSeveralTasksAndUsesAllSixteenBits) {
    const Mesh mesh = landscape(255);
    ASSERT_EQ(mesh.positions.size(), 65536U);
    const OwnArrays<std::uint16_t> arrays(mesh, 4, 20);
    EXPECT_TRUE(build_octree(arrays.view(), {.max_depth = 1}) == build_octree(mesh, {.max_depth = 1}));
    EXPECT_EQ(bounds(arrays.view()), bounds(mesh));
    EXPECT_EQ(surface_area(arrays.view()), surface_area(mesh));
}

TEST(MeshView, IsCheckedAsAMeshIs) {
    const Octree octree = build_octree(ball(3));
    const Bsp approximate = build_bsp(ball(3), {.max_depth = 1});
    Mesh out_of_range = ball(3);
    out_of_range.triangles[5].y = static_cast<std::uint32_t>(out_of_range.positions.size());
    Mesh not_finite = ball(3);
    not_finite.positions[5].z = kInfinity;
    for (const Mesh& mesh : {out_of_range, not_finite}) {
        const std::string error = error_from([&] { build_octree(mesh); });
        EXPECT_NE(error.find(" 5 "), std::string::npos);
        in_every_layout(mesh, [&](const MeshView& view) {
            EXPECT_EQ(error_from([&] { build_octree(view); }), error);
            EXPECT_EQ(error_from([&] { build_bsp(view); }), error);
            EXPECT_EQ(error_from([&] { return OctreeQueries(view, octree); }), error);
            EXPECT_EQ(error_from([&] { order_of<TriangleId>(view, octree); }), error);
            EXPECT_EQ(error_from([&] { order_of<TriangleId>(view, approximate); }), error);
        });
    }
}

TEST(MeshView, ABspThatSortsRefusesAMeshWithTooFewPositions) {
    const Bsp approximate = build_bsp(shards(20, 4), {.max_depth = 1});
    EXPECT_EQ(error_from([&] { order_of<TriangleId>(shards(10, 4), approximate); }),
              "the mesh is not the BSP tree's: it has 30 positions, and the tree's pieces need 60");
}

TEST(MeshView, RefusesAnImpossibleLayout) {
    const std::vector<float> floats(9);
    const std::vector<std::uint16_t> three{0, 1, 2};
    const std::vector<std::uint32_t> four{0, 1, 2, 0};
    EXPECT_EQ(error_from([&] {
                  return MeshView({floats.data(), 3, 3}, three);
              }),
              "the mesh's positions have a stride of 3 bytes, but each one takes 12");
    EXPECT_EQ(error_from([&] {
                  return MeshView({nullptr, 3}, three);
              }),
              "the mesh has 3 positions, but the pointer to them is null");
    EXPECT_EQ(error_from([&] {
                  return MeshView({floats.data(), 3}, four);
              }),
              "the mesh has 4 indices, which is not a multiple of 3");
}

TEST(MeshView, MayBeEmptyAndLeavesBracesMeaningAMesh) {
    const MeshView empty({}, std::span<const std::uint16_t>());
    EXPECT_TRUE(build_octree(empty) == build_octree({}));
    EXPECT_TRUE(build_bsp(empty) == build_bsp({}));
    EXPECT_FALSE(OctreeQueries({}, {}).nearest_hit({}).hit);
    EXPECT_EQ(surface_area({.positions = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}}}), 1);
}

}  // namespace
}  // namespace cleave::testing
