#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "cleave/simd/compiler.hpp"
#include "cleave/trees.hpp"
#include "support/models.hpp"

namespace {

thread_local std::size_t allocations_by_thread = 0;
thread_local std::size_t bytes_by_thread = 0;

}  // namespace

// Out of line, or the compiler sees free() take what new gave, and warns.
CLEAVE_NOINLINE void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    ++allocations_by_thread;
    bytes_by_thread += bytes;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

CLEAVE_NOINLINE void* operator new(std::size_t bytes) {
    void* memory = operator new(bytes, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

// The sanitizers bring their own array forms, which would not be counted.
CLEAVE_NOINLINE void* operator new[](std::size_t bytes) { return operator new(bytes); }
CLEAVE_NOINLINE void operator delete[](void* memory) noexcept { std::free(memory); }
CLEAVE_NOINLINE void operator delete[](void* memory, std::size_t) noexcept { std::free(memory); }

CLEAVE_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
CLEAVE_NOINLINE void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace cleave::testing {
namespace {

TEST(OctreeQueries, AllocateNothingOnceTheirScratchHasGrown) {
    // The sphere tests enough triangles for the record of them to need the scratch vector too.
    const Mesh mesh = ball(30);
    const OctreeQueries queries(mesh, build_octree(mesh));
    const Sphere sphere{{1, 0, 0}, 1.8F};
    std::vector<TriangleId> touched;
    const std::size_t at_first = allocations_by_thread;
    queries.touching(sphere, touched);
    const std::size_t once_grown = allocations_by_thread;
    EXPECT_GT(once_grown, at_first);

    queries.touching(sphere, touched);
    const bool hit = queries.nearest_hit({}).hit && queries.first_touch({}, 0.1F).hit;
    EXPECT_EQ(allocations_by_thread, once_grown);
    EXPECT_TRUE(hit);
}

TEST(BackToFront, DoesNotCopyTheCallersArrays) {
    const Mesh mesh = shards(60, 1);
    std::vector<glm::vec4> vertices;
    vertices.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) vertices.emplace_back(position, 1);
    std::vector<std::uint16_t> indices;
    for (const glm::uvec3& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) indices.push_back(static_cast<std::uint16_t>(triangle[corner]));
    }
    const MeshView view({&vertices[0].x, vertices.size(), sizeof(glm::vec4)}, indices);
    const auto bytes_to_order = [](const auto& geometry, const auto& tree) {
        std::vector<TriangleId> order;
        const std::size_t before = bytes_by_thread;
        back_to_front(geometry, tree, {}, order);
        return bytes_by_thread - before;
    };
    const Octree octree = build_octree(mesh);
    EXPECT_EQ(bytes_to_order(view, octree), bytes_to_order(mesh, octree));
    const Bsp approximate = build_bsp(mesh, {.max_depth = 2});
    EXPECT_EQ(bytes_to_order(view, approximate), bytes_to_order(mesh, approximate));
}

}  // namespace
}  // namespace cleave::testing
