#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "cleave/geometry/traversal.hpp"

namespace cleave {

// Splits drawing over several calls. Each call runs all the drawing code again, and next() returns the part of each
// draw call that this slice issues. Work is counted in about the cost of one small triangle.
class Slice {
public:
    // The stretch of one draw call's work that falls within a slice.
    struct Part {
        std::uint64_t from;
        std::uint64_t to;
        std::uint64_t work;

        bool empty() const { return from == to; }
        // Scales the stretch to a number of items. The parts of successive slices cover each item exactly once.
        Range of(std::size_t items) const { return {scaled(from, items), scaled(to, items) - scaled(from, items)}; }

    private:
        std::uint32_t scaled(std::uint64_t at, std::size_t items) const {
            return at == 0 ? 0
                           : static_cast<std::uint32_t>(static_cast<double>(at) / static_cast<double>(work) *
                                                        static_cast<double>(items));
        }
    };

    // All of the picture.
    Slice() = default;
    Slice(std::uint64_t from, std::uint64_t work) : from_(from), to_(from + work) {}

    // Call this for every draw call, in the same order in each go.
    Part next(std::uint64_t work) {
        const std::uint64_t start = counted_;
        counted_ += work;
        return {std::clamp(from_, start, counted_) - start, std::clamp(to_, start, counted_) - start, work};
    }

    // True if nothing that has been counted is left for a later slice.
    bool reaches_end() const { return counted_ <= to_; }

private:
    std::uint64_t from_ = 0;
    std::uint64_t to_ = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t counted_ = 0;
};

}  // namespace cleave
