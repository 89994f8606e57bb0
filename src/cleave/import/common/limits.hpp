// The limits on a model's size. docs/models.md states the same figures.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "cleave/file/limit.hpp"

namespace cleave {

inline constexpr std::size_t kMaxModelTriangles = kSmallAddressSpace ? 4'000'000 : 50'000'000;
inline constexpr std::size_t kMaxModelVertices = 3 * kMaxModelTriangles;
inline constexpr std::size_t kMaxFaceCorners = 1'000'000;
inline constexpr std::size_t kMaxNodeNesting = 1'000;
inline constexpr std::size_t kMaxJsonNesting = 200;
inline constexpr std::size_t kMaxMeshInstances = 1'000'000;
inline constexpr std::size_t kMaxNameBytes = 256;
// The square of a distance between two such coordinates still fits in a float.
inline constexpr double kMaxCoordinate = 1e18;

// The CPU time and memory that Assimp may use in the reader program. They are several times what valid files need,
// including compressed ones.
inline constexpr std::chrono::seconds kAssimpBaseTime{8};
inline constexpr std::chrono::microseconds kAssimpTimePerByte{10};
inline constexpr std::uint64_t kAssimpBaseMemory = std::uint64_t{1} << 30;
inline constexpr std::uint64_t kAssimpMemoryPerByte = 500;
// The most that compressed or sparse data may grow to while a file is prepared for Assimp.
constexpr std::uint64_t max_unpacked_bytes(std::uint64_t packed) { return (64 << 20) + kAssimpMemoryPerByte * packed; }
// The wall-clock limit is this many times the CPU limit, since the machine may be busy.
inline constexpr int kWallClockFactor = 5;
// The wall-clock time added once Assimp has finished. It is enough to flatten a scene of the largest allowed size.
inline constexpr std::chrono::minutes kFlatteningTime{10};

}  // namespace cleave
