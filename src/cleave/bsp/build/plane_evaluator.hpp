#pragma once

#include <functional>

#include "cleave/bsp/build/tally_kernel.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bsp_detail {

// Counts how candidate planes would divide a face set, a batch at a time, without cutting it. It keeps its scratch
// space between nodes.
class PlaneEvaluator {
public:
    // `on_batch` is called with the number of faces after each batch, and may throw to stop the build.
    PlaneEvaluator(const BuildInput& input, std::function<void(std::size_t)> on_batch)
        : input_(input), on_batch_(std::move(on_batch)) {}

    // The face set must stay alive while planes are tried on it.
    void begin(const FaceSet& set);
    const FaceSet& face_set() const { return *set_; }

    // Tries the planes of the next batch of `wanted` different faces, of which `done` have been tried. They are spread
    // over the face set, one from each of `wanted` equal runs. Lanes beyond faces() mean nothing.
    const Tallies& try_faces(std::uint32_t wanted, std::uint32_t done, Random& random);
    // The triples name the face set's vertices. The third may instead be the direction of an axis, from axis().
    const Tallies& try_planes_through(const TripleBatch& triples);
    std::uint32_t axis(std::uint32_t which) const { return static_cast<std::uint32_t>(set_->vertices.size()) + which; }

    // These describe the last batch.
    std::span<const std::uint32_t> faces() const { return {faces_.data(), face_count_}; }
    DoublePlane plane(std::uint32_t lane) const;
    void list_cut_faces(std::uint32_t lane, Buffer<std::uint32_t>& faces) const;

private:
    void choose_frame();
    std::span<const Merge> merge_corners();
    const Tallies& try_batch();

    const BuildInput& input_;
    std::function<void(std::size_t)> on_batch_;
    const FaceSet* set_ = nullptr;
    // The face set's vertices relative to `origin_` and in units of `thickness_`, so that floats suit any model.
    glm::dvec3 origin_{0};
    double thickness_ = 0;
    Buffer<glm::vec4> points_;
    Buffer<Merge> merges_;
    MergeList merge_list_;
    Buffer<SideBatch> sides_;
    Batch<std::uint32_t> faces_{};
    std::uint32_t face_count_ = 0;
    PlaneBatch planes_{};
    Tallies tallies_{};
};

}  // namespace cleave::bsp_detail
