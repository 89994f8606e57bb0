#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/bsp/build/plane_search.hpp"

namespace cleave::bsp_detail {

// Chooses each node's plane as the settings say. It keeps its scratch space between nodes.
class PlaneSelector {
public:
    // `on_batch` is as for PlaneEvaluator.
    PlaneSelector(const BuildInput& input, const BspSettings& settings, std::function<void(std::size_t)> on_batch)
        : input_(input), settings_(settings), evaluator_(input, std::move(on_batch)), search_(input, evaluator_) {}
    PlaneSelector(const PlaneSelector&) = delete;
    PlaneSelector& operator=(const PlaneSelector&) = delete;

    // The set must have at least one face. `depth` is that of its node.
    SplitPlane select(const FaceSet& set, std::uint32_t depth, Random& random);

private:
    std::uint32_t best_candidate(Random& random);

    const BuildInput& input_;
    const BspSettings& settings_;
    PlaneEvaluator evaluator_;
    PlaneSearch search_;
};

}  // namespace cleave::bsp_detail
