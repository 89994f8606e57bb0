#pragma once

#include "settings/examples.hpp"
#include "workbench/open_model.hpp"
#include "workspaces/pictures.hpp"

namespace cleave {

struct OpenExample {
    explicit OpenExample(const std::string& source) : settings(starting_settings(source)) {
        Progress progress;
        bench.set_model(share(open_model(source, progress)));
        settings.size = {160, 90};
    }

    const Model& model() const { return *bench.model(); }
    Shared<Tree> tree(const TreeType& type) { return bench.tree(type, settings); }
    std::vector<Pane> panes() { return pictures.frame(settings).panes; }

    Jobs jobs;
    Workbench bench{jobs};
    Pictures pictures{bench};
    Settings settings;
};

}  // namespace cleave
