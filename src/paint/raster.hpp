// A scanline rasteriser. It turns a draw list into runs of pixels, in bands of rows that threads can scan
// independently.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "paint/screen.hpp"

namespace cleave {

// The pixels of one row whose centres lie in one triangle.
struct PixelRun {
    std::uint32_t list_index;  // the triangle's, in the draw list
    int row;
    int first;
    int end;
    double first_key;  // the depth key at `first`; see Screen
    double key_step;

    double key(int column) const { return first_key + key_step * (column - first); }
};

// The rasteriser is watertight. By the top-left rule, a pixel centre on a shared edge or vertex belongs to exactly one
// triangle.
class Raster {
public:
    // The band is small enough for its depth buffer to stay in the L2 cache.
    static constexpr int kBandRows = 32;

    // The list and the progress must outlive this.
    Raster(const DrawList& list, const Camera& camera, const JudgeSettings& judging, Progress& progress);

    const Screen& screen() const { return screen_; }

    // Calls work(first row, end row) for each band, in parallel.
    void each_band(const std::function<void(int, int)>& work) const;

    // Calls paint(const PixelRun&) for the band that starts at `top`, in the list's order.
    void scan(int top, auto&& paint) const {
        const int bottom = std::min(top + kBandRows, screen_.size().y);
        for (const std::vector<Places>& batch : batches_) {
            progress_.throw_if_cancelled();
            for (const std::uint32_t list_index : batch[top / kBandRows]) {
                const TriangleId id = list_->triangles[list_index];
                const glm::uvec3 v = list_->surface.triangles()[id];
                if ((outcodes_[v.x] | outcodes_[v.y] | outcodes_[v.z]) == 0) {
                    scan_triangle({points_[v.x], points_[v.y], points_[v.z]}, list_index, top, bottom, paint);
                    continue;
                }
                const Polygon rest = screen_.outline(list_->surface.corners(id));
                for (std::size_t i = 2; i < rest.size(); ++i)
                    scan_triangle({rest[0], rest[i - 1], rest[i]}, list_index, top, bottom, paint);
            }
        }
    }

private:
    using Places = std::vector<std::uint32_t>;

    // An edge always runs from top to bottom, so that the two triangles that share it compute identical crossings.
    struct Edge {
        Edge(const glm::dvec3& upper, const glm::dvec3& lower)
            : start(upper), slope(glm::dvec2(lower.x - upper.x, lower.z - upper.z) / (lower.y - upper.y)) {}

        // Returns the x coordinate and the depth key where the edge crosses the row.
        glm::dvec2 crossing(int row) const { return glm::dvec2(start.x, start.z) + slope * (row - start.y); }

        glm::dvec3 start;
        glm::dvec2 slope;
    };

    // Returns the first pixel centre at or after the coordinate, clamped to [low, high].
    static int next_center(double coordinate, int low, int high) {
        const double kept = std::min<double>(std::max<double>(low, coordinate), high);
        const int whole = static_cast<int>(kept);
        return whole + (whole < kept ? 1 : 0);
    }

    void scan_triangle(std::array<glm::dvec3, 3> corners, std::uint32_t list_index, int top, int bottom,
                       auto& paint) const {
        if (corners[1].y < corners[0].y) std::swap(corners[0], corners[1]);
        if (corners[2].y < corners[1].y) std::swap(corners[1], corners[2]);
        if (corners[1].y < corners[0].y) std::swap(corners[0], corners[1]);
        const int width = screen_.size().x;
        const Edge tall(corners[0], corners[2]);
        int row = next_center(corners[0].y, top, bottom);
        for (int half = 0; half < 2; ++half) {
            const int end_row = next_center(corners[half + 1].y, top, bottom);
            if (row >= end_row) continue;
            for (const Edge side(corners[half], corners[half + 1]); row < end_row; ++row) {
                const glm::dvec2 a = tall.crossing(row);
                const glm::dvec2 b = side.crossing(row);
                const int first = next_center(std::min(a.x, b.x), 0, width);
                const int end = next_center(std::max(a.x, b.x), 0, width);
                if (first >= end) continue;
                // Interpolate between the two crossings' keys, so that even a sliver's depth stays within its vertices'
                // range.
                const double step = (b.y - a.y) / (b.x - a.x);
                paint(PixelRun{list_index, row, first, end, a.y + step * (first - a.x), step});
            }
        }
    }

    // Returns the rows that a triangle of the surface may cover.
    Range rows_of(TriangleId id) const;

    const DrawList* list_;
    Progress& progress_;
    Screen screen_;
    int bands_;
    std::vector<glm::dvec3> points_;      // each vertex in screen space, unless it is clipped
    std::vector<std::uint8_t> outcodes_;  // each vertex's outcode, from Screen::outcode()
    // The indices in the draw list of the triangles that may cover a band, indexed [batch][band].
    std::vector<std::vector<Places>> batches_;
};

}  // namespace cleave
