#include "cli/request.hpp"

#include <algorithm>

#include "cleave/support/threads.hpp"
#include "scene/examples.hpp"
#include "scene/setting_table.hpp"

namespace cleave {

View view_of(const Request& request) {
    const bool model_is_view = is_view_file(request.model) && request.view_file.empty();
    const std::string& view_file = model_is_view ? request.model : request.view_file;
    View view{request.model, starting_settings(request.model)};
    if (!view_file.empty()) {
        view = read_view(view_file);
        if (request.model.empty() || model_is_view) {
            require_model(view_file, view);
        } else {
            view.model = request.model;
        }
    }
    const std::vector<Setting> table = setting_table(view.settings);
    for (const auto& [name, value] : request.flags) std::ranges::find(table, name, &Setting::name)->set(value);
    if (const auto cause = contradiction(view.settings)) throw UsageError(*cause);
    set_thread_limit(view.settings.threads.value_or(0));
    return view;
}

}  // namespace cleave
