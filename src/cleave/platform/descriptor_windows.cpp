#include "cleave/platform/descriptor.hpp"
#include "cleave/platform/win32.hpp"

namespace cleave {

Descriptor::~Descriptor() {
    if (number_ >= 0) CloseHandle(handle_of(*this));
}

}  // namespace cleave
