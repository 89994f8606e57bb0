// Bittner, Mattausch, Wonka, Havran and Wimmer, "Adaptive global visibility sampling", 2009.
//
// Every cell along a line of sight sees the clusters at both of its ends, so one ray serves many cells. Most rays are
// small changes to lines that added something; see Mutator.
//
// The rays go in rounds. Within a round the tasks only read the matrix, and list what is new to it. Those lists are
// then applied in the tasks' order, so the result does not depend on the threads.
#include "cleave/visibility/bake/sampler.hpp"

#include <algorithm>

#include "cleave/support/parallel.hpp"
#include "cleave/visibility/bake/mutations.hpp"

namespace cleave {
namespace {

// With more, too many rays would go to old seeds whose surroundings are known.
constexpr std::size_t kMostSightSeeds = 500'000;

// A line of sight that passes through a node.
struct NodeVisit {
    std::uint32_t line;
    NodeId node;
    RayInterval stretch;
};

struct Findings {
    std::vector<SightLine> lines;
    std::vector<NodeVisit> visits;  // to the cells that lacked one of the line's ends
};

// While it samples, an inner node of the matrix has a cluster if all the cells below it do, and a void has them all.
// Most lines then add nothing to a whole subtree, and are spared the walk through it.
class VisibilitySampler {
public:
    VisibilitySampler(const BakeScene& scene, const ViewTree& tree, const SamplerLimits& limits)
        : scene_(scene),
          tree_(tree),
          clusters_(static_cast<std::uint32_t>(scene.sets().clusters.size())),
          matrix_(clusters_, tree.nodes.size()),
          limits_(limits),
          mutator_(scene, tree, matrix_, std::min(limits.bytes / 2 / sizeof(SightSeed), kMostSightSeeds)) {
        for (NodeId node = 0; node < tree.nodes.size(); ++node) matrix_.set(clusters_, node);
        set_voids(true);
    }

    SightMatrix run(Progress& progress) {
        // Short rounds soon turn their findings into seeds, and long ones keep many threads busy.
        constexpr std::size_t kMostTasksPerRound = 32;
        // A task's findings when nearly every line is new to a dozen cells.
        constexpr std::size_t kBytesPerTask = kRaysPerTask * (sizeof(SightLine) + 12 * sizeof(NodeVisit));
        const std::size_t per_round = std::clamp<std::size_t>(limits_.bytes / 2 / kBytesPerTask, 1, kMostTasksPerRound);
        const std::size_t tasks = tree_.cells.empty() ? 0 : (limits_.rays + kRaysPerTask - 1) / kRaysPerTask;
        for (std::size_t first = 0; first < tasks; first += per_round) {
            progress.report(first, tasks);
            std::vector<Findings> round(std::min(per_round, tasks - first));
            parallel_for(round.size(), [&](std::size_t i) {
                Random random = task_random(2, first + i);
                round[i].lines = scene_.cast(make_rays(random));
                round[i].visits = find_new_visits(round[i].lines);
            });
            for (const Findings& findings : round) apply(findings);
        }
        unite_children();
        return std::move(matrix_);
    }

private:
    RayBatch make_rays(Random& random) const {
        constexpr std::size_t kMutated = kRaysPerTask * 7 / 8;
        // Small cells meet few of the rays that leave surfaces, so every cell sends out the same number of its own.
        constexpr int kEyes = 16;
        constexpr int kRaysPerEye = 8;
        RayBatch batch;
        batch.rays.reserve(kRaysPerTask);
        batch.starts.reserve(kRaysPerTask);
        mutator_.add_rays(batch, kMutated, random);
        const auto any_of = [&](const auto& list) -> const auto& {
            return list[random.below(static_cast<std::uint32_t>(list.size()))];
        };
        for (int i = 0; i < kEyes; ++i) {
            const glm::vec3 eye = any_of(any_of(tree_.cells).eyes);
            for (int ray = 0; ray < kRaysPerEye; ++ray) batch.add(eye, random.portable_direction(), kNoTriangle);
        }
        scene_.add_surface_rays(batch, kRaysPerTask - batch.rays.size(), random);
        return batch;
    }

