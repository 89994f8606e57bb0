#pragma once

namespace cleave {

// The CPU time that the calling thread has used. Unlike wall-clock time, it does not advance while other programs have
// the processor. Windows counts it in steps of 16 ms, too coarse to time anything, so there this is wall-clock time.
double thread_milliseconds();

}  // namespace cleave
