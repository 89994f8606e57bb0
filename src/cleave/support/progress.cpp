#include "cleave/support/progress.hpp"

#include "cleave/platform/shared_thread.hpp"

namespace cleave {

void Progress::throw_if_cancelled() const {
    give_way_to_page();
    if (cancelled()) throw Cancelled();
}

}  // namespace cleave
