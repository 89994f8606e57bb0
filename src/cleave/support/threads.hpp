#pragma once

namespace cleave {

// Caps the threads that loading and building use, for the whole process; 0 means all cores. No result depends on it.
void set_thread_limit(unsigned threads);

}  // namespace cleave
