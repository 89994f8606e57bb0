#include "cleave/platform/stall_guard.hpp"

namespace cleave {

StallGuard::StallGuard(Progress& progress) : progress_(progress) {}
StallGuard::~StallGuard() {}  // NOLINT(modernize-use-equals-default): a browser's is not trivial
void StallGuard::expect_step(double /*seconds*/) {}

}  // namespace cleave
