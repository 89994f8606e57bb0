#include "cleave/visibility/bake/view_cells.hpp"

#include <algorithm>

#include "cleave/geometry/box_measures.hpp"
#include "cleave/support/parallel.hpp"
#include "cleave/visibility/bake/split_search.hpp"
#include "cleave/visibility/inspect.hpp"

namespace cleave {
namespace {

// The lines are in random order, so the start of any list of them is a fair sample.
std::vector<SightLine> cast_pilot_rays(const BakeScene& scene, std::size_t count, Progress& progress) {
    std::vector<std::vector<SightLine>> parts((count + kRaysPerTask - 1) / kRaysPerTask);
    parallel_chunks(count, kRaysPerTask, [&](std::size_t begin, std::size_t end) {
        progress.throw_if_cancelled();
        Random random = task_random(1, begin / kRaysPerTask);
        RayBatch batch;
        scene.add_surface_rays(batch, end - begin, random);
        parts[begin / kRaysPerTask] = scene.cast(batch);
    });
    std::vector<SightLine> lines;
    lines.reserve(count);
    for (std::vector<SightLine>& part : parts) {
        lines.insert(lines.end(), part.begin(), part.end());
        part = {};
    }
    return lines;
}

void add_passage(SightRegion& region, const SightLine& line, Passage passage) {
    region.passages.push_back(passage);
    region.open.include(line.at(passage.stretch.enter));
    region.open.include(line.at(passage.stretch.leave));
    region.length += passage.stretch.leave - passage.stretch.enter;
}

// Grows the tree in rounds. Each round splits the leaves that gain most, side by side.
class ViewTreeBuilder {
public:
    ViewTreeBuilder(const BakeScene& scene, const ViewTreeLimits& limits, Progress& progress)
        : scene_(scene), limits_(limits), progress_(progress), lines_(cast_pilot_rays(scene, limits.rays, progress)) {
        Leaf root{.region = {.box = scene.sets().bounds}};
        for (std::uint32_t i = 0; i < lines_.size(); ++i) add_passage(root.region, lines_[i], {i, lines_[i].free});
        weight_per_length_ = root.region.length > 0 ? 1 / root.region.length : 0;
        root.split = find_view_split(scene_, lines_, root.region, weight_per_length_);
        add_leaf(std::move(root), 0, 0);
    }

    ViewTree build() {
        while (split_best_leaves()) progress_.report(leaves_.size(), limits_.cells);
        std::vector<const Leaf*> leaf_of(nodes_.size());
        for (const Leaf& leaf : leaves_) leaf_of[leaf.node] = &leaf;
        add_result_node(kNoNode);
        copy_subtree(0, 0, leaf_of);
        return std::move(tree_);
    }

private:
    struct Leaf {
        SightRegion region;
        ViewSplit split;
        NodeId node = 0;
        std::uint32_t depth = 0;
    };

    // Returns the first child.
    NodeId split_node(NodeId node, int axis, float at) {
        const auto first = static_cast<NodeId>(nodes_.size());
        nodes_[node] = view_node(axis, at, first);
        nodes_.resize(first + 2);
        return first;
    }

    // Cuts off wide stretches with no line of sight, so that an eye there keeps everything.
    void add_leaf(Leaf leaf, NodeId node, std::uint32_t depth) {
        // A thinner void is not worth its two nodes.
        constexpr float kLeastVoidShare = 0.4F;
        // The rays may have stopped short of the open space's true end, so this share of the gap stays in the cell.
        constexpr float kVoidMargin = 0.1F;
        SightRegion& region = leaf.region;
        if (region.passages.empty()) {
            nodes_[node].axis = ViewNode::kVoid;
            return;
        }
        for (int face = 0; face < 6 && voids_ < limits_.cells; ++face) {
            const int axis = face / 2;
            const bool upper = face % 2 != 0;
            float& side = (upper ? region.box.max : region.box.min)[axis];
            const float open = (upper ? region.open.max : region.open.min)[axis];
            if ((upper ? side - open : open - side) <= region.box.size()[axis] * kLeastVoidShare) continue;
            side = glm::mix(open, side, kVoidMargin);
            const NodeId first = split_node(node, axis, side);
            nodes_[first + (upper ? 1 : 0)].axis = ViewNode::kVoid;
            node = first + (upper ? 0 : 1);
            ++voids_;
            ++depth;
        }
        leaf.node = node;
        leaf.depth = depth;
        // A split adds a level, and its voids up to six more.
        const bool inside =
            leaf.split.at > region.box.min[leaf.split.axis] && leaf.split.at < region.box.max[leaf.split.axis];
        if (depth + 7 > kDeepestViewCell || !inside) leaf.split = {};
        leaves_.push_back(std::move(leaf));
    }

