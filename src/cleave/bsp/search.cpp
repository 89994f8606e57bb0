// A plane's merit is the faces that it parts from the rest, over the square of its cost. A plane across a surface of n
// faces cuts about sqrt(n), so this compares small partings fairly with large ones. The cost is the faces cut, and a
// little for the level that the node adds.
//
// The faces' own planes come first. Then planes through three vertices are drawn at random and improved by moving one
// or two of the vertices, with a fresh start whenever that stalls, until one cuts nothing or the rounds are spent. The
// weights were fitted for the fewest cuts in a given time on the Stanford bunny, and checked on CAD parts and levels.
#include "cleave/bsp/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cleave::bsp_detail {
namespace {

// A model this small is followed by hand, so every plane should be one that can be seen.
constexpr std::size_t kMostTrianglesToFollow = 48;

// In cuts. Peeling off one face for free is worth a level in a small patch, where it often opens a way between the
// others, but not in a large one, which it would barely shrink. In the largest, the cost grows as the cuts do.
constexpr float kLevelCost = 0.08F;
constexpr float kLevelCostPerFace = 0.006F;
constexpr float kFacesToSlowLevelCost = 2500;
// From about this depth on, the cost for each face soars, which ends a chain of peelings round something convex.
constexpr float kTooDeep = 68;
// A face in the plane counts for more than one beside it. It is finished with, and faces that pierce each other must
// come to their own planes in the end, so that any other cut on the way is wasted.
constexpr std::int32_t kCoplanarWeight = 2;
// About what a plane straight across a smooth surface has. Below it, even a plane that cuts nothing is not enough.
constexpr float kFairMerit = 0.2F;

// In a patch this small, the depth is no concern.
constexpr std::uint32_t kFewFaces = 8;

// A round tries a batch of planes. Small patches get the most, being both quicker to try and the source of most cuts.
constexpr float kRoundsWhenSmall = 44;
constexpr float kRoundsWhenLarge = 3.5F;
constexpr float kFacesBetween = 650;
// Fewer are spent where so large a share is cut that the faces must pierce each other.
constexpr float kRoundsIfAllAreCut = 4;

// A fresh plane holds an edge and any vertex or, in so many lanes, the direction of an axis.
constexpr std::uint32_t kAxisLanes = 9;
// A change puts in an edge of a face that was cut or, in the other lanes, a vertex of one.
constexpr std::uint32_t kEdgeLanes = 9;

constexpr std::int32_t kLaneBits = kBatchSize - 1;

// One random number serves for a face, one of its edges and a vertex.
struct Draw {
    std::uint64_t bits;

    std::uint32_t face(std::size_t faces) const { return static_cast<std::uint32_t>((bits >> 32) * faces >> 32); }
    std::uint32_t vertex(std::size_t vertices) const {
        return static_cast<std::uint32_t>((bits & 0xFFFFFF) * vertices >> 24);
    }
    std::array<std::uint32_t, 2> edge(const Patch& patch, const Face& of) const {
        const auto from = static_cast<std::uint32_t>((bits >> 24 & 0xFF) * of.count >> 8);
        // A product, as a branch here would be guessed wrong.
        const std::uint32_t to = (from + 1) * static_cast<std::uint32_t>(from + 1 < of.count);
        return {patch.corners[of.first + from].vertex(), patch.corners[of.first + to].vertex()};
    }
};

float cost_of_level(std::uint32_t faces, std::uint32_t depth) {
    const auto size = static_cast<float>(faces);
    const float deep = std::min(static_cast<float>(depth) / kTooDeep, 2.0F);
    const float cubed = deep * deep * deep;
    return kLevelCost + kLevelCostPerFace * size / std::sqrt(1 + size / kFacesToSlowLevelCost) * (1 + cubed * cubed);
}

}  // namespace

Choice PlaneSearch::run(std::uint32_t depth, Random& random) {
    const Patch& patch = trials_.patch();
    level_cost_ = cost_of_level(patch.size(), depth);
    rounds_ = 0;
    best_ = {};
    try_face_planes(random);
    if (sources_.planes.size() <= kMostTrianglesToFollow || (best_.cuts == 0 && patch.size() <= kFewFaces))
        return best_.choice;
    do {
        climb(random);
    } while (!searched_enough());
    return best_.choice;
}

