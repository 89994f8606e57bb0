#include "cli/request.hpp"

#include <algorithm>

#include "camera/vantage.hpp"
#include "cleave/support/threads.hpp"
#include "cli/command_table.hpp"
#include "settings/all_settings.hpp"
#include "settings/examples.hpp"

namespace cleave {
namespace {

bool is_for_viewer(const Request& request) { return request.command->name.empty(); }

Settings with_flags(Settings settings, const Request& request) {
    const SettingTable table = all_settings(settings);
    for (const auto& [name, value] : request.flags) table.at(name).set(value);
    return settings;
}

}  // namespace

bool Request::has_flag(std::string_view name) const {
    return std::ranges::any_of(flags, [&](const auto& flag) { return flag.first == name; });
}

const std::string& view_file_of(const Request& request) {
    return request.view_file.empty() && is_view_file(request.model) ? request.model : request.view_file;
}

Settings flagged(const Settings& settings, const Request& request) {
    Settings changed = with_flags(settings, request);
    // In the viewer a vantage brings its own field of view, unless one is given.
    if (is_for_viewer(request) && !request.has_flag("fov"))
        set_vantage(changed, std::exchange(changed.vantage, settings.vantage));
    if (const auto cause = contradiction(changed)) throw UsageError(*cause);
    return changed;
}

View view_of(const Request& request) {
    const std::string& view_file = view_file_of(request);
    View view{request.model,
              is_for_viewer(request) ? viewer_settings(request.model) : starting_settings(request.model)};
    if (!view_file.empty()) {
        view = read_view(view_file);
        if (request.model.empty() || request.view_file.empty()) {
            require_model(view_file, view);
        } else {
            view.model = request.model;
        }
    }
    if (view_file.empty()) {
        drop_example_camera(view.settings, with_flags(view.settings, request).vantage);
        // The example's field of view goes with this vantage, even if the viewer would open it on another.
        if (request.has_flag("vantage")) view.settings.vantage = starting_settings(request.model).vantage;
    }
    view.settings = flagged(view.settings, request);
    set_thread_limit(view.settings.threads.value_or(0));
    return view;
}

}  // namespace cleave