    std::array<Leaf, 2> halves_of(const Leaf& leaf) const {
        const auto [axis, at, gain] = leaf.split;
        std::array<Leaf, 2> halves;
        halves[0].region.box = halves[1].region.box = leaf.region.box;
        halves[0].region.box.max[axis] = halves[1].region.box.min[axis] = at;
        for (const Passage& passage : leaf.region.passages) {
            const SightLine& line = lines_[passage.line];
            const PlaneCrossing crossing(passage.stretch, line.origin[axis], safe_inverse(line.direction[axis]), at,
                                         scene_.thickness());
            if (crossing.reaches_near)
                add_passage(halves[crossing.backward ? 1 : 0].region, line, {passage.line, crossing.near_part});
            if (crossing.reaches_far)
                add_passage(halves[crossing.backward ? 0 : 1].region, line, {passage.line, crossing.far_part});
        }
        for (Leaf& half : halves) {
            half.region.passages.shrink_to_fit();
            half.split = find_view_split(scene_, lines_, half.region, weight_per_length_);
        }
        return halves;
    }

    bool split_best_leaves() {
        std::ranges::stable_sort(leaves_, std::greater{}, [](const Leaf& leaf) { return leaf.split.gain; });
        // A small share of the leaves in each round comes close to always splitting the very best.
        const std::size_t most = std::min(leaves_.size() / 4 + 1, limits_.cells - leaves_.size());
        std::size_t bytes = lines_.capacity() * sizeof(SightLine);
        for (const Leaf& leaf : leaves_) bytes += leaf.region.passages.capacity() * sizeof(Passage);
        std::size_t count = 0;
        for (; count < std::min(most, leaves_.size()) && leaves_[count].split.gain > 0; ++count) {
            // Each half may get every passage, in a list that has grown to twice its need.
            bytes += 4 * leaves_[count].region.passages.size() * sizeof(Passage);
            if (bytes <= limits_.bytes) continue;
            tree_.limited = count == 0;
            break;
        }

        std::vector<std::array<Leaf, 2>> halves(count);
        parallel_for(count, [&](std::size_t i) {
            progress_.throw_if_cancelled();
            halves[i] = halves_of(leaves_[i]);
            leaves_[i].region = {};
        });
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t depth = leaves_[i].depth + 1;
            const NodeId first = split_node(leaves_[i].node, leaves_[i].split.axis, leaves_[i].split.at);
            add_leaf(std::move(halves[i][0]), first, depth);
            add_leaf(std::move(halves[i][1]), first + 1, depth);
        }
        leaves_.erase(leaves_.begin(), leaves_.begin() + static_cast<std::ptrdiff_t>(count));
        return count > 0;
    }

    ViewTree::Cell describe_cell(const SightRegion& region) const {
        ViewTree::Cell cell{max_component(region.open.size()), {}};
        Random random(region.passages.size());
        for (glm::vec3& eye : cell.eyes) {
            const Passage& passage = region.passages[random.below(static_cast<std::uint32_t>(region.passages.size()))];
            eye = lines_[passage.line].at(random.between(passage.stretch.enter, passage.stretch.leave));
        }
        return cell;
    }

    void add_result_node(NodeId parent) {
        tree_.nodes.emplace_back();
        tree_.parents.push_back(parent);
        tree_.weights.push_back(0);
        tree_.cell_of.push_back(0);
    }

    void copy_subtree(NodeId from, NodeId to, std::span<const Leaf* const> leaf_of) {
        tree_.nodes[to] = nodes_[from];
        if (const Leaf* leaf = leaf_of[from]) {
            tree_.weights[to] = static_cast<float>(leaf->region.length * weight_per_length_);
            tree_.cell_of[to] = static_cast<std::uint32_t>(tree_.cells.size());
            tree_.cells.push_back(describe_cell(leaf->region));
        }
        if (nodes_[from].is_leaf()) return;
        const auto first = static_cast<NodeId>(tree_.nodes.size());
        tree_.nodes[to] = view_node(nodes_[from].axis, nodes_[from].split, first);
        add_result_node(to);
        add_result_node(to);
        copy_subtree(nodes_[from].first_child, first, leaf_of);
        copy_subtree(nodes_[from].first_child + 1, first + 1, leaf_of);
        tree_.weights[to] = tree_.weights[first] + tree_.weights[first + 1];
    }

    const BakeScene& scene_;
    ViewTreeLimits limits_;
    Progress& progress_;
    std::vector<SightLine> lines_;
    double weight_per_length_ = 0;
    std::vector<ViewNode> nodes_{1};  // in the order in which they were made
    std::vector<Leaf> leaves_;        // the cells
    std::size_t voids_ = 0;
    ViewTree tree_;
};

}  // namespace

ViewTree build_view_tree(const BakeScene& scene, const ViewTreeLimits& limits, Progress& progress) {
    return ViewTreeBuilder(scene, limits, progress).build();
}

}  // namespace cleave
