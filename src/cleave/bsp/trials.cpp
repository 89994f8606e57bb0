#include "cleave/bsp/trials.hpp"

namespace cleave::bsp_detail {

void Trials::begin(const Patch& patch) {
    patch_ = &patch;
    const std::size_t count = patch.vertices.size();
    points_.resize(count);
    if (sides_.size() < count) sides_.resize(count);
    const glm::dvec3 origin = patch.vertices.front();
    const double scale = 1 / sources_.thickness;
    for (std::size_t i = 0; i < count; ++i) points_[i] = (patch.vertices[i] - origin) * scale;
}

const Tallies& Trials::try_faces(std::span<const std::uint32_t> faces) {
    const double scale = 1 / sources_.thickness;
    for (std::size_t lane = 0; lane < faces.size(); ++lane) {
        const FinePlane& plane = sources_.planes[patch_->faces[faces[lane]].source];
        planes_.x[lane] = static_cast<float>(plane.normal.x);
        planes_.y[lane] = static_cast<float>(plane.normal.y);
        planes_.z[lane] = static_cast<float>(plane.normal.z);
        planes_.offset[lane] = static_cast<float>(plane.height(patch_->vertices.front()) * scale);
    }
    return try_batch();
}

const Tallies& Trials::try_planes_through(const std::array<PointBatch, 3>& points) {
    CLEAVE_DISPATCH(planes_through)(points, planes_);
    return try_batch();
}

const Tallies& Trials::try_batch() {
    CLEAVE_DISPATCH(tally_planes)(*patch_, points_.data(), planes_, sides_.data(), tallies_);
    worked_(patch_->size());
    return tallies_;
}

FinePlane Trials::plane(std::uint32_t lane) const {
    const glm::dvec3 normal(planes_.x[lane], planes_.y[lane], planes_.z[lane]);
    return {normal, planes_.offset[lane] * sources_.thickness - glm::dot(normal, patch_->vertices.front())};
}

}  // namespace cleave::bsp_detail
