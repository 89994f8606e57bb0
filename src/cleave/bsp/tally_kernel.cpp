// A lane is a plane. Each vertex is classified once into a byte for each plane; the faces then need only bytes.
#include "cleave/bsp/tally_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "cleave/support/lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/support/kernel_begin.inc"

using namespace bsp_detail;

namespace {

// The processor's own width: compilers split a wider comparison into single lanes.
#ifdef CLEAVE_LANES_AVX2
constexpr std::uint32_t kRegisterBytes = 32;
#else
constexpr std::uint32_t kRegisterBytes = 16;
#endif
using Bytes = std::uint8_t __attribute__((vector_size(kRegisterBytes), may_alias));
using Heights = float __attribute__((vector_size(kRegisterBytes), may_alias));
constexpr std::uint32_t kHeightLanes = kRegisterBytes / sizeof(float);

// What a byte can count.
constexpr std::size_t kFacesPerCount = 255;

// The Side of each height, for a plane of thickness 1.
inline Bytes sides_of(Heights a, Heights b, Heights c, Heights d) {
#ifdef CLEAVE_LANES_AVX2
    const __m256i mixed = _mm256_packs_epi16(_mm256_packs_epi32(_mm256_cvttps_epi32(a), _mm256_cvttps_epi32(b)),
                                             _mm256_packs_epi32(_mm256_cvttps_epi32(c), _mm256_cvttps_epi32(d)));
    const __m256i whole = _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    // The sign is 1, 0 or 255.
    return reinterpret_cast<Bytes>(
        _mm256_min_epu8(_mm256_sign_epi8(_mm256_set1_epi8(1), whole), _mm256_set1_epi8(behind)));
#else
    const auto side = [](Heights h) { return ((h >= 1) & int{in_front}) | ((h <= -1) & int{behind}); };
    const std::array wide{side(a), side(b), side(c), side(d)};
    std::array<std::int32_t, kRegisterBytes> lanes;
    std::memcpy(lanes.data(), wide.data(), sizeof lanes);
    std::array<std::uint8_t, kRegisterBytes> narrow;
    for (std::uint32_t i = 0; i < kRegisterBytes; ++i) narrow[i] = static_cast<std::uint8_t>(lanes[i]);
    Bytes sides;
    std::memcpy(&sides, narrow.data(), sizeof sides);
    return sides;
#endif
}

inline Heights heights_of(const PlaneBatch& planes, std::uint32_t lane, const glm::vec4& point) {
    return *reinterpret_cast<const Heights*>(&planes.x[lane]) * point.x +
           *reinterpret_cast<const Heights*>(&planes.y[lane]) * point.y +
           (*reinterpret_cast<const Heights*>(&planes.z[lane]) * point.z +
            *reinterpret_cast<const Heights*>(&planes.offset[lane]));
}

inline Bytes& register_at(SideBatch& sides, std::uint32_t lane) { return *reinterpret_cast<Bytes*>(&sides[lane]); }

// Adds one where a side is the wanted one: a comparison gives -1 for true.
inline void count_where(Bytes& count, Bytes sides, std::uint8_t wanted) {
    count -= reinterpret_cast<Bytes>(sides == wanted);
}

inline void add_counts(Batch<std::int32_t>& totals, std::uint32_t lane, Bytes counts, bool first) {
    std::array<std::uint8_t, kRegisterBytes> bytes;
    std::memcpy(bytes.data(), &counts, sizeof counts);
    for (std::uint32_t i = 0; i < kRegisterBytes; ++i) totals[lane + i] = (first ? 0 : totals[lane + i]) + bytes[i];
}

inline Bytes merged(SideBatch* sides, const Merge& merge, std::uint32_t lane) {
    return (register_at(sides[merge[0]], lane) | register_at(sides[merge[1]], lane)) |
           (register_at(sides[merge[2]], lane) | register_at(sides[merge[3]], lane));
}

void tally_faces(const Outline& outline, SideBatch* sides, std::uint32_t lane, Tallies& tallies) {
    SideBatch* next = sides + outline.points.size();
    for (const Merge& merge : outline.merges.first(outline.merges.size() - outline.faces))
        register_at(*next++, lane) = merged(sides, merge, lane);

    const std::span<const Merge> faces = outline.merges.last(outline.faces);
    for (std::size_t begin = 0; begin < faces.size(); begin += kFacesPerCount) {
        Bytes front{}, back{}, coplanar{};
        for (const Merge& face : faces.subspan(begin, std::min(kFacesPerCount, faces.size() - begin))) {
            const Bytes side = register_at(*next++, lane) = merged(sides, face, lane);
            count_where(front, side, in_front);
            count_where(back, side, behind);
            count_where(coplanar, side, in_plane);
        }
        add_counts(tallies.front, lane, front, begin == 0);
        add_counts(tallies.back, lane, back, begin == 0);
        add_counts(tallies.coplanar, lane, coplanar, begin == 0);
    }
}

// A lane for each of some points.
struct Points {
    Heights x, y, z, w;
};

inline Points gather(const glm::vec4* points, const std::uint32_t* numbers) {
#ifdef CLEAVE_LANES_AVX2
    const __m256 a = _mm256_loadu2_m128(&points[numbers[4]].x, &points[numbers[0]].x);
    const __m256 b = _mm256_loadu2_m128(&points[numbers[5]].x, &points[numbers[1]].x);
    const __m256 c = _mm256_loadu2_m128(&points[numbers[6]].x, &points[numbers[2]].x);
    const __m256 d = _mm256_loadu2_m128(&points[numbers[7]].x, &points[numbers[3]].x);
    const __m256 ab_xy = _mm256_unpacklo_ps(a, b), ab_zw = _mm256_unpackhi_ps(a, b);
    const __m256 cd_xy = _mm256_unpacklo_ps(c, d), cd_zw = _mm256_unpackhi_ps(c, d);
    constexpr int kLowPairs = 0x44, kHighPairs = 0xEE;
    return {_mm256_shuffle_ps(ab_xy, cd_xy, kLowPairs), _mm256_shuffle_ps(ab_xy, cd_xy, kHighPairs),
            _mm256_shuffle_ps(ab_zw, cd_zw, kLowPairs), _mm256_shuffle_ps(ab_zw, cd_zw, kHighPairs)};
#else
    const glm::vec4 a = points[numbers[0]], b = points[numbers[1]], c = points[numbers[2]], d = points[numbers[3]];
    return {Heights{a.x, b.x, c.x, d.x}, Heights{a.y, b.y, c.y, d.y}, Heights{a.z, b.z, c.z, d.z},
            Heights{a.w, b.w, c.w, d.w}};
#endif
}

inline Heights square_root(Heights squares) {
#ifdef CLEAVE_LANES_AVX2
    return _mm256_sqrt_ps(squares);
#else
    return Heights{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]), std::sqrt(squares[3])};
