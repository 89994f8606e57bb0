#include "viewer/document.hpp"

#include <fmt/format.h>

#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "export/output_file.hpp"
#include "scene/examples.hpp"
#include "viewer/notices.hpp"
#include "viewer/preferences.hpp"

namespace cleave {
namespace {

// The trees' settings and the look carry over to another model; places and parts of the old one do not.
Settings carried_over(const Settings& old, bool from_example) {
    Settings settings{.workspace = old.workspace};
    if (!from_example) {
        settings.tree = old.tree;
        settings.octree = old.octree;
        settings.bsp = old.bsp;
        settings.bsp.root_splitter.reset();
        settings.order = old.order;
        settings.cells = old.cells;
        settings.colour = old.colour;
        settings.left_order = old.left_order;
        settings.right_order = old.right_order;
    }
    return settings;
}

void keep_machine_and_theme(Settings& settings, const Settings& old) {
    settings.theme = old.theme;
    settings.threads = old.threads;
    settings.budget_mb = old.budget_mb;
}

// The file may have changed since the settings were made.
void drop_missing_parts(Settings& settings, const Mesh& mesh) {
    std::erase_if(settings.leave_out, [&](std::uint32_t object) { return object >= mesh.objects.size(); });
    if (settings.leave_out.size() >= mesh.objects.size()) settings.leave_out.clear();
    if (settings.bsp.root_splitter >= mesh.triangles.size()) settings.bsp.root_splitter.reset();
}

}  // namespace

Document::Document(Workbench& bench, Settings& settings, Preferences& preferences, Notices& notices)
    : bench_(bench),
      settings_(settings),
      preferences_(preferences),
      notices_(notices),
      loading_(bench.jobs(), "Loading") {}

void Document::open(const std::string& source) {
    if (is_example(source)) {
        View example{source, starting_settings(source)};
        keep_machine_and_theme(example.settings, settings_);
        return load(example, true, source);
    }
    if (!is_view_file(source)) return load({source}, false, source);
    try {
        const View view = read_view(source);
        require_model(source, view);
        load(view, true, source);
    } catch (const std::exception& error) {
        notices_.error(describe(error));
    }
}

void Document::open(const View& view) { load(view, true, view.model); }

void Document::load(const View& view, bool with_settings, const std::string& opened_as) {
    loading_.start([view, with_settings, opened_as](Progress& progress) {
        const FileWatch watch = is_example(view.model) ? FileWatch() : FileWatch(view.model);
        return Loaded{share(open_model(view.model, progress)), watch,
                      with_settings ? std::optional(view.settings) : std::nullopt, opened_as};
    });
}

void Document::adopt(const Loaded& loaded) {
    if (loaded.settings) {
        settings_ = *loaded.settings;
    } else if (!loaded.opened_as.empty()) {
        Settings fresh = carried_over(settings_, !bench_.model() || is_example(bench_.model()->source));
        keep_machine_and_theme(fresh, settings_);
        settings_ = fresh;
    }
    drop_missing_parts(settings_, loaded.model->mesh);
    // After a first file that failed, its message must outlast the example that stands in.
    if (bench_.model()) notices_.dismiss();
    if (loaded.opened_as.empty()) notices_.news("Reloaded " + loaded.model->name);
    if (!loaded.opened_as.empty() && !is_example(loaded.opened_as)) preferences_.remember(loaded.opened_as);
    watch_ = loaded.watch;
    bench_.set_model(loaded.model);
}

bool Document::update() {
    writing_.remove_if([&](Errand<std::filesystem::path>& errand) {
        if (errand.busy()) return false;
        if (const auto path = errand.take()) notices_.news("Saved " + printable(path->string()));
        return true;
    });
    const Shared<Loaded> loaded = loading_.take();
    if (!loaded) {
        if (!opening() && watch_.settled_anew()) load(view(), false, "");
        return false;
    }
    const bool reloaded = loaded->opened_as.empty();
    // Written to again meanwhile, it may have been read half done. The watch will tell when it is whole.
    if (reloaded && !loaded->watch.unchanged()) return false;
    adopt(*loaded);
    return !reloaded;
}

void Document::write(const std::filesystem::path& path, const std::function<void(Progress&)>& work) {
    writing_.emplace_back(bench_.jobs(), "Saving").start([path, work](Progress& progress) {
        work(progress);
        return path;
    });
}

void Document::finish_writing() {
    loading_.cancel();
    bench_.jobs().forget();
    for (Errand<std::filesystem::path>& errand : writing_) errand.wait();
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

void Document::export_to(const std::filesystem::path& path, const Exporter& exporter) {
    write(path, [path, exporter, model = bench_.whole_model(), settings = settings_](Progress& progress) {
        Jobs jobs(progress);
        Workbench bench(jobs);
        bench.set_model(model);
        bench.update(settings);
        exporter(path, bench, settings);
    });
}

void Document::save_screenshot(Image image) {
    std::error_code ignored;
    std::filesystem::path path;
    while (path.empty() || std::filesystem::exists(path, ignored)) {
        path = std::filesystem::current_path(ignored) / fmt::format("cleave-{:03}.png", ++screenshots_);
    }
    write(path, [path, picture = share(std::move(image))](Progress&) { write_file(path, encode_png(*picture)); });
}

}  // namespace cleave
