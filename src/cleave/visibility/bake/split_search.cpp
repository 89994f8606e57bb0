// The cost of a cell is the chance that the camera is in it, times the triangles that it sees (Mattausch, Bittner and
// Wimmer, "Adaptive visibility-driven view cell construction", 2006).
//
// Each cluster is seen from some box within the cell, which the passages that end on it span. A plane hides the cluster
// from one side if that box lies wholly on the other. So, as with the surface area heuristic, only the boxes' faces are
// candidates, and one sweep scores them all. Passages end on walls, so the planes of walls are among the candidates.
#include "cleave/visibility/bake/split_search.hpp"

#include <algorithm>
#include <numeric>

namespace cleave {
namespace {

// More passages than this would not change the choice.
constexpr std::size_t kMostPassagesScored = 16384;
// With fewer on one side, what that side seems to hide is mostly chance.
constexpr double kLeastPassagesPerSide = 12;

// Sums amounts along one axis.
class AxisHistogram {
public:
    AxisHistogram(float low, float high)
        : low_(low), scale_(kBins / std::max(high - low, std::numeric_limits<float>::min() * kBins)) {}

    void add(float at, double amount) { below_[static_cast<std::size_t>(place(at)) + 1] += amount; }
    void accumulate() { std::partial_sum(below_.begin(), below_.end(), below_.begin()); }

    double total() const { return below_.back(); }
    double below(float at) const {
        const float position = place(at);
        const auto bin = static_cast<std::size_t>(position);
        return below_[bin] + (below_[bin + 1] - below_[bin]) * (position - static_cast<float>(bin));
    }

private:
    static constexpr int kBins = 64;

    float place(float at) const { return std::clamp((at - low_) * scale_, 0.0F, kBins - 0x1p-10F); }

    float low_;
    float scale_;
    std::array<double, kBins + 1> below_{};
};

struct SeenCluster {
    Box from;
    std::uint32_t triangles;
};

struct SweepEdge {
    float at;
    std::uint32_t triangles;
};

struct AxisSweep {
    AxisHistogram weight;
    AxisHistogram passages;

    AxisSweep(const Box& box, int axis) : weight(box.min[axis], box.max[axis]), passages(weight) {}

    ViewSplit best_split(std::span<const SeenCluster> seen, const Box& open, int axis, float thickness) const {
        // A face that lies on the region's own boundary hides nothing.
        std::vector<SweepEdge> starts;
        std::vector<SweepEdge> ends;
        double hidden_below = 0;
        for (const SeenCluster& cluster : seen) {
            if (cluster.from.min[axis] > open.min[axis] + thickness) {
                starts.push_back({cluster.from.min[axis], cluster.triangles});
                hidden_below += cluster.triangles;
            }
            if (cluster.from.max[axis] < open.max[axis] - thickness)
                ends.push_back({cluster.from.max[axis], cluster.triangles});
        }
        std::ranges::sort(starts, {}, &SweepEdge::at);
        std::ranges::sort(ends, {}, &SweepEdge::at);
        std::vector<SweepEdge> candidates(starts.size() + ends.size());
        std::ranges::merge(starts, ends, candidates.begin(), {}, &SweepEdge::at, &SweepEdge::at);

        ViewSplit best;
        double hidden_above = 0;
        auto start = starts.begin();
        auto end = ends.begin();
        // Half the thickness leaves the other half for the rounding of rays that are yet to be cast.
        const float slack = thickness / 2;
        for (const SweepEdge& candidate : candidates) {
            const float at = candidate.at;
            for (; start != starts.end() && start->at < at - slack; ++start) hidden_below -= start->triangles;
            for (; end != ends.end() && end->at <= at + slack; ++end) hidden_above += end->triangles;
            const double count_below = passages.below(at);
            if (std::min(count_below, passages.total() - count_below) < kLeastPassagesPerSide) continue;
            const double below = weight.below(at);
            const double gain = below * hidden_below + (weight.total() - below) * hidden_above;
            if (gain > best.gain) best = {axis, at, gain};
        }
        return best;
    }
};

}  // namespace

ViewSplit find_view_split(const BakeScene& scene, std::span<const SightLine> lines, const SightRegion& region,
                          double weight_per_length) {
    constexpr std::uint32_t kUnseen = ~0U;
    const std::vector<Cluster>& clusters = scene.sets().clusters;
    const auto scored = std::span(region.passages).first(std::min(region.passages.size(), kMostPassagesScored));
    if (scored.empty()) return {};
    const double per_length =
        weight_per_length * static_cast<double>(region.passages.size()) / static_cast<double>(scored.size());

    std::array<AxisSweep, 3> sweeps{{{region.open, 0}, {region.open, 1}, {region.open, 2}}};
    std::vector<std::uint32_t> places(clusters.size(), kUnseen);
    std::vector<SeenCluster> seen;
    Random random(1);
    for (const Passage& passage : scored) {
        const SightLine& line = lines[passage.line];
        const glm::vec3 enter = line.at(passage.stretch.enter);
        const glm::vec3 leave = line.at(passage.stretch.leave);
        const Box span{glm::min(enter, leave), glm::max(enter, leave)};
        for (const TriangleId end : line.ends) {
            if (end == kNoTriangle) continue;
            const std::uint32_t cluster = scene.cluster_of(end);
            if (places[cluster] == kUnseen) {
                places[cluster] = static_cast<std::uint32_t>(seen.size());
                seen.push_back({{}, clusters[cluster].triangles.count});
            }
            seen[places[cluster]].from.include(span);
        }
        const glm::vec3 point = glm::mix(enter, leave, random.unit());
        for (int axis = 0; axis < 3; ++axis) {
            sweeps[axis].weight.add(point[axis], per_length * (passage.stretch.leave - passage.stretch.enter));
            sweeps[axis].passages.add(point[axis], 1);
        }
    }

    ViewSplit best;
    for (int axis = 0; axis < 3; ++axis) {
        AxisSweep& sweep = sweeps[axis];
        sweep.weight.accumulate();
        sweep.passages.accumulate();
        const ViewSplit split = sweep.best_split(seen, region.open, axis, scene.thickness());
        if (split.gain > best.gain && split.at > region.box.min[axis] && split.at < region.box.max[axis]) best = split;
    }
    return best;
}

}  // namespace cleave
