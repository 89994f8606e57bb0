#include "cleave/loose/loose_octree.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "cleave/loose/search.hpp"
#include "cleave/loose/state.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

float checked_half_size(float half_size) {
    if (!std::isfinite(half_size) || half_size <= 0) throw Error("a loose octree's sizes must be positive and finite");
    return half_size;
}

bool are_valid_bounds(const Sphere& sphere) {
    // Zero times anything finite is zero; times anything else, NaN.
    return 0 * sphere.center.x * sphere.center.y * sphere.center.z * sphere.radius + sphere.radius >= 0;
}

void enter_node(LooseState& state, LooseRecord& record, NodeId node, const Sphere& bounds) {
    assert(state.nodes[node].can_hold(bounds));
    state.nodes.occupy(node);
    record.node = node;
    record.slot = state.pool.push(state.nodes[node].objects, record.id, bounds);
}

void leave_node(LooseState& state, const LooseRecord& record) {
    const LooseOctree::Id moved = state.pool.erase(state.nodes[record.node].objects, record.slot);
    state.records[state.records.find(moved)].slot = record.slot;
    state.nodes.release(record.node);
}

// Empties the queue, and returns the updates that need another node.
std::span<const QueuedUpdate> apply_updates_in_place(LooseState& state) {
    // An update's node and block may be anywhere in memory, so they are prefetched this many updates ahead.
    constexpr std::size_t kLookAhead = 32;
    const std::span<QueuedUpdate> queue(state.queue.data(), std::exchange(state.queued, 0));
    std::size_t moving = 0;
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const LooseRecord& later = state.records[queue[std::min(i + kLookAhead, queue.size() - 1)].record];
        state.nodes.prefetch(later.node);
        state.pool.prefetch_slot(later.slot);

        LooseRecord& record = state.records[queue[i].record];
        record.queued = kNoIndex;
        if (state.nodes.is_best_fit(record.node, queue[i].bounds)) {
            state.pool.set(record.slot, queue[i].bounds);
        } else {
            queue[moving++] = queue[i];
        }
    }
    return queue.first(moving);
}

}  // namespace

LooseOctree::LooseOctree(float half_size, float min_half_size)
    : state_(std::make_unique<LooseState>(
          LooseState{.nodes = {checked_half_size(half_size), checked_half_size(min_half_size)}})) {}

LooseOctree::LooseOctree(const LooseOctree& other) : state_(std::make_unique<LooseState>(*other.state_)) {}
LooseOctree::LooseOctree(LooseOctree&& other) noexcept = default;
LooseOctree& LooseOctree::operator=(const LooseOctree& other) { return *this = LooseOctree(other); }
LooseOctree& LooseOctree::operator=(LooseOctree&& other) noexcept = default;
LooseOctree::~LooseOctree() = default;

bool LooseOctree::add(Id id, Sphere bounds) {
    if (!are_valid_bounds(bounds) || contains(id)) return false;
    LooseState& state = *state_;
    if (state.queue.size() == size()) state.queue.emplace_back();
    const NodeId node = state.nodes.find_or_create(bounds, state.nodes.root());
    enter_node(state, state.records[state.records.insert(id)], node, bounds);
    return true;
}

bool LooseOctree::remove(Id id) {
    LooseState& state = *state_;
    const std::uint32_t index = state.records.find(id);
    if (index == kNoIndex) return false;
    if (const std::uint32_t place = state.records[index].queued; place != kNoIndex) {
        state.queue[place] = state.queue[--state.queued];
        state.records[state.queue[place].record].queued = place;
    }
    leave_node(state, state.records[index]);
    state.records.erase(index);
    return true;
}

bool LooseOctree::contains(Id id) const { return state_->records.find(id) != kNoIndex; }

bool LooseOctree::enqueue(Id id, const Sphere& bounds) {
    LooseState& state = *state_;
    const std::uint32_t index = state.records.find(id);
    if (index == kNoIndex || !are_valid_bounds(bounds)) return false;
    std::uint32_t& place = state.records[index].queued;
    const bool was_queued = place != kNoIndex;
    if (!was_queued) place = state.queued++;
    assert(place < state.queue.size());
    state.queue[place] = {bounds, index};
    return was_queued;
}

// Objects leave in one loop and enter in another, so that the cache misses of several overlap.
void LooseOctree::process_updates() {
    LooseState& state = *state_;
    const std::span<const QueuedUpdate> moving = apply_updates_in_place(state);
    for (const QueuedUpdate& update : moving) leave_node(state, state.records[update.record]);
    for (const QueuedUpdate& update : moving) {
        LooseRecord& record = state.records[update.record];
        enter_node(state, record, state.nodes.find_or_create(update.bounds, record.node), update.bounds);
    }
}

void LooseOctree::set_min_half_size(float min_half_size) {
    state_->nodes.set_min_half_size(checked_half_size(min_half_size));
}

std::size_t LooseOctree::size() const { return state_->records.size(); }
std::size_t LooseOctree::node_count() const { return state_->nodes.count(); }
std::size_t LooseOctree::excess_node_count() const { return state_->nodes.excess_count(); }
void LooseOctree::purge() { state_->nodes.purge(); }

void LooseOctree::find_visible(const Frustum& frustum, glm::vec3 eye, const VisitBatch& visit, CullTests tests) const {
    CLEAVE_DISPATCH(search_visible)(*state_, {frustum, eye, tests}, visit, {});
}

void LooseOctree::find_overlapping(Sphere sphere, const VisitBatch& visit) const {
    search_overlapping(*state_, sphere, visit);
}

}  // namespace cleave
