#include <algorithm>

#include "cleave/import/text.hpp"
#include "cli/commands.hpp"
#include "scene/examples.hpp"
#include "viewer/viewer.hpp"

namespace cleave {

void view_command(const Request& request) {
    View view = view_of(request);
    if (view.model.empty()) view.model = examples()[0].source;
    // A mistyped name is best told where it was typed.
    std::error_code ignored;
    if (is_example(view.model) && find_example(view.model) == nullptr) load_example(view.model);
    if (!is_example(view.model) && !std::filesystem::exists(view.model, ignored)) {
        throw Error(printable(view.model) + ": no such file or command");
    }
    if (!request.save_view.empty()) write_view(request.save_view, view);

    const bool from_view_file = !request.view_file.empty() || is_view_file(request.model);
    const auto given = [&](std::string_view name) {
        return std::ranges::any_of(request.flags, [&](const auto& flag) { return flag.first == name; });
    };
    run_viewer({view, from_view_file || given("theme"), request.ui_scale,
                given("size") ? std::optional(view.settings.size) : std::nullopt});
}

}  // namespace cleave
