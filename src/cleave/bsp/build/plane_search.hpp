#pragma once

#include <optional>

#include "cleave/bsp/build/plane_evaluator.hpp"

namespace cleave::bsp_detail {

// Finds a node's plane under Splitter::automatic. It keeps its scratch space between nodes.
class PlaneSearch {
public:
    PlaneSearch(const BuildInput& input, PlaneEvaluator& evaluator) : input_(input), evaluator_(evaluator) {}

    // Searches the evaluator's current face set, which belongs to a node at `depth`.
    SplitPlane run(std::uint32_t depth, Random& random);

private:
    struct Candidate {
        SplitPlane split;
        float score = 0;
        std::int32_t cuts = 0;
        std::array<std::uint32_t, 3> triple{};  // the points that the plane was made from
    };

    void try_face_planes(Random& random);
    void hill_climb(Random& random);
    bool searched_enough() const;
    void propose_random_planes(Random& random);
    void propose_mutations(const Candidate& to, Random& random);
    std::optional<std::uint32_t> try_proposals(Candidate& to_beat);
    std::optional<std::uint32_t> better_lane(const Tallies& tallies, std::size_t lanes, Candidate& to_beat) const;

    const BuildInput& input_;
    PlaneEvaluator& evaluator_;
    float level_cost_ = 0;
    std::int32_t rounds_ = 0;
    Candidate best_;
    TripleBatch proposals_{};
    Buffer<std::uint32_t> cut_faces_;  // the faces that the plane being improved cuts
};

}  // namespace cleave::bsp_detail
