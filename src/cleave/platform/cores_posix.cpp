#include <sched.h>

#include <algorithm>
#include <thread>

#include "cleave/platform/cores.hpp"

namespace cleave {

unsigned usable_cores() {
#ifdef __linux__
    // hardware_concurrency() also counts the cores that taskset or a container has put out of reach.
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace cleave
