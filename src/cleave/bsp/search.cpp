// Splitter::automatic.
#include <algorithm>
#include <cmath>

#include "cleave/bsp/splitters.hpp"

namespace cleave::bsp_detail {
namespace {

class PlaneSearch {
public:
    PlaneSearch(const Sources& sources, std::uint32_t depth, Trials& trials, Random& random)
        : sources_(sources),
          patch_(trials.patch()),
          trials_(trials),
          random_(random),
          level_cost_(2 + std::sqrt(static_cast<float>(patch_.size() * (1 + depth / 32))) / 4) {}

    Choice run() {
        try_faces();
        if (best_growth_ == 0 && patch_.size() <= 8) return best_;
        const auto rounds = static_cast<int>(1 + std::min(std::sqrt(patch_.size()), 32.0) / 3);
        for (int round = 0; round < rounds; ++round) try_triples([&] { return fresh_triple(); });
        for (int round = 0; round < rounds; ++round) try_triples([&] { return changed_triple(); });
        return best_;
    }

private:
    using Triple = std::array<std::uint32_t, 3>;

    Triple fresh_triple() {
        const Face& face = patch_.faces[random_.below(patch_.size())];
        const std::uint32_t corner = random_.below(face.count);
        return {patch_.corners[face.first + corner].vertex(),
                patch_.corners[face.first + (corner + 1 < face.count ? corner + 1 : 0)].vertex(), any_vertex()};
    }

    Triple changed_triple() {
        Triple triple = best_triple_;
        triple[random_.below(3)] = any_vertex();
        return triple;
    }

    std::uint32_t any_vertex() { return random_.below(static_cast<std::uint32_t>(patch_.vertices.size())); }

    void try_faces() {
        Batch<std::uint32_t> batch;
        const auto faces = spread_faces(patch_, std::min(kBatchSize, patch_.size()), 0, random_, batch);
        best_ = plane_of_face(sources_, patch_, faces[better_lane(trials_.try_faces(faces), faces.size()).value_or(0)]);
    }

    void try_triples(const auto& next) {
        std::array<Triple, kBatchSize> triples;
        std::array<PointBatch, 3> points;
        for (std::uint32_t lane = 0; lane < kBatchSize; ++lane) {
            triples[lane] = next();
            for (int i = 0; i < 3; ++i) {
                const glm::vec3 point = trials_.points()[triples[lane][i]];
                points[i].x[lane] = point.x;
                points[i].y[lane] = point.y;
                points[i].z[lane] = point.z;
            }
        }
        if (const auto lane = better_lane(trials_.try_planes_through(points), kBatchSize)) {
            best_ = {trials_.plane(*lane)};
            best_triple_ = triples[*lane];
        }
    }

    std::optional<std::uint32_t> better_lane(const Tallies& tallies, std::size_t lanes) {
        std::optional<std::uint32_t> better;
        for (std::uint32_t i = 0; i < lanes; ++i) {
            const float cost = static_cast<float>(tallies.growth[i]) + level_cost_;
            const auto parted = static_cast<float>(std::min(tallies.front[i], tallies.back[i]) + tallies.coplanar[i]);
            const float merit = parted / (cost * cost);
            if (merit > best_merit_) {
                best_merit_ = merit;
                best_growth_ = tallies.growth[i];
                better = i;
            }
        }
        return better;
    }

    const Sources& sources_;
    const Patch& patch_;
    Trials& trials_;
    Random& random_;
    float level_cost_;
    Choice best_;
    Triple best_triple_{0, 1, 2};
    float best_merit_ = 0;
    std::int32_t best_growth_ = 0;
};

}  // namespace

Choice search_for_plane(const Sources& sources, std::uint32_t depth, Trials& trials, Random& random) {
    return PlaneSearch(sources, depth, trials, random).run();
}

}  // namespace cleave::bsp_detail
