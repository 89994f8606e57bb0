#include "cleave/bsp/splitters.hpp"

#include <algorithm>
#include <limits>

namespace cleave::bsp_detail {
namespace {

// Splitter::balanced takes one cut to be as bad as this much difference between the sides' counts.
constexpr std::int64_t kImbalancePerCut = 8;

}  // namespace

Choice Chooser::choose(const Patch& patch, std::uint32_t depth, Random& random) {
    if (depth == 0 && settings_.root_splitter) return plane_of_face(sources_, patch, *settings_.root_splitter);
    if (settings_.splitter == Splitter::first) return plane_of_face(sources_, patch, 0);
    if (settings_.splitter == Splitter::random) return plane_of_face(sources_, patch, random.below(patch.size()));
    trials_.begin(patch);
    if (settings_.splitter == Splitter::automatic) return search_.run(depth, random);
    return plane_of_face(sources_, patch, best_candidate(random));
}

// Splitter::least_splits and Splitter::balanced.
std::uint32_t Chooser::best_candidate(Random& random) {
    const std::uint32_t size = trials_.patch().size();
    const std::uint32_t wanted = settings_.candidates == 0 ? size : std::min(settings_.candidates, size);
    const bool balanced = settings_.splitter == Splitter::balanced;
    // Under least_splits, imbalance only settles ties, and nothing beats a plane that cuts nothing.
    const std::int64_t cut_weight = balanced ? kImbalancePerCut : size;
    const std::int64_t unbeatable = balanced ? 0 : size - 1;

    std::uint32_t best = 0;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (std::uint32_t done = 0; done < wanted && least > unbeatable; done += kBatchSize) {
        const Tallies& tallies = trials_.try_faces(wanted, done, random);
        for (std::size_t lane = 0; lane < trials_.faces().size(); ++lane) {
            const std::int64_t cost =
                cut_weight * tallies.cuts[lane] + std::abs(tallies.front[lane] - tallies.back[lane]);
            if (cost < least) {
                least = cost;
                best = trials_.faces()[lane];
            }
        }
    }
    return best;
}

}  // namespace cleave::bsp_detail
