#include "paint/draw_list.hpp"

#include <array>
#include <numeric>

#include "cleave/geometry/depth_key.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kListedPerTask = 16384;

}  // namespace

void sort_by_high_half(std::vector<std::uint64_t>& items) {
    constexpr int kDigitBits = 11;
    constexpr int kDigits = 3;
    constexpr std::size_t kBuckets = std::size_t{1} << kDigitBits;
    const auto digit = [](std::uint64_t item, int place) { return item >> (32 + place * kDigitBits) & (kBuckets - 1); };

    std::array<std::array<std::uint32_t, kBuckets>, kDigits> starts{};
    for (const std::uint64_t item : items) {
        for (int place = 0; place < kDigits; ++place) ++starts[place][digit(item, place)];
    }
    std::vector<std::uint64_t> sorted(items.size());
    for (int place = 0; place < kDigits; ++place) {
        auto& next = starts[place];
        if (items.empty() || next[digit(items[0], place)] == items.size()) continue;
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const std::uint64_t item : items) sorted[next[digit(item, place)]++] = item;
        items.swap(sorted);
    }
}

DrawList file_order_list(const Mesh& mesh) {
    DrawList list{Surface(mesh), std::vector<TriangleId>(mesh.triangles.size())};
    std::iota(list.triangles.begin(), list.triangles.end(), TriangleId{0});
    return list;
}

DrawList centroid_order_list(const Surface& surface, const Viewpoint& viewpoint) {
    std::vector<std::uint64_t> items(surface.size());
    parallel_chunks(items.size(), kListedPerTask, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<TriangleId>(begin); id < end; ++id)
            items[id] = std::uint64_t{far_first_key(centroid(surface.corners(id)), viewpoint)} << 32 | id;
    });
    sort_by_high_half(items);
    return {surface, {items.begin(), items.end()}};
}

bool faces_away(const Surface& surface, TriangleId id, const Viewpoint& viewpoint) {
    // Use a vertex of the source triangle, so that all of its pieces get the same answer.
    const Mesh& mesh = surface.mesh();
    const glm::dvec3 corner(mesh.positions[mesh.triangles[surface.source(id)].x]);
    const glm::dvec3 sight =
        viewpoint.direction ? glm::dvec3(*viewpoint.direction) : corner - glm::dvec3(viewpoint.eye);
    return glm::dot(surface.facing(id), sight) >= 0;
}

void drop_back_faces(DrawList& list, const Viewpoint& viewpoint) {
    std::erase_if(list.triangles, [&](TriangleId id) { return faces_away(list.surface, id, viewpoint); });
}

std::vector<glm::uvec3> index_buffer(const DrawList& list) {
    const std::span<const glm::uvec3> triangles = list.surface.triangles();
    std::vector<glm::uvec3> indices(list.triangles.size());
    parallel_chunks(indices.size(), kListedPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) indices[i] = triangles[list.triangles[i]];
    });
    return indices;
}

}  // namespace cleave
