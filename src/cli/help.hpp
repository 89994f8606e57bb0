// The help, the manual page and the reference page, all from the tables of commands and settings.
#pragma once

#include <string>

#include "cli/command_table.hpp"

namespace cleave {

std::string help_text(const CommandEntry& command);
std::string manual_page();
std::string reference_markdown();

}  // namespace cleave
