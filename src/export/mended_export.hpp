#pragma once

#include <array>
#include <filesystem>

#include "workspaces/draw_order/mended_sort.hpp"

namespace cleave {

inline constexpr std::array<std::string_view, 1> kMendedExtensions{".obj"};

struct MendSummary {
    std::size_t triangles_before = 0;
    std::size_t triangles = 0;
    double wrong_before = 0;  // shares of the covered pixels, from cameras that took no part
    double wrong_after = 0;

    std::string sentence() const;
};

// Throws Error, naming the file and the cause.
MendSummary export_mended(const std::filesystem::path& path, const MendPlan& plan, double growth, Progress& progress);

}  // namespace cleave
