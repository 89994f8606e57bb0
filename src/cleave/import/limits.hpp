// What a model may hold. docs/models.md states the same figures.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cleave {

inline constexpr std::uint64_t kMaxFileBytes = std::uint64_t{16} << 30;
inline constexpr std::size_t kMaxModelTriangles = 50'000'000;
inline constexpr std::size_t kMaxModelVertices = 3 * kMaxModelTriangles;
inline constexpr std::size_t kMaxFaceCorners = 1'000'000;
inline constexpr std::size_t kMaxNodeNesting = 1'000;
inline constexpr std::size_t kMaxPlacedMeshes = 1'000'000;
inline constexpr std::size_t kMaxPictureSide = 16'384;
inline constexpr std::size_t kMaxNameBytes = 256;
// The square of a distance between two such coordinates still fits in a float.
inline constexpr double kMaxCoordinate = 1e18;

// Throws Error if `count` is over `limit`. `what` is a plural noun.
void enforce_limit(std::uint64_t count, std::uint64_t limit, const char* what);

}  // namespace cleave
