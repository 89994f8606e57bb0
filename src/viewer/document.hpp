#pragma once

#include <functional>

#include "settings/view_sequence.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/file_writer.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

class Notices;
struct Preferences;

// These settings are the user's own, so a bundled view does not change them.
void keep_theme_and_resource_limits(Settings& settings, const Settings& old);

// Opens files in the background. A failure leaves the open model and the settings unchanged.
class Document {
public:
    Document(Workbench& bench, Settings& settings, Preferences& preferences, Notices& notices);

    // `source` names a model file, an example, a view file, or baked sets for the open model.
    void open(const std::string& source);
    // Opens one source, or several view files as a sequence in the order of their names. Throws Error for other sets.
    void open_together(std::vector<std::string> sources);
    // With `choose_vantage`, the one that suits the model replaces the view's, as it does for a model file.
    void open(const View& view, bool choose_vantage = false);
    // Reads baked sets for the open model or, if one is being opened, for that one.
    void open_sets(const std::filesystem::path& path);
    // Returns to an earlier view, and loads its model only if that is not the open one.
    // If `sets` is given, they are put back too.
    void restore(const View& view, const Shared<ViewSequence>& sequence,
                 const std::optional<Shared<BakedSets>>& sets = {});
    // This stays true until update() has put the result in place, however soon the load itself ends.
    bool opening() const { return opening_; }
    // Reads the open model again, and keeps the view.
    void reload() { load(view(), false, ""); }
    void cancel_opening();

    // Null unless a sequence is shown. Opening anything else ends it.
    const Shared<ViewSequence>& sequence() const { return sequence_; }
    // Shows the view at the sequence's position, in the present theme. Returns true if that is done already, since its
    // model is the open one.
    bool show(ViewSequence sequence);
    // Leaves the view on screen, without its caption.
    void end_sequence();

    View view() const { return {bench_.model()->source, settings_}; }
    void save_view(const std::filesystem::path& path);
    FileWriter& writer() { return writer_; }

    // Collects finished loads and saves, and reloads the model if its file has changed. Returns true if a different
    // model was opened.
    bool update();
    // Waits until every file has been written. Call this before quitting.
    void finish_writing();

private:
    struct Loaded {
        Shared<Model> model;
        FileWatch watch;
        std::optional<Settings> settings;  // set when opening a view file or an example
        std::string opened_as;             // the file to remember; empty for a reload
        Shared<BakedSets> sets;            // set, in place of all the above, if the file turned out to hold sets
        Shared<ViewSequence> sequence;     // set if the settings are one of its views
        std::optional<Shared<BakedSets>> restored_sets;
    };

    static Loaded read(const View& view, bool with_settings, const std::string& opened_as, Progress& progress);
    static Loaded read(const View& view, const Shared<ViewSequence>& sequence, Progress& progress);
    void start_loading(std::function<Loaded(Progress&)> work);
    void load(const View& view, bool with_settings, const std::string& opened_as);
    void adopt(const Loaded& loaded);
    void adopt(const Shared<BakedSets>& sets);
    void update_sets();

    Workbench& bench_;
    Settings& settings_;
    Preferences& preferences_;
    Notices& notices_;
    FileWatch watch_;
    Shared<ViewSequence> sequence_;
    FileWriter writer_;
    Task<Loaded> loading_;
    bool opening_ = false;
    std::filesystem::path sets_to_read_;  // once the model has been opened
    Task<BakedSets> reading_sets_;
};

}  // namespace cleave
