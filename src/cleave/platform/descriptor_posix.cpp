#include <unistd.h>

#include "cleave/platform/descriptor.hpp"

namespace cleave {

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

}  // namespace cleave
