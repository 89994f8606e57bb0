#include "cleave/bsp/build/splitters.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

namespace cleave::bsp_detail {
namespace {

// Splitter::balanced takes one cut to be as bad as this much difference between the sides' counts.
constexpr std::int64_t kImbalancePerCut = 8;

}  // namespace

SplitPlane PlaneSelector::select(const FaceSet& set, std::uint32_t depth, Random& random) {
    assert(set.size() > 0);
    if (const std::optional<TriangleId> root = settings_.root_splitter; root && depth == 0)
        return plane_of_face(input_, set, input_.joined ? input_.joined->faces.triangle_polygons[*root] : *root);
    if (settings_.splitter == Splitter::first) return plane_of_face(input_, set, 0);
    if (settings_.splitter == Splitter::random) return plane_of_face(input_, set, random.below(set.size()));
    evaluator_.begin(set);
    if (settings_.splitter == Splitter::automatic) return search_.run(depth, random);
    return plane_of_face(input_, set, best_candidate(random));
}

// Returns the face whose plane Splitter::least_splits or Splitter::balanced prefers.
std::uint32_t PlaneSelector::best_candidate(Random& random) {
    const std::uint32_t size = evaluator_.face_set().size();
    const std::uint32_t wanted = settings_.candidates == 0 ? size : std::min(settings_.candidates, size);
    const bool balanced = settings_.splitter == Splitter::balanced;
    // Under least_splits, imbalance only settles ties, and nothing beats a plane that cuts nothing.
    const std::int64_t cut_weight = balanced ? kImbalancePerCut : size;
    const std::int64_t unbeatable = balanced ? 0 : size - 1;

    std::uint32_t best = 0;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (std::uint32_t done = 0; done < wanted && least > unbeatable; done += kBatchSize) {
        const Tallies& tallies = evaluator_.try_faces(wanted, done, random);
        for (std::size_t lane = 0; lane < evaluator_.faces().size(); ++lane) {
            const std::int64_t cost =
                cut_weight * tallies.cuts[lane] + std::abs(tallies.front[lane] - tallies.back[lane]);
            if (cost < least) {
                least = cost;
                best = evaluator_.faces()[lane];
            }
        }
    }
    return best;
}

}  // namespace cleave::bsp_detail
