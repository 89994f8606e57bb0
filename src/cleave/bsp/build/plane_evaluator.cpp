#include "cleave/bsp/build/plane_evaluator.hpp"

#include <algorithm>

namespace cleave::bsp_detail {
namespace {

// Up to this many thicknesses from the origin, a float's rounding error is well under one thickness.
constexpr double kFarthestOrigin = 0x1p21;

}  // namespace

void PlaneEvaluator::begin(const FaceSet& set) {
    set_ = &set;
    const std::size_t count = set.vertices.size();
    glm::vec4* const points = points_.reset(count + 3);
    choose_frame();
    const glm::dvec3 origin = origin_;
    const double scale = 1 / thickness_;
    for (std::size_t i = 0; i < count; ++i) points[i] = {(set.vertices[i].position - origin) * scale, 1};
    points[count] = {1, 0, 0, 0};
    points[count + 1] = {0, 1, 0, 0};
    points[count + 2] = {0, 0, 1, 0};
    merge_list_ = {{points, count}, merge_corners(), set.size()};
    sides_.reset(merge_list_.entries());
}

// Planes are only rated here, and the partitioner then finds the true sides, so one thickness is enough for the whole
// face set. It is that of the vertex nearest to zero among a few, which is seldom a stray one.
void PlaneEvaluator::choose_frame() {
    const Buffer<Vertex>& vertices = set_->vertices;
    const Vertex typical = std::ranges::min({vertices[0], vertices[vertices.size() / 2], vertices[vertices.size() - 1]},
                                            {}, [](const Vertex& vertex) { return magnitude(vertex.position); });
    thickness_ = typical.thickness;
    const bool first_is_stray = magnitude(vertices[0].position - typical.position) > kFarthestOrigin * thickness_;
    origin_ = first_is_stray ? typical.position : vertices[0].position;
}

std::span<const Merge> PlaneEvaluator::merge_corners() {
    // A face's first merge takes four corners, and each further one three and the merge before.
    std::size_t early = 0;
    for (const Face& face : set_->faces) early += (face.count - 2) / 3;
    Merge* const merges = merges_.reset(early + set_->size());
    const auto vertices = static_cast<std::uint32_t>(set_->vertices.size());
    std::uint32_t extra_merges = 0;
    Merge* next = merges + early;
    for (const Face face : set_->faces) {
        const Corner* const corners = &set_->corners[face.first];
        Merge merge{corners[0].vertex(), corners[1].vertex(), corners[2].vertex(), corners[3].vertex()};
        for (std::uint32_t i = kCornerGroup; i < face.count; i += 3) {
            merges[extra_merges] = merge;
            const auto vertex = [&](std::uint32_t k) { return corners[std::min(i + k, face.count - 1)].vertex(); };
            merge = {vertices + extra_merges++, vertex(0), vertex(1), vertex(2)};
        }
        *next++ = merge;
    }
    return {merges, next};
}

const Tallies& PlaneEvaluator::try_faces(std::uint32_t wanted, std::uint32_t done, Random& random) {
    const std::uint32_t size = set_->size();
    const std::uint32_t run = size / wanted;
    const std::uint32_t longer_runs = size % wanted;
    const double scale = 1 / thickness_;
    face_count_ = std::min(kBatchSize, wanted - done);
    for (std::uint32_t lane = 0; lane < face_count_; ++lane) {
        const std::uint32_t i = done + lane;
        faces_[lane] =
            size == wanted ? i : i * run + std::min(i, longer_runs) + random.below(run + (i < longer_runs ? 1 : 0));
        const DoublePlane& plane = input_.planes[set_->faces[faces_[lane]].source];
        planes_.x[lane] = static_cast<float>(plane.normal.x);
        planes_.y[lane] = static_cast<float>(plane.normal.y);
        planes_.z[lane] = static_cast<float>(plane.normal.z);
        planes_.offset[lane] = static_cast<float>(plane.distance(origin_) * scale);
    }
    return try_batch();
}

const Tallies& PlaneEvaluator::try_planes_through(const TripleBatch& triples) {
    CLEAVE_DISPATCH(planes_through)(points_.data(), triples, planes_);
    return try_batch();
}

const Tallies& PlaneEvaluator::try_batch() {
    CLEAVE_DISPATCH(tally_planes)(merge_list_, planes_, sides_.data(), tallies_);
    on_batch_(set_->size());
    return tallies_;
}

void PlaneEvaluator::list_cut_faces(std::uint32_t lane, Buffer<std::uint32_t>& faces) const {
    const auto cuts = static_cast<std::uint32_t>(tallies_.cuts[lane]);
    std::uint32_t* const listed = faces.reset(cuts);
    const SideBatch* const sides = &sides_[merge_list_.entries() - merge_list_.faces];
    for (std::uint32_t face = 0, found = 0; found < cuts; ++face) {
        listed[found] = face;
        found += sides[face][lane] == spanning ? 1 : 0;
    }
}

DoublePlane PlaneEvaluator::plane(std::uint32_t lane) const {
    const glm::dvec3 normal(planes_.x[lane], planes_.y[lane], planes_.z[lane]);
    return {normal, planes_.offset[lane] * thickness_ - glm::dot(normal, origin_)};
}

}  // namespace cleave::bsp_detail
