// A plane's score is the faces that it separates from the rest, over the square of its cost. A plane across a surface
// of n faces cuts about sqrt(n), so this compares small separations fairly with large ones. The cost is the faces cut,
// and a little for the level that the node adds.
//
// The faces' own planes come first. Then planes through three vertices are drawn at random and improved by moving one
// or two of the vertices, with a fresh start whenever that stalls, until one cuts nothing or the rounds are spent. The
// weights were fitted for the fewest cuts in a given time on the Stanford bunny, and checked on CAD parts and levels.
#include "cleave/bsp/build/plane_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cleave::bsp_detail {
namespace {

// The tree of a model this small is studied node by node, so it uses only the planes of visible faces.
constexpr std::size_t kMaxTrianglesOfSmallModel = 48;

// The cost of a level, counted in cuts. Peeling off one face for free is worth a level in a small face set, where it
// often opens a way between the others, but not in a large one, which it would barely shrink. In the largest, the cost
// grows as the cuts do.
constexpr float kLevelCost = 0.08F;
constexpr float kLevelCostPerFace = 0.006F;
constexpr float kFacesToSlowLevelCost = 2500;
// From about this depth on, the cost per face rises steeply, which stops a convex shape from being peeled face by face.
constexpr float kTooDeep = 68;
// A face in the plane counts for more than one beside it. It is finished with, and faces that pierce each other must
// come to their own planes in the end, so that any other cut on the way is wasted.
constexpr std::int32_t kCoplanarWeight = 2;
// About the score of a plane straight across a smooth surface. Below it, even a plane that cuts nothing is not enough.
constexpr float kFairScore = 0.2F;

// In a face set this small, the depth is no concern.
constexpr std::uint32_t kFewFaces = 8;

// A round tries a batch of planes. Small face sets get the most, being both quicker to try and the source of most cuts.
constexpr float kRoundsWhenSmall = 44;
constexpr float kRoundsWhenLarge = 3.5F;
constexpr float kFacesAtHalfRounds = 650;
// Fewer rounds are spent when so many faces are cut that they must be piercing each other.
constexpr float kRoundsIfAllAreCut = 4;

// A random plane passes through an edge and a vertex. In this many lanes, an axis direction replaces the vertex.
constexpr std::uint32_t kAxisLanes = 9;
// A mutation moves one of the plane's points to a vertex of a cut face. In this many lanes it moves two, to an edge.
constexpr std::uint32_t kEdgeLanes = 9;

constexpr std::int32_t kLaneBits = kBatchSize - 1;

// Different bits of one random number pick a face, one of its edges and a vertex.
struct RandomPick {
    std::uint64_t bits;

    std::uint32_t face(std::size_t faces) const { return static_cast<std::uint32_t>((bits >> 32) * faces >> 32); }
    std::uint32_t vertex(std::size_t vertices) const {
        return static_cast<std::uint32_t>((bits & 0xFFFFFF) * vertices >> 24);
    }
    std::array<std::uint32_t, 2> edge(const FaceSet& set, const Face& of) const {
        const auto from = static_cast<std::uint32_t>((bits >> 24 & 0xFF) * of.count >> 8);
        // This multiplies, since a branch here would often be mispredicted.
        const std::uint32_t to = (from + 1) * static_cast<std::uint32_t>(from + 1 < of.count);
        return {set.corners[of.first + from].vertex(), set.corners[of.first + to].vertex()};
    }
};

float cost_of_level(std::uint32_t faces, std::uint32_t depth) {
    const auto size = static_cast<float>(faces);
    const float deep = std::min(static_cast<float>(depth) / kTooDeep, 2.0F);
    const float cubed = deep * deep * deep;
    return kLevelCost + kLevelCostPerFace * size / std::sqrt(1 + size / kFacesToSlowLevelCost) * (1 + cubed * cubed);
}

}  // namespace

SplitPlane PlaneSearch::run(std::uint32_t depth, Random& random) {
    const FaceSet& set = evaluator_.face_set();
    level_cost_ = cost_of_level(set.size(), depth);
    rounds_ = 0;
    best_ = {};
    try_face_planes(random);
    if (input_.planes.size() <= kMaxTrianglesOfSmallModel || (best_.cuts == 0 && set.size() <= kFewFaces))
        return best_.split;
    do {
        hill_climb(random);
    } while (!searched_enough());
    return best_.split;
}

