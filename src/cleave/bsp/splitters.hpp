// How a node chooses its plane.
#pragma once

#include "cleave/bsp/bsp.hpp"
#include "cleave/bsp/trials.hpp"
#include "cleave/support/random.hpp"

namespace cleave::bsp_detail {

// For a patch of at least one face, in a node at `depth`.
Choice choose_plane(const Sources& sources, const Patch& patch, const BspSettings& settings, std::uint32_t depth,
                    Trials& trials, Random& random);

// Splitter::automatic, on the patch that the trials have begun.
Choice search_for_plane(const Sources& sources, std::uint32_t depth, Trials& trials, Random& random);

// Fills the batch with the next of `wanted` different faces, from number `done` on, and returns the part that it
// filled. They are spread over the patch by taking one from each of `wanted` equal runs.
std::span<const std::uint32_t> spread_faces(const Patch& patch, std::uint32_t wanted, std::uint32_t done,
                                            Random& random, Batch<std::uint32_t>& batch);

}  // namespace cleave::bsp_detail
