// Every command accepts every setting, so that one view serves them all. A flag that was typed and had no effect is
// most likely a mistake, and gets a warning.
#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/request.hpp"

namespace cleave {

class IgnoredFlags {
public:
    // Starts with the groups that the command never uses, and those of the workspaces that are not shown.
    IgnoredFlags(const CommandEntry& command, const Settings& settings);

    // Each `reason` follows "--flag is ignored: ". If a flag is given several reasons, the first is kept.
    void ignore(std::initializer_list<std::string_view> names, const std::string& reason);
    void ignore(Group group, const std::string& reason);
    // Marks flags as used, which overrides any call of ignore(), earlier or later.
    void use(std::initializer_list<std::string_view> names);
    void use(Group group);

    // Returns a warning for each given flag that was ignored. With --save-view there are none, since the view stores
    // every flag.
    std::vector<std::string> warnings(const Request& request) const;

private:
    std::map<std::string_view, std::string> reasons_;  // by the setting's name
    std::set<std::string_view> used_;
};

}  // namespace cleave
