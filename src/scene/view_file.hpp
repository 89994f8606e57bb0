// A model's name with every setting: what a view file holds, and what a copied command says.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "scene/setting.hpp"
#include "scene/settings.hpp"

namespace cleave {

struct View {
    std::string model;  // a path, or the name of an example
    Settings settings;

    bool operator==(const View&) const = default;
};

bool is_view_file(const std::filesystem::path& path);

// The file names the model relative to itself. Both throw Error, naming the file and the cause.
View read_view(const std::filesystem::path& path);
void write_view(const std::filesystem::path& path, const View& view);

// read_view for text in memory; `path` need not exist.
View parse_view(const std::filesystem::path& path, std::string_view text);

// Throws Error, saying which file the view wanted, if its model is not there.
void require_model(const std::filesystem::path& path, const View& view);

// The settings of the given topics as a JSON object, as a view file has them.
std::string settings_json(Settings settings, std::span<const Topic> topics);

}  // namespace cleave
