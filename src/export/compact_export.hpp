// Writes a compact header, and measures what its rounding costs.
#pragma once

#include <filesystem>

#include "camera/many_cameras.hpp"
#include "report/record.hpp"
#include "writers/compact_header.hpp"

namespace cleave {

struct CompactSummary {
    CompactAttributes attributes;  // those that were written
    CompactSize size;
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t polygons = 0;
    std::size_t nodes = 0;
    double step = 0;
    std::size_t collapsed = 0;
    // The shares of pixels that differ from the model under a depth buffer, before and after rounding. A BSP is painted
    // in its order, and another tree is drawn with a depth buffer.
    double wrong_before = 0;
    double wrong_after = 0;

    Record record() const;
    std::string sentence() const;
};

// Without `cameras`, it measures from the settings' own and a few more, which stand on floors if the vantage is inside.
// Throws Error if 16 bits cannot hold the model, with what would fit. Nothing is written then.
CompactSummary export_compact(const std::filesystem::path& path, const Tree& tree, const Settings& settings,
                              CompactAttributes wanted, const std::optional<CameraSource>& cameras, Progress& progress);

}  // namespace cleave
