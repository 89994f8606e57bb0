#include "trees/draw_calls.hpp"

#include <algorithm>

namespace cleave {

std::size_t triangles_in(std::span<const Range> ranges) {
    std::size_t count = 0;
    for (const Range range : ranges) count += range.count;
    return count;
}

DrawCalls::DrawCalls(const Tree& tree) : tree_(tree), surface_(tree.surface()) {
    if (tree.mesh().materials.size() <= 1) return;
    const std::uint32_t end = tree.entries().end();
    for (std::uint32_t entry = 1; entry < end; ++entry) {
        if (material_at(entry) != material_at(entry - 1)) changes_.push_back(entry);
    }
}

std::uint32_t DrawCalls::material_at(std::uint32_t entry) const {
    const std::vector<std::uint32_t>& materials = surface_.mesh().triangle_materials;
    return materials.empty() ? 0 : materials[surface_.source(tree_.triangle_at(entry))];
}

std::size_t DrawCalls::of(std::span<const Range> ranges) const {
    std::size_t calls = 0;
    std::optional<std::uint32_t> bound;
    for (const Range range : ranges) {
        if (range.count == 0) continue;
        if (bound != material_at(range.first)) ++calls;
        calls += std::ranges::lower_bound(changes_, range.end()) - std::ranges::upper_bound(changes_, range.first);
        bound = material_at(range.end() - 1);
    }
    return calls;
}

std::size_t draw_calls_of(const Mesh& mesh) {
    const std::vector<std::uint32_t>& materials = mesh.triangle_materials;
    std::size_t calls = 1;
    for (std::size_t id = 1; id < materials.size(); ++id) calls += materials[id] != materials[id - 1] ? 1 : 0;
    return calls;
}

}  // namespace cleave
