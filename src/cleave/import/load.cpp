#include "cleave/import/load.hpp"

#include <new>

#include "cleave/file/byte_source.hpp"
#include "cleave/import/common/companions.hpp"
#include "cleave/import/finish/finish.hpp"
#include "cleave/import/formats.hpp"
#include "cleave/import/from_memory.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

// The fraction of the progress bar that reading the file takes. Finishing the mesh takes the rest.
constexpr float kReadingFraction = 0.8F;

// Reads and finishes a model, and puts the file name in front of every error and warning. `open` returns the
// ByteSource.
LoadedModel read_and_finish(const std::filesystem::path& path, const CompanionFinder& companions, Progress* progress,
                            const auto& open) {
    const std::string prefix = printable(path.string()) + ": ";
    try {
        // The file's bytes are freed before the mesh is built.
        RawModel raw = [&] {
            ByteSource input = open();
            Progress reading(progress, 0, kReadingFraction);
            return read_raw_model({path.filename().string(), input, companions, reading});
        }();
        Progress finishing(progress, kReadingFraction, 1);
        LoadedModel model = finish_model(std::move(raw), path.stem().string(), companions, finishing);
        for (std::string& warning : model.warnings) warning.insert(0, prefix);
        return model;
    } catch (const Error& error) {
        throw Error(prefix + error.what());
    } catch (const std::bad_alloc&) {
        throw Error(prefix + "there is not enough memory to read it");
    }
}

}  // namespace

LoadedModel load_model(const std::filesystem::path& path, Progress* progress) {
    std::vector<std::filesystem::path> files{path};
    const auto check_pipe = [&](const ByteSource& prefix) { check_header_counts(path.filename().string(), prefix); };
    LoadedModel model = read_and_finish(path, companions_in(path.parent_path(), files, progress), progress, [&] {
        return ByteSource(path, {.progress = progress, .check_pipe = check_pipe});
    });
    model.files = std::move(files);
    return model;
}

LoadedModel read_model(std::string_view name, std::string_view bytes, const CompanionFinder& companions,
                       Progress* progress) {
    const CompanionFinder none = [](std::string_view) { return std::nullopt; };
    return read_and_finish(name, companions ? companions : none, progress,
                           [&] { return ByteSource::of_memory(bytes); });
}

}  // namespace cleave
