#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cli/request.hpp"

namespace cleave {

// A flag that is not a setting.
struct Option {
    std::string_view names;  // as "-o,--output"
    std::string_view value;  // what it takes, as "FILE"; empty for a switch
    std::string_view help;
    // Throws Error with the cause.
    void (*store)(Request&, const std::string&);
    bool required = false;
};

struct CommandEntry {
    std::string_view name;  // empty for the viewer
    std::string_view does;
    std::string_view example;
    void (*run)(const Request&);
    std::vector<Option> options;
    std::vector<Topic> topics;  // of the settings that bear on it; the others are accepted, but not listed
};

// The viewer comes first.
std::span<const CommandEntry> command_table();

// What every command takes.
std::span<const Option> common_options();

}  // namespace cleave
