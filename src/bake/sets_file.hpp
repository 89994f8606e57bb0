// Baked sets as a JSON file, which cleave reads back, or as C arrays.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "model/model.hpp"
#include "trees/baked_sets.hpp"

namespace cleave {

inline constexpr std::array<std::string_view, 2> kSetsExtensions{".json", ".h"};

// Whether the text says that it holds sets, even if it is damaged further on.
bool looks_like_sets(std::string_view text);

// These throw Error, naming the file, if it is damaged or was baked for another model.
BakedSets parse_sets(const std::filesystem::path& path, std::string_view text, const Model& model);
BakedSets read_sets(const std::filesystem::path& path, const Model& model, Progress* progress = nullptr);

// Writes C arrays if the path ends in .h, and JSON otherwise. A header gets the model's textures beside it.
void write_sets(const std::filesystem::path& path, const Model& model, const BakedSets& baked);

}  // namespace cleave
