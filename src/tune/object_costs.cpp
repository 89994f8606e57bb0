#include "tune/object_costs.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <numeric>
#include <unordered_map>

#include "model/object_search.hpp"
#include "tune/query_maker.hpp"

namespace cleave {
namespace {

// With this many rays, a share of 1% rests on hundreds of them.
constexpr std::size_t kCostRays = 50'000;

// Counts where rays spend their effort.
class CostTally final : public QueryObserver {
public:
    explicit CostTally(const Tree& tree) : tree_(tree), node_visits_(tree.nodes().size()) {}

    void entered(NodeId node) override {
        ++node_visits_[node];
        current_ = node;
    }
    void tested(TriangleId triangle) override {
        ++tests_[std::uint64_t{current_} << 32 | tree_.mesh().triangle_objects[triangle]];
    }

    // Returns each object's count of triangle tests, and sets its costliest node.
    std::vector<double> triangle_tests(std::vector<ObjectCost>& objects) const {
        std::vector<double> all(objects.size());
        std::vector<std::size_t> most(objects.size());
        for (const auto& [key, count] : tests_) {
            const auto node = static_cast<NodeId>(key >> 32);
            const auto object = static_cast<std::uint32_t>(key);
            all[object] += static_cast<double>(count);
            // A tie goes to the lowest id, so that the map's order does not matter.
            if (count < most[object] || (count == most[object] && node > objects[object].costliest_node)) continue;
            most[object] = count;
            objects[object].costliest_node = node;
        }
        return all;
    }

    // Returns each object's part of the node visits.
    std::vector<double> node_visits() const {
        const NodeTable& nodes = tree_.nodes();
        const Surface surface = tree_.surface();
        std::vector<double> all(tree_.mesh().objects.size());
        // What each entry below a node owes to that node and its ancestors. A parent comes before its children.
        std::vector<double> owed(nodes.size());
        for (NodeId id = 0; id < nodes.size(); ++id) {
            const Node& node = nodes[id];
            if (node.entries.count == 0) continue;
            owed[id] = (id == 0 ? 0 : owed[node.parent]) + static_cast<double>(node_visits_[id]) / node.entries.count;
            for (std::uint32_t entry = node.entries.first; entry < node.own_entries().end(); ++entry)
                all[tree_.mesh().triangle_objects[surface.source(tree_.triangle_at(entry))]] += owed[id];
        }
        return all;
    }

private:
    const Tree& tree_;
    std::vector<std::size_t> node_visits_;
    std::unordered_map<std::uint64_t, std::size_t> tests_;  // by node, in the high half, and object
    NodeId current_ = 0;
};

std::vector<ObjectCost> objects_with_bounds(const Mesh& mesh) {
    std::vector<ObjectCost> objects;
    for (const Box& bounds : object_bounds(mesh))
        objects.push_back({.object = static_cast<std::uint32_t>(objects.size()), .bounds = bounds});
    return objects;
}

// Divides `share` among the objects, in proportion to `counts`.
void divide_share(double share, const std::vector<double>& counts, std::vector<ObjectCost>& objects) {
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    for (std::size_t i = 0; i < objects.size() && total > 0; ++i) objects[i].share += share * counts[i] / total;
}

}  // namespace

CostRays make_cost_rays(const Shared<Model>& model, const UpAxis& up, Progress& progress) {
    QueryMaker maker(model, up, progress);
    CostRays made{std::vector<Ray>(kCostRays), maker.starts_inside()};
    std::ranges::generate(made.rays, [&] { return maker.ray(); });
    return made;
}

ObjectCosts rank_objects(const Shared<PreparedTree>& prepared, const Shared<CostRays>& rays, Progress& progress) {
    const Tree& tree = *prepared->tree;
    assert(!rays->rays.empty() && tree.mesh().triangle_objects.size() == tree.mesh().triangles.size());
    CostTally tally(tree);
    std::vector<std::uint32_t> costs;
    costs.reserve(rays->rays.size());
    double nodes = 0;
    double total = 0;
    for (const Ray& ray : rays->rays) {
        const Visits visits = prepared->queries->nearest_hit(ray, &tally).visits;
        nodes += visits.nodes;
        total += costs.emplace_back(cost_of(visits));
        progress.report(costs.size(), rays->rays.size());
    }
    std::ranges::sort(costs);

    std::vector<ObjectCost> objects = objects_with_bounds(tree.mesh());
    if (total > 0) {
        divide_share(nodes / total, tally.node_visits(), objects);
        divide_share(1 - nodes / total, tally.triangle_tests(objects), objects);
    }
    std::erase_if(objects, [&](const ObjectCost& cost) { return tree.model()->object_triangles[cost.object] == 0; });
    std::ranges::stable_sort(objects, std::greater(), &ObjectCost::share);
    return {.tree = prepared->tree,
            .rays = costs.size(),
            .mean = total / static_cast<double>(costs.size()),
            .p99 = costs[(costs.size() * 99 + 99) / 100 - 1],
            .max = costs.back(),
            .objects = std::move(objects)};
}

}  // namespace cleave
