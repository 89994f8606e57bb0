#pragma once

#include <cstddef>

#include "cleave/support/error.hpp"
#include "cleave/support/message.hpp"

namespace cleave {

// For the calls that answer many rays at once.
inline void check_result_count(std::size_t rays, std::size_t results) {
    if (rays != results) throw Error(message_of("there are ", rays, " rays, but room for ", results, " results"));
}

// Answers the rays one after another.
void answer_each(const auto& rays, const auto& results, const auto& answer) {
    check_result_count(rays.size(), results.size());
    for (std::size_t i = 0; i < rays.size(); ++i) results[i] = answer(rays[i]);
}

}  // namespace cleave
