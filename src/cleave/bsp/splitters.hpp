#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/bsp/search.hpp"

namespace cleave::bsp_detail {

// Chooses each node's plane as the settings say. Keeps its scratch space between nodes.
class Chooser {
public:
    // `worked` is as for Trials.
    Chooser(const Sources& sources, const BspSettings& settings, std::function<void(std::size_t)> worked)
        : sources_(sources), settings_(settings), trials_(sources, std::move(worked)), search_(sources, trials_) {}
    Chooser(const Chooser&) = delete;
    Chooser& operator=(const Chooser&) = delete;

    // For a patch of at least one face, in a node at `depth`.
    Choice choose(const Patch& patch, std::uint32_t depth, Random& random);

private:
    std::uint32_t best_candidate(Random& random);

    const Sources& sources_;
    const BspSettings& settings_;
    Trials trials_;
    PlaneSearch search_;
};

}  // namespace cleave::bsp_detail
