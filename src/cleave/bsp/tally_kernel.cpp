// A lane is a plane. Each vertex is classified once into a byte for each plane; the faces then need only bytes.
#include "cleave/bsp/tally_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "cleave/support/lanes.hpp"

CLEAVE_KERNEL_BEGIN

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

// Counting in bytes, of which a face adds two at most.
constexpr std::uint32_t kFacesPerCount = 127;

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

inline Heights heights_of(const PlaneBatch& planes, std::uint32_t lane, glm::vec3 point) {
    return *reinterpret_cast<const Heights*>(&planes.x[lane]) * point.x +
           *reinterpret_cast<const Heights*>(&planes.y[lane]) * point.y +
           (*reinterpret_cast<const Heights*>(&planes.z[lane]) * point.z +
            *reinterpret_cast<const Heights*>(&planes.offset[lane]));
}

inline Bytes& register_at(Batch<std::uint8_t>& sides, std::uint32_t lane) {
    return *reinterpret_cast<Bytes*>(&sides[lane]);
}

// Adds one where a side is the wanted one: a comparison gives -1 for true.
inline void count_where(Bytes& count, Bytes sides, std::uint8_t wanted) {
    count -= reinterpret_cast<Bytes>(sides == wanted);
}

inline void add_counts(Batch<std::int32_t>& totals, std::uint32_t lane, Bytes counts) {
    std::array<std::uint8_t, kRegisterBytes> bytes;
    std::memcpy(bytes.data(), &counts, sizeof counts);
    for (std::uint32_t i = 0; i < kRegisterBytes; ++i) totals[lane + i] += bytes[i];
}

void tally_faces(const Patch& patch, Batch<std::uint8_t>* sides, std::uint32_t lane, Tallies& tallies) {
    for (std::uint32_t begin = 0; begin < patch.size(); begin += kFacesPerCount) {
        Bytes front{}, back{}, coplanar{}, growth{};
        for (const Face& face : std::span(patch.faces).subspan(begin, std::min(kFacesPerCount, patch.size() - begin))) {
            const Corner* corners = &patch.corners[face.first];
            const Bytes first = register_at(sides[corners[0].vertex()], lane);
            const Bytes second = register_at(sides[corners[1].vertex()], lane);
            Bytes last = register_at(sides[corners[2].vertex()], lane);
            Bytes all = first | second | last;
            count_where(growth, first | second, across);
            count_where(growth, second | last, across);
            for (std::uint32_t i = 3; i < face.count; ++i) {
                const Bytes next = register_at(sides[corners[i].vertex()], lane);
                count_where(growth, last | next, across);
                all |= next;
                last = next;
            }
            count_where(growth, last | first, across);
            count_where(front, all, in_front);
            count_where(back, all, behind);
            count_where(coplanar, all, in_plane);
        }
        add_counts(tallies.front, lane, front);
        add_counts(tallies.back, lane, back);
        add_counts(tallies.coplanar, lane, coplanar);
        add_counts(tallies.growth, lane, growth);
    }
}

}  // namespace

void tally_planes(const Patch& patch, const glm::vec3* points, const PlaneBatch& planes, Batch<std::uint8_t>* sides,
                  Tallies& tallies) {
    tallies = {};
    const std::size_t vertices = patch.vertices.size();
    for (std::uint32_t lane = 0; lane < kBatchSize; lane += kRegisterBytes) {
        for (std::size_t i = 0; i < vertices; ++i) {
            const glm::vec3 point = points[i];
            register_at(sides[i], lane) = sides_of(
                heights_of(planes, lane, point), heights_of(planes, lane + kHeightLanes, point),
                heights_of(planes, lane + 2 * kHeightLanes, point), heights_of(planes, lane + 3 * kHeightLanes, point));
        }
        tally_faces(patch, sides, lane, tallies);
    }
}

void planes_through(const std::array<PointBatch, 3>& points, PlaneBatch& __restrict planes) {
    const auto& [a, b, c] = points;
    for (std::uint32_t i = 0; i < kBatchSize; ++i) {
        const float ux = b.x[i] - a.x[i], uy = b.y[i] - a.y[i], uz = b.z[i] - a.z[i];
        const float vx = c.x[i] - a.x[i], vy = c.y[i] - a.y[i], vz = c.z[i] - a.z[i];
        const float x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
        const float squared = x * x + y * y + z * z;
        // Less than a thickness squared between the points is no area.
        const float valid = squared >= 1 ? 1.0F : 0.0F;
        const float scale = valid / std::sqrt(squared + (1 - valid));
        planes.x[i] = x * scale;
        planes.y[i] = y * scale;
        planes.z[i] = z * scale;
        planes.offset[i] = 2 * (1 - valid) - (planes.x[i] * a.x[i] + planes.y[i] * a.y[i] + planes.z[i] * a.z[i]);
    }
}

CLEAVE_KERNEL_END
