// Assimp crashes, hangs or exhausts memory on some damaged files, and cannot be cancelled. So it runs in a copy of this
// process, which may die without harm.
#pragma once

#include <cstddef>
#include <functional>

#include "cleave/import/raw_model.hpp"
#include "cleave/support/progress.hpp"

namespace cleave {

// Calls `read` in a child process and brings back its model or its Error. The child's death is an Error too. Only the
// calling thread lives on in the child, so `read` must start no parallel work.
RawModel read_in_child(const std::function<RawModel()>& read, Progress& progress);

// For `read` to call: limits the child to the time and memory that so many bytes of input could justify.
void ration_child(std::size_t input_bytes);
// Ends that, for work that keeps to limits of its own.
void lift_child_ration();

}  // namespace cleave
