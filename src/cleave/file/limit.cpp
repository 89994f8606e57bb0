#include "cleave/file/limit.hpp"

#include <fmt/format.h>

#include "cleave/support/error.hpp"

namespace cleave {

void enforce_limit(std::uint64_t count, std::uint64_t limit, const char* what) {
    if (count > limit) throw Error(fmt::format("has more than {} {}, which is the limit", limit, what));
}

}  // namespace cleave
