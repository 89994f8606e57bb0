#include "web/saved_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "bake/sets_file.hpp"
#include "cleave/import/load.hpp"
#include "cleave/text/printable.hpp"
#include "settings/command_line.hpp"
#include "settings/examples.hpp"
#include "viewer/file_actions.hpp"
#include "web/page.hpp"

namespace cleave {
namespace {

// scripts/files.js does not download what is written in this folder.
constexpr const char* kPageFolder = ".page";
constexpr const char* kSetsInPage = ".page/sets.json";
constexpr const char* kPathInPage = ".page/path.txt";

// Returns the views of the sequence, in which the one on screen is as the user has left it, or else that one alone.
std::vector<View> views_to_save(App& app) {
    const Shared<ViewSequence>& sequence = app.document().sequence();
    std::vector<View> views = sequence ? sequence->views : std::vector<View>(1);
    View& shown = views[sequence ? sequence->position : 0];
    shown = app.document().view();
    shown.settings.camera = app.editor().rig().given_pose();
    return views;
}

std::vector<std::string> files_of_models(const std::vector<View>& views, const Model& open, Progress& progress) {
    std::set<std::string> models;
    std::set<std::string> files;
    for (const View& view : views) {
        if (is_example(view.model) || !models.insert(view.model).second) continue;
        // Only reading a model tells which files it needs.
        for (const auto& file : view.model == open.source ? open.files : load_model(view.model, &progress).files)
            files.insert(path_for_user(file));
    }
    return {files.begin(), files.end()};
}

}  // namespace

void PageSaver::ask() {
    const auto save = [this](const std::filesystem::path& path) { gather(path.string()); };
    app_.dialog().ask({"Save as page", {".html"}, model_stem(app_) + ".html", save});
}

void PageSaver::gather(const std::string& name) {
    Workbench& bench = app_.editor().bench();
    gathering_.start([name, views = views_to_save(app_), whole = bench.whole_model(), model = bench.model(),
                      sets = bench.sets_fit() ? bench.held_sets() : nullptr,
                      path = app_.editor().path()](Progress& progress) {
        Contents contents{name, {}, files_of_models(views, *whole, progress)};
        std::filesystem::remove_all(kPageFolder);
        std::filesystem::create_directory(kPageFolder);
        for (const View& view : views) {
            contents.open.push_back(fmt::format("{}/view-{}.json", kPageFolder, contents.open.size() + 1));
            write_view(contents.open.back(), view);
        }
        if (views.front().model == model->source) {
            if (path) write_path(contents.open.emplace_back(kPathInPage), *path);
            if (sets) write_sets(contents.open.emplace_back(kSetsInPage), *model, *sets);
        } else if (path || sets) {
            contents.remark = ", without this model's path and sets, since its first view shows another";
        }
        return contents;
    });
}

void PageSaver::update() {
    const Shared<Contents> contents = gathering_.take();
    if (!contents) return;
    page::save_copy(contents->name, contents->open, contents->model_files);
    app_.announce("Saved " + printable(contents->name) + contents->remark);
}

void open_saved_views(App& app, const std::vector<std::string>& names) {
    std::vector<std::string> views = names;
    std::erase_if(views, [](const std::string& name) { return name == kPathInPage || name == kSetsInPage; });
    if (views.size() > 1) return app.show(read_views(views));
    app.document().open(read_view(views.at(0)));
}

void open_saved_path_and_sets(App& app, const std::vector<std::string>& names) {
    const auto warn = [&](std::string_view warning) { app.announce(std::string(warning)); };
    if (std::ranges::count(names, kPathInPage) > 0)
        app.editor().set_path({app.editor().model().source, share(read_path(kPathInPage, warn))});
    if (std::ranges::count(names, kSetsInPage) > 0) app.document().open_sets(kSetsInPage);
}

}  // namespace cleave
