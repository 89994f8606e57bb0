#include "workspaces/impacts/ray_steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/query/nearest.hpp"
#include "report/number_text.hpp"

namespace cleave {
namespace {

using StepKind = RayStep::Kind;

// Groups a traversal's events into steps. A traversal does not report its hits, so each tested triangle is given to the
// same exact test that the traversal uses.
class StepRecorder final : public QueryObserver {
public:
    StepRecorder(const Mesh& mesh, const Ray& ray) : whole_(mesh), space_(ray), nearest_(ray) {}

    void entered(NodeId node) override {
        if (steps_.size() == 1 && stack_.empty()) steps_[0] = {.pushed = {node}, .untested = true};
        drop_beyond_hit();
        std::erase_if(stack_, [&](const Waiting& waiting) { return waiting.node == node; });
        steps_.push_back({.kind = StepKind::triangles, .node = node, .enters = true, .hit = nearest_.hit()});
    }

    void box_tested(NodeId node, float distance) override {
        RayStep& step = current(StepKind::boxes);
        (distance < kInfinity ? step.pushed : step.rejected).push_back(node);
        if (distance < kInfinity) stack_.push_back({node, distance});
    }

    void tested(TriangleId triangle) override {
        RayStep& step = current(StepKind::triangles);
        step.tested.push_back(triangle);
        const float before = nearest_.limit();
        nearest_.offer_ray(space_, triangle, whole_.corners(triangle));
        step.shortens |= nearest_.limit() < before;
        step.hit = nearest_.hit();
    }

    std::vector<RayStep> finish() && {
        drop_beyond_hit();
        steps_.push_back({.kind = StepKind::end, .hit = nearest_.hit()});
        return std::move(steps_);
    }

private:
    struct Waiting {
        NodeId node;
        float distance;
    };

    // Returns the step that an event belongs to. A node with both triangles and children takes a step for each.
    RayStep& current(StepKind kind) {
        const RayStep& last = steps_.back();
        if (last.kind != kind && !(last.pushed.empty() && last.rejected.empty() && last.tested.empty()))
            steps_.push_back({.node = last.node, .hit = nearest_.hit()});
        steps_.back().kind = kind;
        return steps_.back();
    }

    void drop_beyond_hit() {
        RayStep drop{.kind = StepKind::drop, .hit = nearest_.hit()};
        std::erase_if(stack_, [&](const Waiting& waiting) {
            if (waiting.distance <= nearest_.limit()) return false;
            drop.rejected.push_back(waiting.node);
            return true;
        });
        if (!drop.rejected.empty()) steps_.push_back(std::move(drop));
    }

    Surface whole_;
    RaySpace space_;
    NearestHit nearest_;
    std::vector<Waiting> stack_;
    std::vector<RayStep> steps_{1};
};

std::string distance_text(const Hit& hit) { return fmt::format("distance {:.4g}", hit.distance); }

std::string where_text(const NodeTable& nodes, const RayStep& step) {
    if (!step.enters) return "In the same node, the ray";
    const Node& node = nodes[step.node];
    if (node.parent == kNoNode) return "The ray enters the root and";
    return fmt::format("The ray enters a {} at depth {} and", node.is_leaf() ? "leaf" : "node", node.depth);
}

std::string boxes_text(const NodeTable& nodes, const RayStep& step) {
    // A traversal may test several levels at once, as a packed BVH's does.
    const auto is_child = [&](NodeId node) { return nodes[node].parent == step.node; };
    const bool children = std::ranges::all_of(step.pushed, is_child) && std::ranges::all_of(step.rejected, is_child);
    const std::size_t met = step.pushed.size();
    const std::size_t missed = step.rejected.size();
    const std::string tested =
        children ? count_text(met + missed, "child", "children") : count_text(met + missed, "descendant");
    const std::string pushed = fmt::format("{} on the stack", count_text(met, "goes", "go"));
    const std::string rejected = fmt::format("{} rejected", count_text(missed, "is", "are"));
    const std::string_view reason = step.hit ? "missed or beyond the hit" : "missed";
    if (missed == 0) return fmt::format("tests {}: {}", tested, pushed);
    if (met == 0) return fmt::format("tests {}: {} as {}", tested, rejected, reason);
    return fmt::format("tests {}: {}, and {} as {}", tested, pushed, rejected, reason);
}

std::string triangles_text(const RayStep& step) {
    const std::string tests = "tests " + count_text(step.tested.size(), "triangle");
    if (step.shortens) return fmt::format("{}: a hit shortens it to {}", tests, distance_text(*step.hit));
    return tests + (step.hit ? ", with no nearer hit" : ", with no hit");
}

}  // namespace

std::vector<NodeId> RaySteps::waiting(std::uint32_t step) const {
    std::vector<NodeId> stack;
    if (step >= last()) return stack;
    for (const RayStep& past : std::span(steps).first(step + 1)) {
        if (past.enters) std::erase(stack, past.node);
        if (past.kind == StepKind::drop) {
            for (const NodeId node : past.rejected) std::erase(stack, node);
        }
        stack.insert(stack.end(), past.pushed.begin(), past.pushed.end());
    }
    return stack;
}

std::string RaySteps::sentence(std::uint32_t step) const {
    const RayStep& at = steps[step];
    if (at.kind == StepKind::end) {
        if (!at.hit) return "The search ends because the stack is empty, and the ray has hit nothing.";
        return fmt::format("The search ends because the stack is empty, so the hit at {} is the nearest.",
                           distance_text(*at.hit));
    }
    if (at.kind == StepKind::drop) {
        return fmt::format("{} beyond the hit, and can be dropped from the stack unvisited.",
                           count_text(at.rejected.size(), "node lies", "nodes lie"));
    }
    if (at.untested) return "The root goes on the stack untested, since this tree tests only the boxes below it.";
    if (at.node == kNoNode) {
        return at.pushed.empty() ? "The ray misses the root's bounds, so nothing goes on the stack."
                                 : "The ray meets the root's bounds, so the root goes on the stack.";
    }
    const NodeTable& nodes = tree->nodes();
    return fmt::format("{} {}.", where_text(nodes, at),
                       at.kind == StepKind::boxes ? boxes_text(nodes, at) : triangles_text(at));
}

RaySteps record_ray(const PreparedTree& prepared, const Ray& ray) {
    StepRecorder recorder(prepared.tree->mesh(), ray);
    const Visits visits = prepared.queries->nearest_hit(ray, &recorder).visits;
    return {prepared.tree, ray, visits, std::move(recorder).finish()};
}

}  // namespace cleave
