#include "cleave/bsp/trials.hpp"

#include <algorithm>

namespace cleave::bsp_detail {

void Trials::begin(const Patch& patch) {
    patch_ = &patch;
    const std::size_t count = patch.vertices.size();
    glm::vec4* const points = points_.reset(count + 3);
    const glm::dvec3 origin = patch.vertices[0];
    const double scale = 1 / sources_.thickness;
    for (std::size_t i = 0; i < count; ++i) points[i] = {(patch.vertices[i] - origin) * scale, 1};
    points[count] = {1, 0, 0, 0};
    points[count + 1] = {0, 1, 0, 0};
    points[count + 2] = {0, 0, 1, 0};
    outline_ = {{points, count}, merge_corners(), patch.size()};
    sides_.reset(outline_.entries());
}

std::span<const Merge> Trials::merge_corners() {
    // A face's first merge takes four corners, and each further one three and the merge before.
    std::size_t early = 0;
    for (const Face& face : patch_->faces) early += (face.count - 2) / 3;
    Merge* const merges = merges_.reset(early + patch_->size());
    const auto vertices = static_cast<std::uint32_t>(patch_->vertices.size());
    std::uint32_t gathered = 0;
    Merge* next = merges + early;
    for (const Face face : patch_->faces) {
        const Corner* const corners = &patch_->corners[face.first];
        Merge merge{corners[0].vertex(), corners[1].vertex(), corners[2].vertex(), corners[3].vertex()};
        for (std::uint32_t i = kCornerGroup; i < face.count; i += 3) {
            merges[gathered] = merge;
            const auto vertex = [&](std::uint32_t k) { return corners[std::min(i + k, face.count - 1)].vertex(); };
            merge = {vertices + gathered++, vertex(0), vertex(1), vertex(2)};
        }
        *next++ = merge;
    }
    return {merges, next};
}

const Tallies& Trials::try_faces(std::uint32_t wanted, std::uint32_t done, Random& random) {
    const std::uint32_t size = patch_->size();
    const std::uint32_t run = size / wanted;
    const std::uint32_t longer_runs = size % wanted;
    const double scale = 1 / sources_.thickness;
    face_count_ = std::min(kBatchSize, wanted - done);
    for (std::uint32_t lane = 0; lane < face_count_; ++lane) {
        const std::uint32_t i = done + lane;
        faces_[lane] =
            size == wanted ? i : i * run + std::min(i, longer_runs) + random.below(run + (i < longer_runs ? 1 : 0));
        const FinePlane& plane = sources_.planes[patch_->faces[faces_[lane]].source];
        planes_.x[lane] = static_cast<float>(plane.normal.x);
        planes_.y[lane] = static_cast<float>(plane.normal.y);
        planes_.z[lane] = static_cast<float>(plane.normal.z);
        planes_.offset[lane] = static_cast<float>(plane.height(patch_->vertices[0]) * scale);
    }
    return try_batch();
}

const Tallies& Trials::try_planes_through(const TripleBatch& triples) {
    CLEAVE_DISPATCH(planes_through)(points_.data(), triples, planes_);
    return try_batch();
}

const Tallies& Trials::try_batch() {
    CLEAVE_DISPATCH(tally_planes)(outline_, planes_, sides_.data(), tallies_);
    worked_(patch_->size());
    return tallies_;
}

void Trials::list_cut_faces(std::uint32_t lane, Buffer<std::uint32_t>& faces) const {
    const auto cuts = static_cast<std::uint32_t>(tallies_.cuts[lane]);
    std::uint32_t* const listed = faces.reset(cuts);
    const SideBatch* const sides = &sides_[outline_.entries() - outline_.faces];
    for (std::uint32_t face = 0, found = 0; found < cuts; ++face) {
        listed[found] = face;
        found += sides[face][lane] == across ? 1 : 0;
    }
}

FinePlane Trials::plane(std::uint32_t lane) const {
    const glm::dvec3 normal(planes_.x[lane], planes_.y[lane], planes_.z[lane]);
    return {normal, planes_.offset[lane] * sources_.thickness - glm::dot(normal, patch_->vertices[0])};
}

}  // namespace cleave::bsp_detail
