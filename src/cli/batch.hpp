#pragma once

#include <span>

#include "cli/request.hpp"
#include "cli/terminal.hpp"
#include "scene/workbench.hpp"

namespace cleave {

// What every command starts from: the settings, the open model, and a workbench that answers at once.
class Batch {
public:
    // The output, if the command has one, must have one of the extensions.
    explicit Batch(const Request& request, std::span<const std::string_view> extensions = {});

    const Settings& settings() const { return view_.settings; }
    const Model& model() const { return *bench_.model(); }
    Workbench& bench() { return bench_; }

    // Runs work of the command's own, with its progress shown.
    template <class Work>
    auto watched(std::string_view label, const Work& work) {
        Errand<decltype(work(std::declval<Progress&>()))> errand(jobs_, label);
        errand.start(work);
        return errand.take();
    }

    // Warns of trees that stopped at their budget, and writes the view file if one was asked for.
    void finish();

private:
    const Request& request_;
    View view_;
    Jobs jobs_;
    Workbench bench_{jobs_};
    ProgressLine progress_{jobs_};
};

}  // namespace cleave
