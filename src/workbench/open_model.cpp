#include "workbench/open_model.hpp"

#include "cleave/support/stopwatch.hpp"
#include "cleave/text/printable.hpp"
#include "level/standpoints.hpp"
#include "settings/examples.hpp"

namespace cleave {

Model open_model(const std::string& source, Progress& progress) {
    const Stopwatch watch;
    LoadedModel loaded = is_example(source) ? load_example(source) : load_model(source, &progress);
    const Example* example = find_example(source);
    // An example's files are built in, so an output of the same name replaces nothing.
    if (example != nullptr) loaded.files.clear();
    std::string name =
        example != nullptr ? std::string(example->title) : printable(std::filesystem::path(source).filename().string());
    return make_model(source, std::move(name), std::move(loaded), watch.milliseconds());
}

Model open_surveyed_model(const std::string& source, Progress& progress) {
    constexpr float kReadingShare = 0.8F;
    Progress reading(&progress, 0, kReadingShare);
    Progress surveying(&progress, kReadingShare, 1);
    return surveyed(open_model(source, reading), surveying);
}

}  // namespace cleave
