#include <utility>

#include "cleave/platform/console.hpp"
#include "cleave/text/printable.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "settings/examples.hpp"
#include "viewer/viewer.hpp"

namespace cleave {
namespace {

// Fills in what the flags say about the window, the path and the sets.
ViewerStart common_start(const Request& request, const View& view) {
    return {.view = view,
            .keep_theme = request.has_flag("theme"),
            .ui_scale = request.ui_scale,
            .window_size = request.has_flag("size") ? std::optional(view.settings.size) : std::nullopt,
            .path = request.path.empty() ? nullptr : share(read_path(request.path, print_warning)),
            .path_file = request.path,
            .sets_file = request.sets};
}

// The flags apply to every view.
ViewerStart sequence_start(const Request& request) {
    if (request.tour && !request.model.empty())
        throw UsageError("--tour has its own models, so it cannot show " + printable(request.model));
    if (!request.view_file.empty() || !request.save_view.empty())
        throw UsageError("--view and --save-view are for one view, not for several");
    std::vector<std::string> files = request.later_views;
    if (!request.tour) files.insert(files.begin(), request.model);
    ViewSequence sequence = request.tour ? tour_views() : read_views(files);
    for (View& view : sequence.views) view.settings = flagged(view.settings, request);
    ViewerStart start = common_start(request, sequence.views[0]);
    start.sequence = std::move(sequence);
    start.sequence_files = std::move(files);
    return start;
}

// The other settings of a figure are where the File menu's choices start from.
void warn_of_figure_flags(const Request& request) {
    if (!request.save_view.empty()) return;
    if (request.has_flag("labels"))
        print_warning("--labels is ignored: the viewer always shows them, and File > Save a figure asks");
    if (request.has_flag("lines"))
        print_warning("--lines does not change the window: File > Save a figure makes line drawings");
}

ViewerStart single_start(const Request& request) {
    View view = view_of(request);
    if (view.model.empty()) view.model = examples()[0].source;
    // Report a mistyped name in the terminal, before any window opens.
    std::error_code ignored;
    if (is_example(view.model) && find_example(view.model) == nullptr) load_example(view.model);
    if (!is_example(view.model) && !std::filesystem::exists(view.model, ignored)) {
        throw Error(printable(view.model) + ": no such file or command");
    }

    const std::string& view_file = view_file_of(request);
    if ((!request.path.empty() || !request.sets.empty()) && !request.has_flag("workspace") && view_file.empty())
        view.settings.workspace = Workspace::culling;
    ViewerStart start = common_start(request, view);
    if (!request.save_view.empty()) write_view(request.save_view, view);

    // Whoever places the camera or a section has chosen how to see the model.
    const Settings& settings = view.settings;
    const bool placed = request.has_flag("vantage") || settings.camera != Pose{} || settings.frozen != Pose{} ||
                        request.has_flag("section");
    start.keep_theme |= !view_file.empty();
    start.view_file = view_file;
    start.choose_vantage = view_file.empty() && !placed;
    return start;
}

}  // namespace

void view_command(const Request& request) {
    close_own_console();
    warn_of_figure_flags(request);
    const ViewerStart start =
        request.tour || !request.later_views.empty() ? sequence_start(request) : single_start(request);
#ifdef CLEAVE_NO_VIEWER
    throw Error("this copy of cleave was built without the viewer; the commands in --help need no display");
#else
    run_viewer(start);
#endif
}

}  // namespace cleave
