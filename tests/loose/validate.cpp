#include "validate.hpp"

#include <set>

#include "cleave/loose/state.hpp"

namespace cleave::testing {
namespace {

class LooseValidator {
public:
    explicit LooseValidator(const LooseState& state) : state_(state) {}

    std::string run() {
        check_node(state_.nodes.root());
        require(nodes_ == state_.nodes.count(), "the node count is wrong");
        require(excess_places_.size() == state_.nodes.excess_count(), "the excess count is wrong");
        require(objects_ == state_.records.size(), "the object count is wrong");
        require(queued_ == state_.queued, "an update is queued for no object");
        return fault_;
    }

private:
    void require(bool holds, const char* fault) {
        if (!holds && fault_.empty()) fault_ = fault;
    }

    // Returns how many objects are in and under it.
    std::size_t check_node(NodeId id) {
        const LooseNode& node = state_.nodes[id];
        ++nodes_;
        require(node.can_hold({node.center, 0}), "a node's centre is outside its cell");
        std::size_t held = check_objects(id);
        for (unsigned octant = 0; octant < 8; ++octant) {
            const std::size_t below = node.has_child(octant) ? check_child(id, octant) : 0;
            require((below > 0) == ((node.occupied >> octant & 1U) != 0), "an occupied bit is wrong");
            held += below;
        }
        if (held == 0 && id != state_.nodes.root()) {
            require(node.excess_place < state_.nodes.excess_count() && excess_places_.insert(node.excess_place).second,
                    "an empty node is not listed as excess");
        } else {
            require(node.excess_place == kNoIndex, "a needed node is listed as excess");
        }
        return held;
    }

    std::size_t check_child(NodeId id, unsigned octant) {
        const LooseNode& node = state_.nodes[id];
        const LooseNode& child = state_.nodes[state_.nodes.child(id, octant)];
        require(child.parent == id && child.octant == octant, "a child does not know its place");
        require(child.half_size >= node.half_size / 2 && child.half_size <= node.half_size, "a child's size is wrong");
        for (int axis = 0; axis < 3; ++axis) {
            const bool high = (octant >> axis & 1U) != 0;
            require(child.cell.min[axis] == (high ? node.center : node.cell.min)[axis] &&
                        child.cell.max[axis] == (high ? node.cell.max : node.center)[axis],
                    "a child's cell is not its parent's octant");
        }
        return check_node(state_.nodes.child(id, octant));
    }

    std::size_t check_objects(NodeId id) {
        const LooseNode& node = state_.nodes[id];
        std::size_t count = 0;
        for (auto link = SpherePool::first(node.objects); link; link = state_.pool.next(link)) {
            for (std::uint32_t lane = 0; lane < link.used; ++lane, ++count) {
                require(node.can_hold(state_.pool.spheres(link.block)[lane]), "an object does not fit its node");
                check_record(state_.pool.ids(link.block)[lane], id, link.block * SpherePool::kWidth + lane);
            }
        }
        require(count == node.objects.count, "a chain's count is wrong");
        objects_ += count;
        return count;
    }

    void check_record(LooseOctree::Id id, NodeId node, std::uint32_t slot) {
        const std::uint32_t index = state_.records.find(id);
        require(index != kNoIndex, "an object has no record");
        if (index == kNoIndex) return;
        const LooseRecord& record = state_.records[index];
        require(record.node == node && record.slot == slot, "a record does not say where its object is");
        if (record.queued == kNoIndex) return;
        ++queued_;
        require(record.queued < state_.queued && state_.queue[record.queued].record == index,
                "a record does not say where its update is");
    }

    const LooseState& state_;
    std::string fault_;
    std::set<std::uint32_t> excess_places_;
    std::size_t nodes_ = 0;
    std::size_t objects_ = 0;
    std::size_t queued_ = 0;
};

}  // namespace

std::string first_fault(const LooseOctree& tree) { return LooseValidator(LooseState::of(tree)).run(); }

}  // namespace cleave::testing
