#pragma once

#include <deque>

#include "mend/evidence.hpp"

namespace cleave {

// Says how many wrong pixels an edit would mend, without making it. It remembers what it has read about each patch, so
// many edits of the same patches are cheap, and it must be discarded when the patchwork changes.
class Appraiser {
public:
    // Of a patch with more fragments than `most_read`, it reads an even selection, and scales the result.
    Appraiser(const Evidence& evidence, std::size_t most_read) : evidence_(evidence), most_read_(most_read) {}

    // The result is negative if the edit does harm.
    double gain(const Edit& edit);

    // Returns the patches that are most often misordered with this one, the worst first.
    std::vector<PatchId> rivals(PatchId patch, std::size_t count);

private:
    static constexpr std::size_t kLanes = 8;
    using Lanes = std::array<float, kLanes>;
    using FlatTriangle = std::array<glm::vec2, 3>;

    // The demands of some fragments, side by side so that the compiler can vectorise over them. A fragment lies at
    // (x, y) in its patch's plane. If the key is taken at the point p of that plane, it misses the fragment's limit by
    // curve * |p|^2 + slope . p + offset, which is positive if the pixel is wrong.
    struct Block {
        Lanes x, y;
        Lanes curve, slope_x, slope_y, offset;
        Lanes takes_most;  // 1 or 0: whether a key taken at a corner gives the greatest miss of the three, or the least
        Lanes weight;
        Lanes loss;  // with the patch as it is
    };

    struct Constraints {
        PatchId patch;
        glm::dvec3 origin;
        std::array<glm::dvec3, 2> axes;
        FlatTriangle outline{};
        std::vector<Block> blocks;
        std::vector<PatchId> rivals;  // one for each demand that is not met

        glm::vec2 flat(glm::dvec3 p) const { return {glm::dot(axes[0], p - origin), glm::dot(axes[1], p - origin)}; }
    };

    Constraints& constraints_of(PatchId patch);
    void set_lane(Constraints& constraints, std::size_t lane, const Fragment& fragment, const Demand& demand) const;
    Lanes losses(const Block& block, const FlatTriangle& triangle) const;

    const Evidence& evidence_;
    std::size_t most_read_;
    std::deque<Constraints> read_;
};

}  // namespace cleave
