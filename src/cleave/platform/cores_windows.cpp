#include <algorithm>
#include <bit>
#include <thread>

#include "cleave/platform/cores.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {

unsigned usable_cores() {
    // The mask is empty if the process spans several groups of 64 processors.
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed != 0 ? std::popcount(allowed) : std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace cleave
