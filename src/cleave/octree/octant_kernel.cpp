#include "cleave/octree/octant_kernel.hpp"

#include "cleave/octree/triangle_lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"
namespace {

constexpr std::uint64_t kLowBitOfEachByte = 0x0101010101010101;

// How far along the ids boxes are fetched ahead of their use: about as long as memory takes.
constexpr int kBoxesAhead = 128;

// For each set of lanes, the numbers of those in it.
struct LaneLists {
    std::uint8_t of[256][8] = {};

    constexpr LaneLists() {
        for (unsigned set = 0; set < 256; ++set) {
            int count = 0;
            for (std::uint8_t lane = 0; lane < 8; ++lane) {
                if ((set >> lane & 1U) != 0) of[set][count++] = lane;
            }
        }
    }
};
constexpr LaneLists kLaneLists;

// Appends the chosen lanes, and returns the new end. What lies past that is overwritten too.
std::uint32_t* append_lanes(std::uint32_t* end, Ints values, unsigned chosen) {
#ifdef CLEAVE_LANES_AVX2
    const __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(kLaneLists.of[chosen]));
    store_ints(end, reinterpret_cast<Ints>(_mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(values), order)));
#else
    for (int lane = 0; lane < 8; ++lane) end[lane] = values[kLaneLists.of[chosen][lane]];
#endif
    return end + __builtin_popcount(chosen);
}

void store_octants(Octants* eight, Ints lanes) {
#ifdef CLEAVE_LANES_AVX2
    const auto wide = reinterpret_cast<__m256i>(lanes);
    const __m128i halves = _mm_packus_epi32(_mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1));
    _mm_storeu_si64(eight, _mm_packus_epi16(halves, halves));
#else
    for (int lane = 0; lane < 8; ++lane) eight[lane] = static_cast<Octants>(lanes[lane]);
#endif
}

// The step along one axis, in its place in a GridBox.
Ints grid_field(const Grid& grid, int axis, Floats coordinate, float outward) {
    const Floats steps = (coordinate - grid.origin[axis]) * grid.steps_per_unit[axis] + outward;
    return __builtin_convertvector(min(max(steps, splat(0)), splat(Grid::kLastStep)), Ints) << (axis * Grid::kBits);
}

// Bit 0 of each byte tells whether that one of eight triangles goes to the octant.
std::uint64_t goes_to(const Octants* eight, unsigned octant) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, eight, sizeof bytes);
    return bytes >> octant & kLowBitOfEachByte;
}

}  // namespace

void fill_grid_boxes(const Mesh& mesh, const Grid& grid, Range range, GridBox* boxes) {
    const MeshArrays arrays(mesh);
    for (std::uint32_t first = range.first; first < range.end(); first += 8) {
        TriangleId ids[8];
        for (std::uint32_t lane = 0; lane < 8; ++lane) ids[lane] = std::min(first + lane, range.end() - 1);
        const TriangleLanes triangles = gather_triangles(arrays, ids);
        Ints low{};
        Ints high{};
        for (int axis = 0; axis < 3; ++axis) {
            low |= grid_field(grid, axis, triangles.low(axis), -Grid::kOutward);
            high |= grid_field(grid, axis, triangles.high(axis), Grid::kOutward);
        }
        store_ints(&boxes[first].low, __builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11));
        store_ints(&boxes[first + 4].low, __builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15));
    }
}

std::size_t reach_octants(const Grid& grid, const GridBox* boxes, std::span<const TriangleId> ids, glm::vec3 center,
                          Octants* octants, std::uint32_t* unsure) {
    using FourBoxes = std::uint64_t __attribute__((vector_size(32)));
    const auto box = [&](TriangleId id) { return std::bit_cast<std::uint64_t>(boxes[id]); };
    Ints below[3];
    Ints above[3];
    for (int axis = 0; axis < 3; ++axis) {
        below[axis] = grid_field(grid, axis, splat(center[axis]), -Grid::kOutward);
        above[axis] = grid_field(grid, axis, splat(center[axis]), Grid::kOutward);
    }

    std::uint32_t* unsure_end = unsure;
    for (std::size_t first = 0; first < ids.size(); first += 8) {
        const auto left = static_cast<std::int32_t>(ids.size() - first);
        const std::array<TriangleId, 8> id = next_eight(&ids[first], left);
        if (left >= kBoxesAhead + 8) {
            for (int lane = 0; lane < 8; lane += 2) __builtin_prefetch(&boxes[ids[first + kBoxesAhead + lane]]);
        }
        const auto some = reinterpret_cast<Ints>(FourBoxes{box(id[0]), box(id[1]), box(id[4]), box(id[5])});
        const auto rest = reinterpret_cast<Ints>(FourBoxes{box(id[2]), box(id[3]), box(id[6]), box(id[7])});
        const Ints low = __builtin_shufflevector(some, rest, 0, 2, 8, 10, 4, 6, 12, 14);
        const Ints high = __builtin_shufflevector(some, rest, 1, 3, 9, 11, 5, 7, 13, 15);

        Ints reached = (kLaneNumbers < left) & 0xFF;
        for (int axis = 0; axis < 3; ++axis) {
            const int field = Grid::kLastStep << (axis * Grid::kBits);
            const int low_half = kLowOctants[axis];
            reached &= ~((((low & field) > below[axis]) & low_half) | (((high & field) < above[axis]) & ~low_half));
        }
        store_octants(octants + first, reached);
        const unsigned several = bits((reached & (reached - 1)) > 0);
        unsure_end = append_lanes(unsure_end, kLaneNumbers + static_cast<std::int32_t>(first), several);
    }
    return unsure_end - unsure;
}

std::array<std::uint32_t, 8> count_octants(const Octants* octants, std::size_t count) {
    std::array<std::uint32_t, 8> counts{};
    for (std::size_t first = 0; first < count; first += 8) {
        for (unsigned octant = 0; octant < 8; ++octant)
            counts[octant] += __builtin_popcountll(goes_to(octants + first, octant));
    }
    return counts;
}

void select_octant(std::span<const TriangleId> ids, const Octants* octants, unsigned octant, TriangleId* selected) {
    // Multiplying by this brings bit 0 of each byte together in the top byte.
    constexpr std::uint64_t kGatherBits = 0x0102040810204080;
    for (std::size_t first = 0; first < ids.size(); first += 8) {
        const auto chosen = static_cast<unsigned>(goes_to(octants + first, octant) * kGatherBits >> 56);
        selected = append_lanes(selected, load_ints(&ids[first]), chosen);
    }
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
