// Each lane holds one candidate plane. Every vertex is classified once against all the planes, into a byte per plane. A
// face's side is then the bitwise or of its vertices' sides, so the faces need no arithmetic in floats.
#include "cleave/bsp/build/tally_kernel.hpp"

#include <algorithm>
#include <cassert>

#include "cleave/simd/lanes.hpp"

namespace cleave::CLEAVE_KERNEL_NAMESPACE {
#include "cleave/simd/kernel_begin.inc"

using namespace bsp_detail;

namespace {

static_assert(sizeof(Bytes) == sizeof(SideBatch));

// Faces are counted in bytes, which are added to the totals before they can overflow.
constexpr std::size_t kFacesPerRun = 255;

// The signed distances from eight of the planes to a point, as integers: 1 in front, 0 within the planes' thickness of
// 1, and negative behind. A NaN, from a point too far away for floats, counts as in front.
inline Ints clamped_distances(const PlaneBatch& planes, std::uint32_t lane, const glm::vec4& point) {
    const Floats distances = load(&planes.x[lane]) * point.x + load(&planes.y[lane]) * point.y +
                             (load(&planes.z[lane]) * point.z + load(&planes.offset[lane]));
    return truncate(min(distances, splat(1)));
}

// The Side of a point, for each plane.
inline Bytes sides_of(const PlaneBatch& planes, const glm::vec4& point) {
    // Read as an unsigned byte, a negative distance is at least 128, so the minimum turns it into `behind`.
    static_assert(in_plane == 0 && in_front == 1 && behind == 2);
    return min(pack_saturated(clamped_distances(planes, 0, point), clamped_distances(planes, 8, point),
                              clamped_distances(planes, 16, point), clamped_distances(planes, 24, point)),
               splat_bytes(behind));
}

inline void add_counts(Batch<std::int32_t>& totals, Bytes counts, bool first_run) {
    std::uint8_t bytes[kBatchSize];
    store(bytes, counts);
    for (std::uint32_t i = 0; i < kBatchSize; ++i) totals[i] = (first_run ? 0 : totals[i]) + bytes[i];
}

inline Bytes merged(const SideBatch* sides, const Merge& merge) {
    return (load(sides[merge[0]].data()) | load(sides[merge[1]].data())) |
           (load(sides[merge[2]].data()) | load(sides[merge[3]].data()));
}

// `sides` begins with the sides of the list's points, and those of its merges are appended.
void tally_faces(const MergeList& list, SideBatch* sides, Tallies& tallies) {
    SideBatch* next = sides + list.points.size();
    for (const Merge& merge : list.merges.first(list.merges.size() - list.faces))
        store(next++->data(), merged(sides, merge));

    const std::span<const Merge> faces = list.merges.last(list.faces);
    for (std::size_t begin = 0; begin < faces.size(); begin += kFacesPerRun) {
        Bytes front{}, back{}, coplanar{};
        for (const Merge& face : faces.subspan(begin, std::min(kFacesPerRun, faces.size() - begin))) {
            const Bytes side = merged(sides, face);
            store(next++->data(), side);
            count_equal(front, side, in_front);
            count_equal(back, side, behind);
            count_equal(coplanar, side, in_plane);
        }
        add_counts(tallies.front, front, begin == 0);
        add_counts(tallies.back, back, begin == 0);
        add_counts(tallies.coplanar, coplanar, begin == 0);
    }
}

// Eight points, one in each lane.
struct PointLanes {
    Floats x, y, z, w;
};

inline PointLanes gather_points(const glm::vec4* points, const std::uint32_t* indices) {
    PointLanes lanes;
    gather([&](int lane) { return &points[indices[lane]]; }, lanes.x, lanes.y, lanes.z, lanes.w);
    return lanes;
}

}  // namespace

void tally_planes(const MergeList& list, const PlaneBatch& planes, SideBatch* sides, Tallies& tallies) {
    assert(list.faces > 0 && list.faces <= list.merges.size());
    SideBatch* next = sides;
    for (const glm::vec4& point : list.points) store(next++->data(), sides_of(planes, point));
    tally_faces(list, sides, tallies);
    const auto faces = static_cast<std::int32_t>(list.faces);
    for (std::uint32_t lane = 0; lane < kBatchSize; ++lane)
        tallies.cuts[lane] = faces - tallies.front[lane] - tallies.back[lane] - tallies.coplanar[lane];
}

void planes_through(const glm::vec4* points, const TripleBatch& triples, PlaneBatch& planes) {
    for (std::uint32_t lane = 0; lane < kBatchSize; lane += 8) {
        const PointLanes a = gather_points(points, &triples[0][lane]);
        const PointLanes b = gather_points(points, &triples[1][lane]);
        const PointLanes c = gather_points(points, &triples[2][lane]);
        const Floats ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z;
        const Floats vx = c.x - a.x * c.w, vy = c.y - a.y * c.w, vz = c.z - a.z * c.w;
        const Floats x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
        const Floats length_squared = x * x + y * y + z * z;
        // Points that span less than one squared thickness count as collinear, and distant points may overflow.
        const Ints valid = (length_squared >= 1) & (length_squared < kInfinity);
        const Floats scale = 1 / sqrt(length_squared);
        const Floats nx = select(valid, x * scale, splat(0));
        const Floats ny = select(valid, y * scale, splat(0));
        const Floats nz = select(valid, z * scale, splat(0));
        store(&planes.x[lane], nx);
        store(&planes.y[lane], ny);
        store(&planes.z[lane], nz);
        store(&planes.offset[lane], select(valid, -(nx * a.x + ny * a.y + nz * a.z), splat(2)));
    }
}

#include "cleave/simd/kernel_end.inc"
}  // namespace cleave::CLEAVE_KERNEL_NAMESPACE
