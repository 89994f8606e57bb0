// The files that the commands and the File menu write. The extension chooses the format.
#pragma once

#include <filesystem>
#include <span>

#include "workbench/workbench.hpp"

namespace cleave {

inline constexpr std::array<std::string_view, 3> kTreeExtensions{".json", ".h", ".obj"};
inline constexpr std::array<std::string_view, 1> kHeaderExtensions{".h"};
inline constexpr std::array<std::string_view, 2> kOrderExtensions{".obj", ".svg"};
inline constexpr std::array<std::string_view, 2> kPictureExtensions{".png", ".svg"};

// Returns an error message if the path has none of the known extensions.
std::optional<std::string> unknown_extension(const std::filesystem::path& path,
                                             std::span<const std::string_view> known);

// Throws Error if the path has none of the known extensions, or is one of the model's files.
void check_output(const std::filesystem::path& path, std::span<const std::string_view> known, const Model& model);

// Returns the order to export. A depth buffer has no order, so it is replaced by the exact one, which gives the same
// picture.
Order exported_order(const Settings& settings);

struct OrderSummary {
    std::size_t triangles = 0;
    double order_ms = 0;
    std::size_t polygons = 0;  // 0 in an order of triangles
};

// These need a synchronous workbench. Both throw Error, naming the file and the cause.
void export_tree(const std::filesystem::path& path, Workbench& bench, const Settings& settings);
OrderSummary export_order(const std::filesystem::path& path, Workbench& bench, const Settings& settings);

}  // namespace cleave
