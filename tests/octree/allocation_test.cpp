#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "cleave/octree/queries.hpp"
#include "support/models.hpp"

namespace {

thread_local std::size_t allocations_by_thread = 0;

}  // namespace

// Out of line, or the compiler sees free() take what new gave, and warns.
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    ++allocations_by_thread;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    void* memory = operator new(bytes, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace cleave::testing {
namespace {

TEST(OctreeQueries, AllocateNothingOnceTheirScratchHasGrown) {
    const Mesh mesh = ball(10);
    const OctreeQueries queries(mesh, build_octree(mesh));
    const Sphere sphere{{1, 0, 0}, 0.5F};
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

}  // namespace
}  // namespace cleave::testing
