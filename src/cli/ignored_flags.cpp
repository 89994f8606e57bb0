#include "cli/ignored_flags.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command_table.hpp"
#include "settings/all_settings.hpp"

namespace cleave {
namespace {

std::vector<std::string_view> names_in(Group group) {
    Settings any;
    std::vector<std::string_view> names;
    for (const Setting& setting : all_settings(any)) {
        if (setting.group == group) names.push_back(setting.name);
    }
    return names;
}

}  // namespace

IgnoredFlags::IgnoredFlags(const CommandEntry& command, const Settings& settings) {
    for (const Group group : all_groups()) {
        if (std::ranges::count(command.groups, group) > 0) continue;
        ignore(group, fmt::format("{} does not use it; see 'cleave {} --help'", command.name, command.name));
    }
    Settings own = settings;
    for (const Setting& setting : all_settings(own)) {
        if (setting.applies && !setting.applies()) ignore({setting.name}, "the other settings make no use of it");
    }
    for (const WorkspaceInfo& info : workspaces()) {
        if (info.workspace == settings.workspace) continue;
        ignore(info.group, fmt::format("it belongs to the {}, which --workspace does not choose", info.group.title));
    }
    if (settings.workspace == Workspace::draw_order && settings.build_step) {
        const std::string reason = "--build-step shows the BSP alone";
        ignore({"left-order", "right-order", "painted"}, reason);
        ignore(kMendGroup, reason);
    }
    if (settings.workspace != Workspace::draw_order || !is_sort(settings.left_order))
        ignore(kMendGroup, "only Draw order's left picture is mended, and only if --left-order is centroid or table");
}

void IgnoredFlags::ignore(std::initializer_list<std::string_view> names, const std::string& reason) {
    for (const std::string_view name : names) reasons_.try_emplace(name, reason);
}

void IgnoredFlags::ignore(Group group, const std::string& reason) {
    for (const std::string_view name : names_in(group)) ignore({name}, reason);
}

void IgnoredFlags::use(std::initializer_list<std::string_view> names) { used_.insert(names); }

void IgnoredFlags::use(Group group) {
    for (const std::string_view name : names_in(group)) use({name});
}

std::vector<std::string> IgnoredFlags::warnings(const Request& request) const {
    std::vector<std::string> found;
    if (!request.save_view.empty()) return found;
    for (const auto& [name, value] : request.flags) {
        const auto reason = reasons_.find(name);
        if (reason != reasons_.end() && !used_.contains(name))
            found.push_back(fmt::format("--{} is ignored: {}", name, reason->second));
    }
    return found;
}

}  // namespace cleave