#endif
}

}  // namespace

void tally_planes(const Outline& outline, const PlaneBatch& planes, SideBatch* sides, Tallies& tallies) {
    for (std::uint32_t lane = 0; lane < kBatchSize; lane += kRegisterBytes) {
        SideBatch* next = sides;
        for (const glm::vec4& point : outline.points) {
            register_at(*next++, lane) = sides_of(
                heights_of(planes, lane, point), heights_of(planes, lane + kHeightLanes, point),
                heights_of(planes, lane + 2 * kHeightLanes, point), heights_of(planes, lane + 3 * kHeightLanes, point));
        }
        tally_faces(outline, sides, lane, tallies);
    }
    const auto faces = static_cast<std::int32_t>(outline.faces);
    for (std::uint32_t lane = 0; lane < kBatchSize; ++lane)
        tallies.cuts[lane] = faces - tallies.front[lane] - tallies.back[lane] - tallies.coplanar[lane];
}

void planes_through(const glm::vec4* points, const TripleBatch& triples, PlaneBatch& planes) {
    for (std::uint32_t lane = 0; lane < kBatchSize; lane += kHeightLanes) {
        const Points a = gather(points, &triples[0][lane]);
        const Points b = gather(points, &triples[1][lane]);
        const Points c = gather(points, &triples[2][lane]);
        const Heights ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z;
        const Heights vx = c.x - a.x * c.w, vy = c.y - a.y * c.w, vz = c.z - a.z * c.w;
        const Heights x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
        const Heights squared = x * x + y * y + z * z;
        // Less than a thickness squared between the points is no area.
        const auto valid = squared >= 1;
        const Heights scale = valid ? 1 / square_root(squared) : Heights{};
        const Heights nx = x * scale, ny = y * scale, nz = z * scale;
        *reinterpret_cast<Heights*>(&planes.x[lane]) = nx;
        *reinterpret_cast<Heights*>(&planes.y[lane]) = ny;
        *reinterpret_cast<Heights*>(&planes.z[lane]) = nz;
        *reinterpret_cast<Heights*>(&planes.offset[lane]) = valid ? -(nx * a.x + ny * a.y + nz * a.z) : Heights{} + 2;
    }
}

#include "cleave/support/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
