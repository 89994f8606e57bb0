#include "cleave/bsp/splitters.hpp"

#include <algorithm>
#include <limits>

namespace cleave::bsp_detail {
namespace {

// Splitter::balanced takes one cut to be as bad as this much difference between the sides' counts.
constexpr std::int64_t kImbalancePerCut = 8;

// Splitter::least_splits and Splitter::balanced.
std::uint32_t best_candidate_face(const BspSettings& settings, Trials& trials, Random& random) {
    const std::uint32_t size = trials.patch().size();
    const std::uint32_t wanted = settings.candidates == 0 ? size : std::min(settings.candidates, size);
    const bool balanced = settings.splitter == Splitter::balanced;
    // Under least_splits, imbalance only settles ties.
    const std::int64_t cut_weight = balanced ? kImbalancePerCut : size;
    const std::int64_t unbeatable = balanced ? 0 : size - 1;

    std::uint32_t best = 0;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (std::uint32_t done = 0; done < wanted && least > unbeatable; done += kBatchSize) {
        Batch<std::uint32_t> batch;
        const std::span<const std::uint32_t> faces = spread_faces(trials.patch(), wanted, done, random, batch);
        const Tallies& tallies = trials.try_faces(faces);
        for (std::size_t i = 0; i < faces.size(); ++i) {
            const std::int64_t cuts = std::int64_t{size} - tallies.front[i] - tallies.back[i] - tallies.coplanar[i];
            const std::int64_t cost = cut_weight * cuts + std::abs(tallies.front[i] - tallies.back[i]);
            if (cost < least) {
                least = cost;
                best = faces[i];
            }
        }
    }
    return best;
}

}  // namespace

std::span<const std::uint32_t> spread_faces(const Patch& patch, std::uint32_t wanted, std::uint32_t done,
                                            Random& random, Batch<std::uint32_t>& batch) {
    const std::uint32_t count = std::min(kBatchSize, wanted - done);
    const auto run_start = [&](std::uint64_t run) { return static_cast<std::uint32_t>(run * patch.size() / wanted); };
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t run = done + i;
        batch[i] = wanted == patch.size() ? run : run_start(run) + random.below(run_start(run + 1) - run_start(run));
    }
    return {batch.data(), count};
}

Choice choose_plane(const Sources& sources, const Patch& patch, const BspSettings& settings, std::uint32_t depth,
                    Trials& trials, Random& random) {
    if (depth == 0 && settings.root_splitter) return plane_of_face(sources, patch, *settings.root_splitter);
    if (settings.splitter == Splitter::first) return plane_of_face(sources, patch, 0);
    if (settings.splitter == Splitter::random) return plane_of_face(sources, patch, random.below(patch.size()));
    trials.begin(patch);
    if (settings.splitter == Splitter::automatic) return search_for_plane(sources, depth, trials, random);
    return plane_of_face(sources, patch, best_candidate_face(settings, trials, random));
}

}  // namespace cleave::bsp_detail
