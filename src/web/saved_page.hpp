// Save as page: a copy of the page that holds the open model, its views, its baked sets and its camera path.
#pragma once

#include <string>
#include <vector>

#include "viewer/app.hpp"

namespace cleave {

class PageSaver {
public:
    explicit PageSaver(App& app) : app_(app), gathering_(app.jobs(), "Saving") {}

    // Asks for the page's name, and then gathers its files in the background.
    void ask();
    // Downloads the page once its files are there.
    void update();

private:
    struct Contents {
        std::string name;
        std::vector<std::string> open;
        std::vector<std::string> model_files;
        std::string remark;
    };

    void gather(const std::string& name);

    App& app_;
    Task<Contents> gathering_;
};

// These take the names of the files that a saved page opens. Call the second once the first has opened the model.
void open_saved_views(App& app, const std::vector<std::string>& names);
void open_saved_path_and_sets(App& app, const std::vector<std::string>& names);

}  // namespace cleave
