// The commands, each in a file of its own. They throw Error or UsageError.
#pragma once

#include "cli/request.hpp"

namespace cleave {

void view_command(const Request& request);
void stats_command(const Request& request);
void export_command(const Request& request);
void cull_command(const Request& request);
void bake_command(const Request& request);
void order_command(const Request& request);
void render_command(const Request& request);
void compare_command(const Request& request);
void mend_command(const Request& request);
void query_command(const Request& request);
void tune_command(const Request& request);
void cost_command(const Request& request);

}  // namespace cleave
