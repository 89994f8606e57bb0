#include "cleave/mesh/contiguous_mesh.hpp"

#include <cstdint>

#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

template <class Item>
const Item* fill_in_parallel(Buffer<Item>& buffer, std::size_t count, const auto& item_at) {
    constexpr std::size_t kItemsPerTask = 1 << 16;
    Item* const items = buffer.reset(count);
    parallel_chunks(count, kItemsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) items[i] = item_at(i);
    });
    return items;
}

}  // namespace

ContiguousMesh::ContiguousMesh(const MeshView& mesh) {
    const PositionSpan& given = mesh.positions();
    const bool usable =
        given.stride == sizeof(glm::vec3) && reinterpret_cast<std::uintptr_t>(given.first) % alignof(glm::vec3) == 0;
    const glm::vec3* const positions =
        usable ? reinterpret_cast<const glm::vec3*>(given.first)
               : fill_in_parallel(positions_, given.count, [&](std::size_t vertex) { return given[vertex]; });
    const glm::uvec3* const triangles =
        mesh.indices16().empty()
            ? reinterpret_cast<const glm::uvec3*>(mesh.indices32().data())
            : fill_in_parallel(triangles_, mesh.triangle_count(), [&](std::size_t id) { return mesh.triangle(id); });
    spans_ = {{positions, given.count}, {triangles, mesh.triangle_count()}};
}

}  // namespace cleave
