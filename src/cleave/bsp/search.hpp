#pragma once

#include <optional>

#include "cleave/bsp/trials.hpp"

namespace cleave::bsp_detail {

// Splitter::automatic. Keeps its scratch space between nodes.
class PlaneSearch {
public:
    PlaneSearch(const Sources& sources, Trials& trials) : sources_(sources), trials_(trials) {}

    // For the patch that the trials have begun, in a node at `depth`.
    Choice run(std::uint32_t depth, Random& random);

private:
    struct Found {
        Choice choice;
        float merit = 0;
        std::int32_t cuts = 0;
        std::array<std::uint32_t, 3> triple{};
    };

    void try_face_planes(Random& random);
    void climb(Random& random);
    bool searched_enough() const;
    void propose_fresh(Random& random);
    void propose_changes(const Found& to, Random& random);
    std::optional<std::uint32_t> try_proposals(Found& to_beat);
    std::optional<std::uint32_t> better_lane(const Tallies& tallies, std::size_t lanes, Found& to_beat) const;

    const Sources& sources_;
    Trials& trials_;
    float level_cost_ = 0;
    std::int32_t rounds_ = 0;
    Found best_;
    TripleBatch proposals_{};
    Buffer<std::uint32_t> cut_faces_;  // by the plane that is being improved
};

}  // namespace cleave::bsp_detail
