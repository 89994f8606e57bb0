// Fibers rest on WebAssembly's JavaScript Promise Integration, with which the browser keeps a suspended call stack.
// Compiled C++ has a second stack in its own memory, which is allocated here, and which src/web/scripts/fibers.js
// switches.
#include <emscripten/emscripten.h>
#include <emscripten/val.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/shared_thread.hpp"

// The exceptions that a thread is throwing or handling, as section 2.2.2 of the Itanium C++ ABI lays them out.
struct ExceptionGlobals {
    void* caught = nullptr;
    unsigned uncaught = 0;
};
extern "C" ExceptionGlobals* __cxa_get_globals();

// fibers.js replaces this import with one that suspends its caller, if the browser can.
EM_JS(void, cleave_suspend, (int milliseconds), {})

namespace cleave {
namespace {

constexpr std::size_t kFiberStackBytes = std::size_t{8} << 20;
constexpr double kFiberSliceMs = 10;

struct Fiber {
    std::function<void()> work;
    std::unique_ptr<std::max_align_t[]> stack;
    double slice_ends_at = 0;
    // Each stack has its own exceptions in hand. This holds the fiber's while it sleeps, and the page's while it runs.
    ExceptionGlobals other_exceptions;
};

Fiber* running_fiber = nullptr;
// A fiber is still on its stack when it ends, so it is kept for the next one and never freed.
std::vector<Fiber*> spare_fibers;

emscripten::val page_fibers() { return emscripten::val::module_property("fibers"); }

void enter_fiber(Fiber& fiber) {
    running_fiber = &fiber;
    std::swap(*__cxa_get_globals(), fiber.other_exceptions);
}

Fiber& leave_fiber() {
    fiber_time_asleep = {};
    std::swap(*__cxa_get_globals(), running_fiber->other_exceptions);
    return *std::exchange(running_fiber, nullptr);
}

void sleep_if_slice_is_over() {
    if (running_fiber != nullptr && emscripten_get_now() >= running_fiber->slice_ends_at) sleep_fiber({});
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void cleave_run_fiber(Fiber* fiber) noexcept {
    enter_fiber(*fiber);
    sleep_if_slice_is_over();
    std::exchange(fiber->work, nullptr)();
    spare_fibers.push_back(&leave_fiber());
}

void start_fiber(std::function<void()> work, std::chrono::duration<double> first_slice) {
    constexpr std::size_t kWords = kFiberStackBytes / sizeof(std::max_align_t);
    if (spare_fibers.empty())
        spare_fibers.push_back(new Fiber{.stack = std::make_unique_for_overwrite<std::max_align_t[]>(kWords)});
    Fiber* const fiber = spare_fibers.back();
    spare_fibers.pop_back();
    fiber->work = std::move(work);
    fiber->slice_ends_at = emscripten_get_now() + first_slice.count() * 1e3;
    progress_check_hook = sleep_if_slice_is_over;
    // The stack grows downward from a multiple of 16.
    const std::uintptr_t top = reinterpret_cast<std::uintptr_t>(fiber->stack.get() + kWords) & ~std::uintptr_t{15};
    page_fibers().call<void>("start", reinterpret_cast<std::uintptr_t>(fiber), top);
}

bool can_switch_stacks() {
    static const bool can = page_fibers()["canSuspend"].as<bool>();
    return can;
}

bool can_sleep() { return running_fiber != nullptr && can_switch_stacks(); }

void sleep_fiber(std::chrono::milliseconds time) {
    if (!can_sleep()) return;
    const auto fell_asleep_at = std::chrono::steady_clock::now();
    const auto slept_before = fiber_time_asleep;
    Fiber& fiber = leave_fiber();
    cleave_suspend(static_cast<int>(time.count()));
    enter_fiber(fiber);
    fiber_time_asleep = slept_before + (std::chrono::steady_clock::now() - fell_asleep_at);
    fiber.slice_ends_at = emscripten_get_now() + kFiberSliceMs;
}

void deliver_file(const std::filesystem::path& path) {
    emscripten::val::module_property("page").call<void>("deliverFile", std::filesystem::absolute(path).string());
}

}  // namespace cleave
