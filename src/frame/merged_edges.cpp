#include "frame/merged_edges.hpp"

#include <algorithm>
#include <bit>

#include "cleave/support/hash_point.hpp"

namespace cleave {
namespace {

constexpr std::uint32_t kNoEdge = ~0U;

// Collects the edges along one axis.
class ParallelEdges {
public:
    ParallelEdges(std::span<const Stroke> boxes, int axis)
        : boxes_(boxes), axis_(axis), slots_(std::bit_ceil(boxes.size() * 8), kNoEdge) {
        edges_.reserve(boxes.size() * 4);
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const Stroke& box = boxes[i];
            for (const float at_u : {box.from[u], box.to[u]}) {
                for (const float at_v : {box.from[v], box.to[v]}) add({{box.from[axis], at_u, at_v}, box.to[axis], i});
            }
        }
    }

    void append_runs(std::vector<EdgeRun>& runs) {
        for (Edge& edge : edges_) {
            if (!(edge.end > edge.start.x)) continue;
            const std::uint32_t next = slot_of({edge.end, edge.start.y, edge.start.z}, edge.box);
            if (next == kNoEdge || edges_[next].continues_another) continue;
            edge.next = next;
            edges_[next].continues_another = true;
        }
        for (const Edge& first : edges_) {
            if (!first.continues_another) runs.push_back(run_from(first));
        }
    }

private:
    struct Edge {
        glm::vec3 start;  // along the axis, and then across it
        float end;
        std::uint32_t box;
        std::uint32_t count = 1;
        std::uint32_t next = kNoEdge;
        bool continues_another = false;
    };

    // Finds the first edge that starts there and looks like `box`, or else a free slot, by linear probing.
    std::uint32_t& slot_of(glm::vec3 start, std::uint32_t box) {
        const std::uint64_t hash = hash_point(start, std::bit_cast<std::uint32_t>(boxes_[box].colour));
        for (auto at = static_cast<std::size_t>(hash >> 40);; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == kNoEdge) return slot;
            const Stroke& other = boxes_[edges_[slot].box];
            if (edges_[slot].start == start && other.colour == boxes_[box].colour && other.width == boxes_[box].width)
                return slot;
        }
    }

    void add(const Edge& edge) {
        std::uint32_t& slot = slot_of(edge.start, edge.box);
        if (slot != kNoEdge && edges_[slot].end == edge.end) {
            ++edges_[slot].count;
            return;
        }
        if (slot == kNoEdge) slot = static_cast<std::uint32_t>(edges_.size());
        edges_.push_back(edge);
    }

    EdgeRun run_from(const Edge& first) const {
        const Edge* last = &first;
        std::uint32_t count = first.count;
        std::uint32_t length = 1;
        for (; last->next != kNoEdge; ++length) {
            last = &edges_[last->next];
            count += last->count;
        }
        const Stroke& box = boxes_[first.box];
        EdgeRun run{box, static_cast<float>(Box{box.from, box.to}.diagonal()),
                    static_cast<float>(count) / static_cast<float>(length)};
        for (int i = 0; i < 3; ++i) run.line.from[(axis_ + i) % 3] = first.start[i];
        run.line.to = run.line.from;
        run.line.to[axis_] = last->end;
        return run;
    }

    std::span<const Stroke> boxes_;
    int axis_;
    std::vector<Edge> edges_;
    std::vector<std::uint32_t> slots_;  // a hash table of indices into edges_, at most half full
};

}  // namespace

std::vector<EdgeRun> merged_edges(std::span<const Stroke> boxes) {
    std::vector<EdgeRun> runs;
    for (int axis = 0; axis < 3; ++axis) ParallelEdges(boxes, axis).append_runs(runs);
    return runs;
}

}  // namespace cleave
