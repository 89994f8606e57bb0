#include "vector/adjacency.hpp"

#include <bit>

#include "cleave/support/hash_point.hpp"

namespace cleave::vectors {

void remove_copies(std::vector<Facet>& facets) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hashes;
    hashes.reserve(facets.size());
    for (std::uint32_t id = 0; id < facets.size(); ++id) {
        const auto& [a, b, c] = facets[id].corners;
        hashes.emplace_back(hash_point(a) + hash_point(b) + hash_point(c), id);
    }
    std::ranges::sort(hashes);
    std::vector<bool> is_copy(facets.size());
    for (std::size_t i = 1; i < hashes.size(); ++i) {
        is_copy[hashes[i].second] =
            hashes[i].first == hashes[i - 1].first &&
            std::ranges::is_permutation(facets[hashes[i].second].corners, facets[hashes[i - 1].second].corners);
    }
    std::size_t kept = 0;
    for (std::size_t id = 0; id < facets.size(); ++id) {
        if (!is_copy[id]) facets[kept++] = facets[id];
    }
    facets.resize(kept);
}

std::vector<std::uint32_t> neighbours(std::span<const Facet> facets) {
    // A hash table, at most half full, holds the first edge that was met with each pair of ends.
    std::vector<std::uint32_t> slots(std::bit_ceil(facets.size() * 6), kNoFacet);
    std::vector<std::uint32_t> twins(facets.size() * 3, kNoFacet);
    std::vector<bool> crowded(twins.size());
    const auto edge_at = [&](std::uint32_t index) { return facets[index / 3].edge(static_cast<int>(index % 3)); };
    for (std::uint32_t index = 0; index < twins.size(); ++index) {
        if (facets[index / 3].edge_on) continue;
        const ScreenSegment edge = edge_at(index);
        for (auto at = static_cast<std::size_t>((hash_point(edge.from) + hash_point(edge.to)) >> 32);; ++at) {
            std::uint32_t& first = slots[at & (slots.size() - 1)];
            if (first == kNoFacet) {
                first = index;
                break;
            }
            const ScreenSegment met = edge_at(first);
            const bool opposite = met.from == edge.to && met.to == edge.from;
            if (!opposite && (met.from != edge.from || met.to != edge.to)) continue;
            if (!opposite || twins[first] != kNoFacet) crowded[first] = true;
            twins[first] = index;
            break;
        }
    }
    std::vector<std::uint32_t> across(twins.size(), kNoFacet);
    for (std::uint32_t index = 0; index < twins.size(); ++index) {
        if (twins[index] == kNoFacet || crowded[index]) continue;
        across[index] = twins[index] / 3;
        across[twins[index]] = index / 3;
    }
    return across;
}

}  // namespace cleave::vectors
