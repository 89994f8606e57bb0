// The standard streams, and on Windows the console window behind them.
#pragma once

#include <string>

namespace cleave {

// From this call on, the standard streams carry bytes unchanged, and a terminal reads them as UTF-8 with escape codes.
// The terminal's own settings come back when the program exits.
void prepare_standard_streams();

// Closes the console window, if the system opened one for this program alone, as Windows does on a double click.
void close_own_console();

// Writes the program's last words to standard error or, if its console was closed, shows them in a dialog.
void report_fatal_error(const std::string& text);

}  // namespace cleave
