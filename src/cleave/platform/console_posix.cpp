#include <cstdio>

#include "cleave/platform/console.hpp"

namespace cleave {

void prepare_standard_streams() {}
void close_own_console() {}
void report_fatal_error(const std::string& text) { std::fprintf(stderr, "%s\n", text.c_str()); }

}  // namespace cleave
