#include "web/page_viewer.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "cleave/file/limit.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "jobs/error_text.hpp"
#include "settings/command_line.hpp"
#include "settings/examples.hpp"
#include "settings/view_link.hpp"
#include "web/dropped_files.hpp"
#include "web/page.hpp"
#include "web/page_commands.hpp"

namespace cleave {
namespace {

// Browsers limit how often a page may change its address.
constexpr double kAddressSeconds = 0.4;

ViewerStart first_example() {
    const std::string source(examples()[0].source);
    return {.view = {source, viewer_settings(source)}};
}

// Returns the sequence at the view that a link was made from, if it has that. The user may have changed its settings
// since, so failing an equal view, the first with its model and caption is taken.
Shared<ViewSequence> turned_to(const View& linked, ViewSequence sequence) {
    std::vector<View> views = sequence.views;
    for (View& view : views) {
        if (!is_example(view.model)) view.model = path_for_user(view.model);
        view.settings.size = linked.settings.size;
        view.settings.theme = linked.settings.theme;
    }
    auto found = std::ranges::find(views, linked);
    if (found == views.end()) {
        found = std::ranges::find_if(views, [&](const View& view) {
            return view.model == linked.model && view.settings.caption == linked.settings.caption;
        });
    }
    if (found == views.end()) return nullptr;
    sequence.position = static_cast<std::size_t>(found - views.begin());
    return share(std::move(sequence));
}

}  // namespace

PageViewer::PageViewer(const std::string& fragment, const std::vector<std::string>& saved) : viewer_(first_example()) {
    adapt_commands_to_page(
        [this] {
            ImGui::SetClipboardText((page::address() + '#' + link()).c_str());
            app_.announce(is_example(app_.editor().model().source)
                              ? "Copied a link to this view"
                              : "Copied a link to this view. It does not hold the model, as a saved page does");
        },
        [this] { saver_.ask(); });
    app_.dialog().open_files_with([this](FileRequest request) {
        page::choose_files(!request.extensions.empty());
        request_ = std::move(request);
    });
    if (!saved.empty()) {
        // These replace the example before it has been shown.
        open_saved_views(app_, saved);
        queue([this, saved] { open_saved_path_and_sets(app_, saved); });
    }
    if (!fragment.empty()) follow_link(fragment);
}

double PageViewer::tick() {
    const double seconds = viewer_.tick();
    saver_.update();
    if (!app_.editor().has_model() || app_.document().opening()) return seconds;
    if (queued_.empty()) {
        update_address();
        return seconds;
    }
    const std::function<void()> work = std::move(queued_.front());
    queued_.pop_front();
    try {
        work();
    } catch (const std::exception& error) {
        app_.notices().error(describe(error));
    }
    viewer_.request_frame();
    return 0;
}

void PageViewer::queue(std::function<void()> work) {
    queued_.push_back(std::move(work));
    page::wake();
}

void PageViewer::show_error(const std::string& message) {
    app_.notices().error(printable(message));
    page::wake();
}

bool PageViewer::accepts_file(const std::string& name, double bytes) {
    if (bytes <= static_cast<double>(kMaxFileBytes)) return true;
    show_error(
        fmt::format("{}: it is larger than {} GB, which is the limit in a browser; open it in the desktop program",
                    name, kMaxFileBytes >> 30));
    return false;
}

void PageViewer::open_files(const std::vector<std::string>& names, bool chosen) {
    const std::optional<FileRequest> request = chosen ? std::exchange(request_, std::nullopt) : std::nullopt;
    // A request for a model is answered as a drop is, since the model's other files come with it.
    if (request && request->extensions.empty()) return queue([=] { request->answer(names.front()); });
    // As on the desktop, a new file does not wait for one that is still being read. A texture does wait for its model.
    if (app_.editor().has_model() && !std::ranges::all_of(names, is_companion_file)) app_.document().cancel_opening();
    queue([this, names] { open_together(names); });
}

void PageViewer::open_together(const std::vector<std::string>& names) {
    const DroppedFiles files = sort_dropped_files(names);
    Document& document = app_.document();
    if (!files.views.empty()) {
        document.open_together(files.views);
    } else if (!files.models.empty()) {
        open_models(files.models);
    } else if (files.sets.empty()) {
        // A model finds its materials and textures only as it is read.
        if (is_example(document.view().model))
            throw Error(printable(names.front()) + ": it is not a model; drop it with the model that it belongs to");
        document.reload();
    }
    for (const std::string& sets : files.sets) document.open_sets(sets);
    if (!files.others.empty())
        app_.announce(printable(path_for_user(files.others.front())) +
                      (files.others.size() > 1 ? " and others were" : " was") + " not opened, being no model or view");
}

void PageViewer::open_models(const std::vector<std::string>& models) {
    const std::filesystem::path first = models.front();
    if (awaited_ && std::filesystem::path(awaited_->model).filename() == first.filename()) {
        app_.document().open(View{models.front(), std::exchange(awaited_, std::nullopt)->settings});
    } else {
        app_.document().open(models.front());
    }
    if (models.size() == 1) return;
    queue([this, models] {
        for (const std::string& model : models) app_.remember(model);
        app_.announce("One model opens at a time. The others are under File > Recent");
    });
}

void PageViewer::follow_link(const std::string& fragment) {
    link_.reset();
    if (!fragment.empty()) queue([this, fragment] { open_link(parse_link(fragment)); });
}

void PageViewer::open_link(View view) {
    std::error_code ignored;
    if (!is_example(view.model) && !std::filesystem::exists(view.model, ignored)) {
        awaited_ = view;
        throw Error(printable(view.model) + ": a link does not hold its model; drop that file here to see the view");
    }
    const Shared<ViewSequence>& shown = app_.document().sequence();
    Shared<ViewSequence> sequence = shown ? turned_to(view, *shown) : nullptr;
    if (!sequence && !view.settings.caption.empty()) sequence = turned_to(view, tour_views());
    const std::string& open = app_.editor().model().source;
    if (!is_example(open) && path_for_user(open) == view.model) view.model = open;
    if (sequence) view.model = sequence->views[sequence->position].model;
    app_.show(view, sequence);
}

std::string PageViewer::link() {
    View view = app_.document().view();
    if (!is_example(view.model)) view.model = path_for_user(view.model);
    // The default camera follows the window's shape.
    view.settings.camera = app_.editor().rig().given_pose();
    return link_of(view);
}

// The address stays as the user gave it until the view changes.
void PageViewer::update_address() {
    if (link_ && glfwGetTime() < address_checked_at_ + kAddressSeconds) return;
    address_checked_at_ = glfwGetTime();
    const std::optional<std::string> before = std::exchange(link_, link());
    if (before && before != link_) page::set_fragment(*link_);
}

}  // namespace cleave
