#pragma once

#include <functional>
#include <list>

#include "scene/view_file.hpp"
#include "scene/workbench.hpp"
#include "viewer/file_watch.hpp"

namespace cleave {

class Notices;
struct Preferences;

// Opens and writes files in the background. Whatever fails, the open model and the settings stay.
class Document {
public:
    Document(Workbench& bench, Settings& settings, Preferences& preferences, Notices& notices);

    // A model, an example or a view file.
    void open(const std::string& source);
    void open(const View& view);
    bool opening() const { return loading_.busy(); }

    View view() const { return {bench_.model()->source, settings_}; }
    void save_view(const std::filesystem::path& path);
    // With trees built for the settings as they are now, whatever is on show.
    using Exporter = std::function<void(const std::filesystem::path&, Workbench&, const Settings&)>;
    void export_to(const std::filesystem::path& path, const Exporter& exporter);
    // Under the first free number in the working folder.
    void save_screenshot(Image image);

    // Takes what has been loaded or written, and reloads a model whose file has changed. True if another was opened.
    bool update();
    // For quitting: waits until every file is written.
    void finish_writing();

private:
    struct Loaded {
        Shared<Model> model;
        FileWatch watch;
        std::optional<Settings> settings;  // a view's or an example's
        std::string opened_as;             // the file to remember; empty for a reload
    };

    void load(const View& view, bool with_settings, const std::string& opened_as);
    void write(const std::filesystem::path& path, const std::function<void(Progress&)>& work);
    void adopt(const Loaded& loaded);

    Workbench& bench_;
    Settings& settings_;
    Preferences& preferences_;
    Notices& notices_;
    FileWatch watch_;
    Errand<Loaded> loading_;
    std::list<Errand<std::filesystem::path>> writing_;
    int screenshots_ = 0;
};

}  // namespace cleave
