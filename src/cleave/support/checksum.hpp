#pragma once

#include <bit>
#include <cstdint>

#include "cleave/support/random.hpp"

namespace cleave {

// Hashes a sequence of numbers, to notice accidental changes. Files store the result, so the rule must never change.
class Checksum {
public:
    void add(std::uint64_t number) { value_ = Random(value_ ^ number).next(); }
    void add(std::uint32_t number) { add(std::uint64_t{number}); }
    // Adding 0 turns -0 into 0, as writing it does.
    void add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add(glm::vec3 point) {
        for (int axis = 0; axis < 3; ++axis) add(double{point[axis]});
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace cleave
