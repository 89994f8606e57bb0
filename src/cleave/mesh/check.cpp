#include "cleave/mesh/check.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <optional>
#include <span>

#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"
#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

// This and the next have no early exit, so that the compiler vectorises their loops.
bool has_non_finite_float(const std::byte* floats, std::size_t count) {
    // NaN and infinity are the floats that have every bit of the exponent set.
    constexpr auto kExponent = std::bit_cast<std::uint32_t>(kInfinity);
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, floats + i * sizeof bits, sizeof bits);
        found |= (bits & kExponent) == kExponent ? ~0U : 0U;
    }
    return found != 0;
}

bool has_index_out_of_range(const auto& indices, std::uint32_t vertex_count) {
    std::uint32_t found = 0;
    for (const std::uint32_t index : indices) found |= index >= vertex_count ? ~0U : 0U;
    return found != 0;
}

// Finds the first bad one of `count` items. any_bad(first, n) tells whether there is one among n items from `first`.
std::optional<std::size_t> first_bad_item(std::size_t count, const auto& any_bad) {
    constexpr std::size_t kItemsPerTask = 1 << 16;
    std::atomic<bool> found{false};
    parallel_chunks(count, kItemsPerTask, [&](std::size_t begin, std::size_t end) {
        if (any_bad(begin, end - begin)) found = true;
    });
    if (!found) return std::nullopt;
    std::size_t first = 0;
    while (!any_bad(first, 1)) ++first;
    return first;
}

void check_positions_are_finite(const PositionSpan& positions) {
    const auto address_of = [&](std::size_t vertex) {
        return reinterpret_cast<const std::byte*>(positions.first) + vertex * positions.stride;
    };
    const auto bad = first_bad_item(positions.count, [&](std::size_t first, std::size_t count) {
        if (positions.stride == sizeof(glm::vec3)) return has_non_finite_float(address_of(first), 3 * count);
        bool found = false;
        for (std::size_t i = first; i < first + count; ++i) found |= has_non_finite_float(address_of(i), 3);
        return found;
    });
    if (!bad) return;
    const glm::vec3 position = positions[*bad];
    throw Error(message_of("the mesh's position ", *bad, " is ",
                           glm::any(glm::isnan(position)) ? "not a number" : "infinite", ": (", position.x, ", ",
                           position.y, ", ", position.z, ")"));
}

void check_indices_are_in_range(const MeshView& mesh) {
    const auto vertices = static_cast<std::uint32_t>(std::min<std::size_t>(mesh.positions().count, ~std::uint32_t{0}));
    const auto bad = first_bad_item(mesh.triangle_count(), [&](std::size_t first, std::size_t count) {
        return mesh.indices16().empty()
                   ? has_index_out_of_range(mesh.indices32().subspan(3 * first, 3 * count), vertices)
                   : has_index_out_of_range(mesh.indices16().subspan(3 * first, 3 * count), vertices);
    });
    if (!bad) return;
    const glm::uvec3 triangle = mesh.triangle(*bad);
    throw Error(message_of("the mesh's triangle ", *bad, " has the index ",
                           std::max({triangle.x, triangle.y, triangle.z}), ", which is out of range for ", vertices,
                           " positions"));
}

}  // namespace

void check_mesh(const MeshView& mesh) {
    check_positions_are_finite(mesh.positions());
    check_indices_are_in_range(mesh);
}

}  // namespace cleave
