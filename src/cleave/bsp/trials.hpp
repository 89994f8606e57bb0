#pragma once

#include <functional>

#include "cleave/bsp/tally_kernel.hpp"

namespace cleave::bsp_detail {

// Tries planes on a patch, a batch at a time, without cutting it. Keeps its scratch space between nodes.
class Trials {
public:
    // `worked` hears how many faces each batch took in, and may throw to stop the build.
    Trials(const Sources& sources, std::function<void(std::size_t)> worked)
        : sources_(sources), worked_(std::move(worked)) {}

    // The patch must outlive the trials on it.
    void begin(const Patch& patch);
    const Patch& patch() const { return *patch_; }
    // The patch's vertices about one of them, in units of the plane thickness: floats then do for any model.
    std::span<const glm::vec3> points() const { return points_; }

    // A lane for each of up to kBatchSize faces.
    const Tallies& try_faces(std::span<const std::uint32_t> faces);
    const Tallies& try_planes_through(const std::array<PointBatch, 3>& points);

    // Of the last batch.
    FinePlane plane(std::uint32_t lane) const;
    Side side(std::uint32_t vertex, std::uint32_t lane) const { return static_cast<Side>(sides_[vertex][lane]); }

private:
    const Tallies& try_batch();

    const Sources& sources_;
    std::function<void(std::size_t)> worked_;
    const Patch* patch_ = nullptr;
    std::vector<glm::vec3> points_;
    std::vector<Batch<std::uint8_t>> sides_;
    PlaneBatch planes_{};
    Tallies tallies_{};
};

}  // namespace cleave::bsp_detail
