#pragma once

#include <span>

#include "cli/ignored_flags.hpp"
#include "cli/request.hpp"
#include "cli/terminal.hpp"
#include "workbench/workbench.hpp"

namespace cleave {

// The common start of every command: the settings, the loaded model, and a workbench that works synchronously.
class Batch {
public:
    // When the model is surveyed as a level.
    enum class Survey : bool { if_needed, always };

    // The output, if the command has one, must have one of the extensions.
    explicit Batch(const Request& request, std::span<const std::string_view> extensions = {},
                   Survey survey = Survey::if_needed);

    const Settings& settings() const { return view_.settings; }
    const Model& model() const { return *bench_.model(); }
    Workbench& bench() { return bench_; }
    IgnoredFlags& flags() { return flags_; }

    // Throws Error if writing `output` would replace a file that was read.
    void protect_inputs(const std::filesystem::path& output) const;

    // What --path, --views and --from ask for, or nothing if none was given.
    const std::optional<CameraSource>& camera_source() const { return camera_source_; }
    // Returns those cameras or, if there are none, `single`. finish() writes them to the file of --save-path.
    std::vector<Camera> cameras(const Camera& single);
    // The same, but if there are none, those of `usual`.
    std::vector<Camera> cameras_or(const CameraSource& usual);

    // Runs the command's own work while showing its progress, and returns its result.
    template <class Work>
    auto watched(std::string_view label, const Work& work) {
        Task<decltype(work(std::declval<Progress&>()))> task(jobs_, label);
        task.start(work);
        return task.take();
    }

    // Warns if the settings select a node that their tree lacks.
    void check_selection(const Settings& settings);

    // Warns of ignored flags and of trees that stopped at their budget, and writes the view and the path if asked to.
    void finish();

private:
    void load_sets();

    const Request& request_;
    View view_;
    IgnoredFlags flags_;
    std::optional<CameraSource> camera_source_;
    CameraPath used_cameras_;
    Jobs jobs_;
    Workbench bench_{jobs_};
    ProgressLine progress_{jobs_};
};

}  // namespace cleave
