// A page's child is a worker that runs the same program: see src/web/scripts/workers.js.
#include <emscripten/val.h>

#include "cleave/platform/browser.hpp"
#include "cleave/platform/child_process.hpp"

namespace cleave {
namespace {

// Channels are numbered downward from this, so that none is taken for an open file.
constexpr int kFirstChannel = -1;

emscripten::val page_channels() { return emscripten::val::module_property("channels"); }

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(const std::filesystem::path& /*program*/, std::string /*argument*/) {
    // A worker's answer arrives only while the page is between events.
    if (!can_sleep()) return nullptr;
    const int number = page_channels().call<int>("connect", emscripten::val::module_property("startWorker")());
    return std::make_unique<ChildProcess>(number, Channel(Descriptor(number)));
}

ChildProcess::~ChildProcess() { page_channels().call<void>("stopChild", id_); }

std::filesystem::path own_program() { return "this page"; }

Channel connect_to_parent() { return Channel(Descriptor(kFirstChannel)); }

// A worker cannot limit itself. Its address space bounds its memory, and its parent's clock its time.
void limit_own_resources(std::chrono::seconds /*processor_time*/, std::uint64_t /*more_memory*/,
                         char /*timeout_byte*/) {}
void lift_own_resource_limits() {}

}  // namespace cleave
