// The files that the commands and the File menu write. The extension chooses the format.
#pragma once

#include <filesystem>
#include <span>

#include "scene/workbench.hpp"

namespace cleave {

inline constexpr std::array<std::string_view, 3> kTreeExtensions{".json", ".h", ".obj"};
inline constexpr std::array<std::string_view, 2> kOrderExtensions{".obj", ".svg"};
inline constexpr std::array<std::string_view, 1> kPictureExtensions{".png"};

// What to tell the user if the path has none of the extensions.
std::optional<std::string> unknown_extension(const std::filesystem::path& path,
                                             std::span<const std::string_view> known);

// The order that is exported. A depth buffer has none, so the BSP's, which gives the same picture, stands in.
Order exported_order(const Settings& settings);

struct OrderSummary {
    std::size_t triangles = 0;
    double order_ms = 0;
};

// The workbench must not work in the background. Both throw Error, naming the file and the cause.
void export_tree(const std::filesystem::path& path, Workbench& bench, const Settings& settings);
OrderSummary export_order(const std::filesystem::path& path, Workbench& bench, const Settings& settings);

}  // namespace cleave
