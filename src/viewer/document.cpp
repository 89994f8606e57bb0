#include "viewer/document.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bake/bake_model.hpp"
#include "bake/sets_file.hpp"
#include "camera/vantage.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"
#include "cleave/text/text.hpp"
#include "jobs/error_text.hpp"
#include "settings/examples.hpp"
#include "ui/notices.hpp"
#include "viewer/preferences.hpp"
#include "workbench/open_model.hpp"

namespace cleave {
namespace {

// Tree and display settings carry over to a new model. Cameras, selections and ids of the old model do not.
Settings carried_over(const Settings& old, bool from_example) {
    Settings settings{.workspace = old.workspace};
    if (!from_example) {
        settings.tree = old.tree;
        settings.trees = old.trees;
        forget_model(settings.trees);
        settings.order = old.order;
        settings.cells = old.cells;
        settings.colour = old.colour;
        settings.left_order = old.left_order;
        settings.right_order = old.right_order;
        settings.table = old.table;
    }
    return settings;
}

// The file may have changed since the settings were made.
void drop_missing_parts(Settings& settings, const Mesh& mesh) {
    std::erase_if(settings.leave_out, [&](std::uint32_t object) { return object >= mesh.objects.size(); });
    if (settings.leave_out.size() >= mesh.objects.size()) settings.leave_out.clear();
    forget_triangles(settings.trees, mesh.triangles.size());
}

}  // namespace

void keep_theme_and_resource_limits(Settings& settings, const Settings& old) {
    settings.theme = old.theme;
    settings.threads = old.threads;
    settings.trees.budget_mb = old.trees.budget_mb;
}

Document::Document(Workbench& bench, Settings& settings, Preferences& preferences, Notices& notices)
    : bench_(bench),
      settings_(settings),
      preferences_(preferences),
      notices_(notices),
      writer_(bench, settings, notices),
      loading_(bench.jobs(), "Loading"),
      reading_sets_(bench.jobs(), "Reading sets") {}

void Document::open(const std::string& source) {
    if (is_example(source)) {
        View example{source, viewer_settings(source)};
        keep_theme_and_resource_limits(example.settings, settings_);
        return load(example, true, source);
    }
    if (!is_view_file(source)) return load({source}, false, source);
    writer_.protect(source);
    // Even a view file is read in the background, because it may be a pipe that nobody writes to.
    start_loading([source, model = bench_.model()](Progress& progress) {
        const std::string text = read_text_file(source, &progress);
        if (looks_like_sets(text)) {
            if (!model) throw Error(printable(source) + ": it holds baked sets; open their model first");
            return Loaded{.sets = share(parse_sets(source, text, *model))};
        }
        const View view = parse_view(source, text);
        require_model(source, view);
        return read(view, true, source, progress);
    });
}

void Document::open(const View& view, bool choose_vantage) {
    start_loading([=](Progress& progress) {
        Loaded loaded = read(view, true, view.model, progress);
        if (choose_vantage) set_vantage(*loaded.settings, opening_vantage(*loaded.model, view.settings));
        return loaded;
    });
}

void Document::open_sets(const std::filesystem::path& path) {
    writer_.protect(path);
    sets_to_read_ = path;
}

void Document::open_together(std::vector<std::string> sources) {
    if (sources.empty()) return;
    if (sources.size() == 1) return open(sources[0]);
    if (const auto other = std::ranges::find_if_not(sources, is_view_file); other != sources.end()) {
        throw Error(fmt::format("{}: it is not a view file; drop one model by itself, or several view files together",
                                printable(*other)));
    }
    // A file manager hands files over in no dependable order.
    std::ranges::sort(sources);
    for (const std::string& source : sources) writer_.protect(source);
    start_loading([sources = std::move(sources)](Progress& progress) {
        const Shared<ViewSequence> sequence = share(read_views(sources, &progress));
        return read(sequence->views[0], sequence, progress);
    });
}

bool Document::show(ViewSequence sequence) {
    View view = sequence.views.at(sequence.position);
    view.settings.theme = settings_.theme;
    view.settings.size = settings_.size;
    // The position moves even if the model then fails to load, or no later view could be reached.
    sequence_ = share(std::move(sequence));
    restore(view, sequence_);
    return !opening();
}

void Document::end_sequence() {
    if (bench_.model()) cancel_opening();
    sequence_.reset();
    settings_.caption.clear();
}

void Document::restore(const View& view, const Shared<ViewSequence>& sequence,
                       const std::optional<Shared<BakedSets>>& sets) {
    if (opening() || !bench_.model() || view.model != bench_.model()->source) {
        return start_loading([=](Progress& progress) {
            Loaded loaded = read(view, sequence, progress);
            loaded.restored_sets = sets;
            return loaded;
        });
    }
    if (sets) bench_.set_sets(*sets);
    sequence_ = sequence;
    settings_ = view.settings;
    drop_missing_parts(settings_, bench_.whole_model()->mesh);
}

Document::Loaded Document::read(const View& view, const Shared<ViewSequence>& sequence, Progress& progress) {
    Loaded loaded = read(view, true, view.model, progress);
    loaded.sequence = sequence;
    return loaded;
}

Document::Loaded Document::read(const View& view, bool with_settings, const std::string& opened_as,
                                Progress& progress) {
    const FileWatch watch = is_example(view.model) ? FileWatch() : FileWatch(view.model);
    return {share(open_surveyed_model(view.model, progress)), watch,
            with_settings ? std::optional(view.settings) : std::nullopt, opened_as};
}

void Document::start_loading(std::function<Loaded(Progress&)> work) {
    opening_ = true;
    loading_.start(std::move(work));
}

void Document::cancel_opening() {
    opening_ = false;
    loading_.cancel();
}

void Document::load(const View& view, bool with_settings, const std::string& opened_as) {
    start_loading([=](Progress& progress) { return read(view, with_settings, opened_as, progress); });
}

void Document::adopt(const Loaded& loaded) {
    if (loaded.settings) {
        const Theme theme = loaded.sequence ? settings_.theme : loaded.settings->theme;
        settings_ = *loaded.settings;
        settings_.theme = theme;
    } else if (!loaded.opened_as.empty()) {
        Settings fresh = carried_over(settings_, !bench_.model() || is_example(bench_.model()->source));
        keep_theme_and_resource_limits(fresh, settings_);
        set_vantage(fresh, opening_vantage(*loaded.model, fresh));
        settings_ = fresh;
    }
    drop_missing_parts(settings_, loaded.model->mesh);
    // If the very first file failed, its message must stay when the example opens in its place.
    if (bench_.model()) notices_.dismiss();
    if (!loaded.opened_as.empty() && !is_example(loaded.opened_as)) preferences_.remember(loaded.opened_as);
    // Nor may that example end a sequence, whose later views may be sound.
    if (!loaded.opened_as.empty() && (loaded.sequence || bench_.model())) sequence_ = loaded.sequence;
    watch_ = loaded.watch;
    const bool had_sets = bench_.held_sets() != nullptr;
    bench_.set_model(loaded.model);
    if (loaded.restored_sets) bench_.set_sets(*loaded.restored_sets);
    if (!loaded.opened_as.empty()) return;
    const bool stale = had_sets && !bench_.held_sets();
    notices_.news("Reloaded " + loaded.model->name + (stale ? ". It has changed, so its baked sets were dropped" : ""));
}

void Document::adopt(const Shared<BakedSets>& sets) {
    bench_.set_sets(sets);
    settings_.use_sets = true;
    const std::optional<std::string> mismatch = back_face_mismatch(*sets, settings_);
    notices_.news("Opened " + printable(sets->file.filename().string()) + (mismatch ? "; " + *mismatch : ""));
}

void Document::update_sets() {
    if (const Shared<BakedSets> sets = reading_sets_.take()) adopt(sets);
    if (sets_to_read_.empty() || opening() || !bench_.model()) return;
    reading_sets_.start([path = std::exchange(sets_to_read_, {}), whole = bench_.whole_model(),
                         left_out = settings_.leave_out](Progress& progress) {
        return left_out.empty() ? read_sets(path, *whole, &progress)
                                : read_sets(path, without_objects(whole, left_out, progress), &progress);
    });
}

bool Document::update() {
    writer_.update();
    const bool was_busy = loading_.busy();
    const Shared<Loaded> loaded = loading_.take();
    opening_ = was_busy && !loaded;
    if (loaded && loaded->sets) adopt(loaded->sets);
    if (!loaded || loaded->sets) {
        update_sets();
        if (!opening() && watch_.has_new_version()) reload();
        return false;
    }
    const bool reloaded = loaded->opened_as.empty();
    // If the file changed during the reload, it may have been read half written. The watch triggers another reload once
    // the writer has finished.
    if (reloaded && !loaded->watch.unchanged()) return false;
    adopt(*loaded);
    update_sets();
    return !reloaded;
}

void Document::finish_writing() {
    loading_.cancel();
    reading_sets_.cancel();
    bench_.jobs().forget();
    writer_.finish();
    for (const std::string& error : bench_.jobs().take_errors()) notices_.error(error);
}

void Document::save_view(const std::filesystem::path& path) {
    try {
        if (!is_view_file(path)) throw Error(printable(path.string()) + ": unknown extension; use .json");
        write_view(path, view());
        preferences_.remember(path);
        notices_.news("Saved " + printable(path.string()));
    } catch (const std::exception& error) {
        notices_.error(describe(error));
    }
}

}  // namespace cleave
