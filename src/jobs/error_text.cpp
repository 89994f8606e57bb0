#include "jobs/error_text.hpp"

#include <new>

namespace cleave {

std::string describe(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) == nullptr) return error.what();
    return "out of memory; try a smaller --budget-mb, --size or model";
}

}  // namespace cleave
