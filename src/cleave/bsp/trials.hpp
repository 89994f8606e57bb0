#pragma once

#include <functional>

#include "cleave/bsp/tally_kernel.hpp"
#include "cleave/support/random.hpp"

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

    // Tries the planes of the next batch of `wanted` different faces, of which `done` have been tried. They are spread
    // over the patch, one from each of `wanted` equal runs. Lanes beyond faces() mean nothing.
    const Tallies& try_faces(std::uint32_t wanted, std::uint32_t done, Random& random);
    // The triples name the patch's vertices. The third may instead be the direction of an axis, from axis().
    const Tallies& try_planes_through(const TripleBatch& triples);
    std::uint32_t axis(std::uint32_t which) const {
        return static_cast<std::uint32_t>(patch_->vertices.size()) + which;
    }

    // Of the last batch.
    std::span<const std::uint32_t> faces() const { return {faces_.data(), face_count_}; }
    FinePlane plane(std::uint32_t lane) const;
    void list_cut_faces(std::uint32_t lane, Buffer<std::uint32_t>& faces) const;

private:
    std::span<const Merge> merge_corners();
    const Tallies& try_batch();

    const Sources& sources_;
    std::function<void(std::size_t)> worked_;
    const Patch* patch_ = nullptr;
    // The patch's vertices about the first, in units of the plane thickness, so that floats do for any model.
    Buffer<glm::vec4> points_;
    Buffer<Merge> merges_;
    Outline outline_;
    Buffer<SideBatch> sides_;
    Batch<std::uint32_t> faces_{};
    std::uint32_t face_count_ = 0;
    PlaneBatch planes_{};
    Tallies tallies_{};
};

}  // namespace cleave::bsp_detail
