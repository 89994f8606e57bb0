// Building a tree within a memory budget, with the same result on any number of threads.
//
// If threads drew on one budget as they went, which nodes it stopped would depend on their timing. So a tree is built
// in up to two passes. The optimistic pass never stops a node, and may work in any order. It only counts the bytes, and
// is abandoned when they exceed the limit. A tree only grows, so whether that happens does not depend on the order.
// Only then does the strict pass start over. In it the builder must share out the limit by a rule that timing cannot
// change, such as in node order or by the sizes of subtrees, and end with Stop::budget the nodes that do not fit.
#pragma once

#include <atomic>
#include <cassert>
#include <cstddef>
#include <exception>

#include "cleave/support/progress.hpp"

namespace cleave {

// The byte count of one pass. Any thread may use it.
class MemoryBudget {
public:
    enum class Pass : bool { optimistic, strict };

    // Ends an optimistic pass. build_within_budget() catches it.
    class Exceeded : public std::exception {};

    MemoryBudget(Pass pass, std::size_t limit, std::size_t used) : pass_(pass), limit_(limit), used_(used) {}

    bool optimistic() const { return pass_ == Pass::optimistic; }
    std::size_t limit() const { return limit_; }
    std::size_t used() const { return used_; }

    // Records that the tree has grown. In the optimistic pass, throws Exceeded if the tree is now over the limit, or if
    // the pass has been abandoned. Each thread should call it often, so that all of them stop soon.
    void charge(std::size_t bytes) {
        const std::size_t total = used_ += bytes;
        if (optimistic() && (total > limit_ || abandoned_)) abandon();
    }

    // Ends the optimistic pass for a reason of the builder's own, which must not depend on timing.
    [[noreturn]] void abandon() {
        assert(optimistic());
        abandoned_ = true;
        throw Exceeded();
    }

private:
    Pass pass_;
    std::size_t limit_;
    std::atomic<std::size_t> used_;
    std::atomic<bool> abandoned_{false};
};

// Returns build(MemoryBudget&, Progress&) of the optimistic pass or, if that is abandoned, of the strict one. Each pass
// starts with `initial_bytes` in use, and reports its progress from 0 to 1. `progress` may be null.
auto build_within_budget(std::size_t limit, std::size_t initial_bytes, Progress* progress, const auto& build) {
    const auto run = [&](MemoryBudget::Pass pass, Progress& step) {
        MemoryBudget budget(pass, limit, initial_bytes);
        step.report(0);
        return build(budget, step);
    };
    Progress first(progress, 0, 1);
    try {
        return run(MemoryBudget::Pass::optimistic, first);
    } catch (const MemoryBudget::Exceeded&) {
        // The second pass fills what is left of the bar, so that it never runs backward.
        Progress second(progress, first.fraction(), 1);
        return run(MemoryBudget::Pass::strict, second);
    }
}

}  // namespace cleave
