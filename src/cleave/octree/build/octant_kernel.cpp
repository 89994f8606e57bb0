#include "cleave/octree/build/octant_kernel.hpp"

#include "cleave/query/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"
namespace {

constexpr std::uint64_t kLowBitOfEachByte = 0x0101010101010101;

// Boxes are prefetched this many triangles ahead of their use, which about covers the latency of memory.
constexpr int kPrefetchDistance = 128;

// Quantises a coordinate to the grid, and shifts it to the axis's bit field in a GridBox.
Ints quantise(const Grid& grid, int axis, Floats coordinate, float margin) {
    const Floats steps = (coordinate - grid.origin[axis]) * grid.steps_per_unit[axis] + margin;
    return truncate(min(max(steps, splat(0)), splat(Grid::kLastStep))) << (axis * Grid::kBits);
}

// A byte for each of eight triangles: 1 if the triangle goes to the octant, and 0 if not.
std::uint64_t goes_to(const Octants* eight, unsigned octant) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, eight, sizeof bytes);
    return bytes >> octant & kLowBitOfEachByte;
}

}  // namespace

void fill_grid_boxes(MeshSpans mesh, const Grid& grid, Range range, GridBox* boxes) {
    for (std::uint32_t first = range.first; first < range.end(); first += 8) {
        TriangleId ids[8];
        for (std::uint32_t lane = 0; lane < 8; ++lane) ids[lane] = std::min(first + lane, range.end() - 1);
        const TriangleLanes triangles = gather_triangles(mesh, ids);
        Ints low{};
        Ints high{};
        CLEAVE_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            low |= quantise(grid, axis, triangles.low(axis), -Grid::kOutward);
            high |= quantise(grid, axis, triangles.high(axis), Grid::kOutward);
        }
        store_interleaved(boxes + first, low, high);
    }
}

std::size_t classify_boxes(const Grid& grid, const GridBox* boxes, std::span<const TriangleId> ids, glm::vec3 center,
                           Octants* octants, std::uint32_t* straddling) {
    Ints center_low[3];
    Ints center_high[3];
    for (int axis = 0; axis < 3; ++axis) {
        center_low[axis] = quantise(grid, axis, splat(center[axis]), -Grid::kOutward);
        center_high[axis] = quantise(grid, axis, splat(center[axis]), Grid::kOutward);
    }
    const Ints lane_numbers = lanes_in(0xFF);

    std::size_t straddling_count = 0;
    for (std::size_t first = 0; first < ids.size(); first += 8) {
        const auto remaining = static_cast<std::int32_t>(ids.size() - first);
        const std::array<TriangleId, 8> eight = next_eight(&ids[first], remaining);
        if (remaining >= kPrefetchDistance + 8) {
            for (int lane = 0; lane < 8; lane += 2) simd::prefetch(&boxes[ids[first + kPrefetchDistance + lane]]);
        }
        Ints low;
        Ints high;
        gather([&](int lane) { return &boxes[eight[lane]]; }, low, high);

        // Start from all eight octants, and along each axis drop the half that the box does not reach.
        Ints reached = (lane_numbers < remaining) & 0xFF;
        for (int axis = 0; axis < 3; ++axis) {
            const int field = Grid::kLastStep << (axis * Grid::kBits);
            const int low_half = kLowOctants[axis];
            const Ints above_center = (low & field) > center_low[axis];
            const Ints below_center = (high & field) < center_high[axis];
            reached &= ~((above_center & low_half) | (below_center & ~low_half));
        }
        store_narrowed(octants + first, reached);
        const unsigned in_several = bits((reached & (reached - 1)) > 0);
        store(straddling + straddling_count, lanes_in(in_several) + static_cast<std::int32_t>(first));
        straddling_count += count_lanes(in_several);
    }
    return straddling_count;
}

// Each byte of a 64-bit word counts for one lane, so that no instruction that counts bits is needed.
std::array<std::uint32_t, 8> count_octants(const Octants* octants, std::size_t count) {
    // A word's bytes are added up within one byte, so a run must have fewer than 256 triangles.
    constexpr std::size_t kRunLength = 248;
    std::array<std::uint32_t, 8> counts{};
    for (std::size_t run = 0; run < count; run += kRunLength) {
        std::uint64_t sums[8] = {};
        for (std::size_t first = run; first < std::min(count, run + kRunLength); first += 8) {
            for (unsigned octant = 0; octant < 8; ++octant) sums[octant] += goes_to(octants + first, octant);
        }
        for (unsigned octant = 0; octant < 8; ++octant)
            counts[octant] += static_cast<std::uint32_t>(sums[octant] * kLowBitOfEachByte >> 56);
    }
    return counts;
}

void select_octant(std::span<const TriangleId> ids, const Octants* octants, unsigned octant, TriangleId* selected) {
    // Multiplying by this brings bit 0 of each byte together in the top byte.
    constexpr std::uint64_t kGatherBits = 0x0102040810204080;
    for (std::size_t first = 0; first < ids.size(); first += 8) {
        const auto chosen = static_cast<unsigned>(goes_to(octants + first, octant) * kGatherBits >> 56);
        compress(&ids[first], chosen, selected);
        selected += count_lanes(chosen);
    }
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
