#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cli/request.hpp"

namespace cleave {

// A flag that is not a setting.
struct Option {
    std::string_view names;  // such as "-o,--output"
    std::string_view value;  // the argument's placeholder, such as "FILE"; empty for a switch
    std::string_view help;
    // Parses the argument into the request. Throws Error with the cause.
    void (*store)(Request&, const std::string&);
    bool required = false;
};

struct CommandEntry {
    std::string_view name;  // empty for the viewer
    std::string_view does;
    std::string_view example;
    void (*run)(const Request&);
    std::vector<Option> options;
    std::vector<Group> groups;  // the settings that its help lists; the others are accepted too
};

// The viewer comes first.
std::span<const CommandEntry> command_table();

// Returns the options that every command takes.
std::span<const Option> common_options();

}  // namespace cleave
