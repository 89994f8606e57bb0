// A view is a model's name with every setting. It is what a view file stores, and what a copied command reproduces.
#pragma once

#include <filesystem>
#include <string>

#include "report/json_writer.hpp"
#include "settings/settings.hpp"

namespace cleave {

struct View {
    std::string model;  // a path, or the name of an example
    Settings settings;

    bool operator==(const View&) const = default;
};

bool is_view_file(const std::filesystem::path& path);
// Whether the text says that it holds a view, even if it is damaged further on.
bool looks_like_view(std::string_view text);

// The file stores the model's path relative to itself. Both functions throw Error, naming the file and the cause.
View read_view(const std::filesystem::path& path, Progress* progress = nullptr);
void write_view(const std::filesystem::path& path, const View& view);

// Throws Error if a file other than a view file exists at the path. write_view() checks this too, but a command calls
// it first so as to fail before any long work.
void check_view_target(const std::filesystem::path& path);

// Like read_view(), but for text in memory. `path` need not exist.
View parse_view(const std::filesystem::path& path, std::string_view text);

// Throws Error, naming the missing file, if the view's model does not exist.
void require_model(const std::filesystem::path& path, const View& view);

// Returns the settings that the chosen tree was built with, in the form that a view file uses.
Json tree_settings_json(Settings settings);

}  // namespace cleave