void PlaneSearch::try_face_planes(Random& random) {
    const Tallies& tallies = evaluator_.try_faces(std::min(kBatchSize, evaluator_.face_set().size()), 0, random);
    const std::uint32_t lane = better_lane(tallies, evaluator_.faces().size(), best_).value_or(0);
    best_.split = plane_of_face(input_, evaluator_.face_set(), evaluator_.faces()[lane]);
}

// Starts from the best of a batch of random planes, and mutates it until that no longer helps.
void PlaneSearch::hill_climb(Random& random) {
    Candidate local_best;
    propose_random_planes(random);
    while (const std::optional<std::uint32_t> lane = try_proposals(local_best)) {
        if (local_best.cuts == 0 || searched_enough()) return;
        evaluator_.list_cut_faces(*lane, cut_faces_);
        propose_mutations(local_best, random);
    }
}

bool PlaneSearch::searched_enough() const {
    const auto size = static_cast<float>(evaluator_.face_set().size());
    const auto cuts = static_cast<float>(best_.cuts);
    const auto rounds = static_cast<float>(rounds_);
    const float allowed =
        kRoundsWhenLarge + (kRoundsWhenSmall - kRoundsWhenLarge) * kFacesAtHalfRounds / (kFacesAtHalfRounds + size);
    return (best_.cuts == 0 && best_.score >= kFairScore) || rounds >= allowed ||
           rounds * cuts >= kRoundsIfAllAreCut * size;
}

void PlaneSearch::propose_random_planes(Random& random) {
    const FaceSet& set = evaluator_.face_set();
    auto& [first, second, third] = proposals_;
    for (std::uint32_t lane = 0; lane < kBatchSize; ++lane) {
        const RandomPick pick{random.next()};
        const auto [from, to] = pick.edge(set, set.faces[pick.face(set.size())]);
        first[lane] = from;
        second[lane] = to;
        third[lane] = pick.vertex(set.vertices.size());
    }
    for (std::uint32_t lane = 0; lane < kAxisLanes; ++lane) third[lane] = evaluator_.axis(lane % 3);
}

void PlaneSearch::propose_mutations(const Candidate& to, Random& random) {
    const FaceSet& set = evaluator_.face_set();
    for (int i = 0; i < 3; ++i) proposals_[i].fill(to.triple[i]);
    for (std::uint32_t lane = 0, slot = 0; lane < kBatchSize; ++lane) {
        const RandomPick pick{random.next()};
        const auto [from, next] = pick.edge(set, set.faces[cut_faces_[pick.face(cut_faces_.size())]]);
        proposals_[slot][lane] = from;
        slot = slot == 2 ? 0 : slot + 1;
        if (lane < kEdgeLanes) proposals_[slot][lane] = next;
    }
}

std::optional<std::uint32_t> PlaneSearch::try_proposals(Candidate& to_beat) {
    ++rounds_;
    const std::optional<std::uint32_t> lane =
        better_lane(evaluator_.try_planes_through(proposals_), kBatchSize, to_beat);
    if (!lane) return lane;
    to_beat.split = {evaluator_.plane(*lane)};
    to_beat.triple = {proposals_[0][*lane], proposals_[1][*lane], proposals_[2][*lane]};
    if (to_beat.score > best_.score) best_ = to_beat;
    return lane;
}

// Returns the lane with the highest score if it beats `to_beat`, which then takes that lane's score and cuts.
std::optional<std::uint32_t> PlaneSearch::better_lane(const Tallies& tallies, std::size_t lanes,
                                                      Candidate& to_beat) const {
    Batch<std::int32_t> ranks;
    std::int32_t top = 0;
    for (std::int32_t lane = 0; lane < std::int32_t{kBatchSize}; ++lane) {
        const auto cuts = static_cast<float>(tallies.cuts[lane]);
        const auto separated = static_cast<float>(std::min(tallies.front[lane], tallies.back[lane]) +
                                                  kCoplanarWeight * tallies.coplanar[lane]);
        const float score = separated / ((cuts + level_cost_) * (cuts + level_cost_));
        // Positive floats order as their bits do. With the lane in the lowest bits, one maximum finds score and lane.
        ranks[lane] = (std::bit_cast<std::int32_t>(score) | kLaneBits) - lane;
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) top = std::max(top, ranks[lane]);
    const auto score = std::bit_cast<float>(top & ~kLaneBits);
    if (score <= to_beat.score) return std::nullopt;
    const std::uint32_t lane = ~top & kLaneBits;
    to_beat.score = score;
    to_beat.cuts = tallies.cuts[lane];
    return lane;
}

}  // namespace cleave::bsp_detail