void PlaneSearch::try_face_planes(Random& random) {
    const Tallies& tallies = trials_.try_faces(std::min(kBatchSize, trials_.patch().size()), 0, random);
    const std::uint32_t lane = better_lane(tallies, trials_.faces().size(), best_).value_or(0);
    best_.choice = plane_of_face(sources_, trials_.patch(), trials_.faces()[lane]);
}

// From a fresh start to where changes no longer help.
void PlaneSearch::climb(Random& random) {
    Found summit;
    propose_fresh(random);
    while (const std::optional<std::uint32_t> lane = try_proposals(summit)) {
        if (summit.cuts == 0 || searched_enough()) return;
        trials_.list_cut_faces(*lane, cut_faces_);
        propose_changes(summit, random);
    }
}

bool PlaneSearch::searched_enough() const {
    const auto size = static_cast<float>(trials_.patch().size());
    const auto cuts = static_cast<float>(best_.cuts);
    const auto rounds = static_cast<float>(rounds_);
    const float allowed =
        kRoundsWhenLarge + (kRoundsWhenSmall - kRoundsWhenLarge) * kFacesBetween / (kFacesBetween + size);
    return (best_.cuts == 0 && best_.merit >= kFairMerit) || rounds >= allowed ||
           rounds * cuts >= kRoundsIfAllAreCut * size;
}

void PlaneSearch::propose_fresh(Random& random) {
    const Patch& patch = trials_.patch();
    auto& [first, second, third] = proposals_;
    for (std::uint32_t lane = 0; lane < kBatchSize; ++lane) {
        const Draw draw{random.next()};
        const auto [from, to] = draw.edge(patch, patch.faces[draw.face(patch.size())]);
        first[lane] = from;
        second[lane] = to;
        third[lane] = draw.vertex(patch.vertices.size());
    }
    for (std::uint32_t lane = 0; lane < kAxisLanes; ++lane) third[lane] = trials_.axis(lane % 3);
}

void PlaneSearch::propose_changes(const Found& to, Random& random) {
    const Patch& patch = trials_.patch();
    for (int i = 0; i < 3; ++i) proposals_[i].fill(to.triple[i]);
    for (std::uint32_t lane = 0, slot = 0; lane < kBatchSize; ++lane) {
        const Draw draw{random.next()};
        const auto [from, next] = draw.edge(patch, patch.faces[cut_faces_[draw.face(cut_faces_.size())]]);
        proposals_[slot][lane] = from;
        slot = slot == 2 ? 0 : slot + 1;
        if (lane < kEdgeLanes) proposals_[slot][lane] = next;
    }
}

std::optional<std::uint32_t> PlaneSearch::try_proposals(Found& to_beat) {
    ++rounds_;
    const std::optional<std::uint32_t> lane = better_lane(trials_.try_planes_through(proposals_), kBatchSize, to_beat);
    if (!lane) return lane;
    to_beat.choice = {trials_.plane(*lane)};
    to_beat.triple = {proposals_[0][*lane], proposals_[1][*lane], proposals_[2][*lane]};
    if (to_beat.merit > best_.merit) best_ = to_beat;
    return lane;
}

// The lane of most merit, if that is more than `to_beat` has; it then takes the lane's merit and cuts.
std::optional<std::uint32_t> PlaneSearch::better_lane(const Tallies& tallies, std::size_t lanes, Found& to_beat) const {
    Batch<std::int32_t> ranks;
    std::int32_t top = 0;
    for (std::int32_t lane = 0; lane < std::int32_t{kBatchSize}; ++lane) {
        const auto cuts = static_cast<float>(tallies.cuts[lane]);
        const auto parted = static_cast<float>(std::min(tallies.front[lane], tallies.back[lane]) +
                                               kCoplanarWeight * tallies.coplanar[lane]);
        const float merit = parted / ((cuts + level_cost_) * (cuts + level_cost_));
        // The bits of a positive float order as it does. With the lane in the lowest, one maximum finds both.
        ranks[lane] = (std::bit_cast<std::int32_t>(merit) | kLaneBits) - lane;
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) top = std::max(top, ranks[lane]);
    const auto merit = std::bit_cast<float>(top & ~kLaneBits);
    if (merit <= to_beat.merit) return std::nullopt;
    const std::uint32_t lane = ~top & kLaneBits;
    to_beat.merit = merit;
    to_beat.cuts = tallies.cuts[lane];
    return lane;
}

}  // namespace cleave::bsp_detail