    // Walks all the lines down the tree together, a level at a time. Which children a line enters cannot be predicted,
    // so both are always written to the next level's list, and only its length depends on the answer.
    std::vector<NodeVisit> find_new_visits(std::span<const SightLine> lines) const {
        struct Walker {
            float origin[3];
            float inverse_direction[3];
            const std::uint64_t* rows[2];

            unsigned lacks(NodeId node) const { return ~(rows[0][node / 64] & rows[1][node / 64]) >> node % 64 & 1U; }
        };
        // These walkers' lists and rows stay in the first-level cache.
        constexpr std::uint32_t kWalkers = 128;
        std::vector<NodeVisit> news;
        std::vector<NodeVisit> level(kWalkers);
        std::vector<NodeVisit> next;
        std::array<Walker, kWalkers> walkers;
        const ViewNode* const nodes = tree_.nodes.data();
        const float thickness = scene_.thickness();
        for (std::uint32_t first = 0; first < lines.size(); first += kWalkers) {
            std::size_t count = 0;
            level.resize(std::max<std::size_t>(level.size(), kWalkers));
            for (std::uint32_t i = 0; i < kWalkers && first + i < lines.size(); ++i) {
                const SightLine& line = lines[first + i];
                for (int axis = 0; axis < 3; ++axis) {
                    walkers[i].origin[axis] = line.origin[axis];
                    walkers[i].inverse_direction[axis] = safe_inverse(line.direction[axis]);
                }
                for (int end = 0; end < 2; ++end) walkers[i].rows[end] = matrix_.row(scene_.cluster_of(line.ends[end]));
                level[count] = {i, 0, line.free};
                count += walkers[i].lacks(0);
            }
            while (count > 0) {
                next.resize(std::max(next.size(), 2 * count));
                NodeVisit* out = next.data();
                for (const NodeVisit visit : std::span(level).first(count)) {
                    const ViewNode node = nodes[visit.node];
                    if (node.is_leaf()) {
                        news.push_back({first + visit.line, visit.node, visit.stretch});
                        continue;
                    }
                    const Walker& walker = walkers[visit.line];
                    const PlaneCrossing crossing(visit.stretch, walker.origin[node.axis],
                                                 walker.inverse_direction[node.axis], node.split, thickness);
                    const NodeId near_child = node.first_child + NodeId{crossing.backward};
                    const NodeId far_child = node.first_child + NodeId{!crossing.backward};
                    *out = {visit.line, near_child, crossing.near_part};
                    out += unsigned{crossing.reaches_near} & walker.lacks(near_child);
                    *out = {visit.line, far_child, crossing.far_part};
                    out += unsigned{crossing.reaches_far} & walker.lacks(far_child);
                }
                count = static_cast<std::size_t>(out - next.data());
                level.swap(next);
            }
        }
        return news;
    }

    void apply(const Findings& findings) {
        for (const NodeVisit& visit : findings.visits) {
            const SightLine& line = findings.lines[visit.line];
            for (int end = 0; end < 2; ++end) {
                const std::uint32_t cluster = scene_.cluster_of(line.ends[end]);
                if (matrix_.has(cluster, visit.node)) continue;
                mark(cluster, visit.node);
                mutator_.add_seed({visit.node, line.at((visit.stretch.enter + visit.stretch.leave) / 2), line.ends[end],
                                   end == 0 ? line.origin : line.at(line.distance)});
            }
        }
    }

    void mark(std::uint32_t cluster, NodeId node) {
        for (; node != kNoNode; node = tree_.parents[node]) {
            const NodeId child = tree_.nodes[node].first_child;
            if (!tree_.nodes[node].is_leaf() && !(matrix_.has(cluster, child) && matrix_.has(cluster, child + 1)))
                return;
            matrix_.set(cluster, node);
        }
    }

    void set_voids(bool value) {
        for (std::uint32_t cluster = 0; cluster < clusters_; ++cluster) {
            for (NodeId node = 0; node < tree_.nodes.size(); ++node) {
                if (tree_.nodes[node].axis == ViewNode::kVoid) matrix_.set(cluster, node, value);
            }
        }
    }

    void unite_children() {
        set_voids(false);
        parallel_chunks(clusters_, 64, [&](std::size_t begin, std::size_t end) {
            for (auto cluster = static_cast<std::uint32_t>(begin); cluster < end; ++cluster) {
                for (auto node = static_cast<NodeId>(tree_.nodes.size()); node-- > 0;) {
                    const NodeId child = tree_.nodes[node].first_child;
                    if (!tree_.nodes[node].is_leaf())
                        matrix_.set(cluster, node, matrix_.has(cluster, child) || matrix_.has(cluster, child + 1));
                }
            }
        });
    }

    const BakeScene& scene_;
    const ViewTree& tree_;
    std::uint32_t clusters_;
    SightMatrix matrix_;
    SamplerLimits limits_;
    Mutator mutator_;
};

}  // namespace

SightMatrix sample_visibility(const BakeScene& scene, const ViewTree& tree, const SamplerLimits& limits,
                              Progress& progress) {
    return VisibilitySampler(scene, tree, limits).run(progress);
}

}  // namespace cleave
