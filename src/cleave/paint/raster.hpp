// The rasteriser: a draw list as runs of pixels, in bands of rows that can be scanned on separate threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "cleave/paint/screen.hpp"

namespace cleave {

// The pixels of one row whose centres lie in one triangle.
struct PixelRun {
    std::uint32_t place;  // of the triangle in the list
    int row;
    int first;
    int end;
    double first_key;  // see Screen
    double key_step;

    double key(int column) const { return first_key + key_step * (column - first); }
};

// The part of some work's progress that one of its steps fills. With no length, it only lets the step be cancelled.
struct ProgressPart {
    Progress* whole = nullptr;
    double start = 0;
    double length = 1;

    void stop_if_cancelled() const {
        if (whole != nullptr && whole->cancelled()) throw Cancelled();
    }
    void report(std::size_t done, std::size_t count) const {
        stop_if_cancelled();
        if (whole == nullptr || length == 0) return;
        whole->report(static_cast<float>(start + length * static_cast<double>(done) / static_cast<double>(count)));
    }
};

// Depths that differ by no more than this count as equal, so coplanar faces and pixels along cuts are no faults.
double depth_tolerance(const Mesh& mesh);

// Watertight: a centre on a shared edge or corner belongs to exactly one triangle, that to its right or below it.
class Raster {
public:
    // A band's depths stay in the second-level cache.
    static constexpr int kBandRows = 32;

    // The list must outlive this.
    Raster(const DrawList& list, const Camera& camera, const Judging& judging, const ProgressPart& progress = {});

    const Screen& screen() const { return screen_; }

    // Calls work(first row, end row) for each band, in parallel.
    void each_band(const std::function<void(int, int)>& work) const;

    // Calls paint(const PixelRun&) for the band that starts at `top`, in the list's order.
    void scan(int top, auto&& paint) const {
        const int bottom = std::min(top + kBandRows, screen_.size().y);
        for (const std::vector<Places>& batch : batches_) {
            progress_.stop_if_cancelled();
            for (const std::uint32_t place : batch[top / kBandRows]) {
                const TriangleId id = list_->triangles[place];
                const glm::uvec3 v = list_->surface.triangles()[id];
                if ((cut_[v.x] | cut_[v.y] | cut_[v.z]) == 0) {
                    scan_triangle({points_[v.x], points_[v.y], points_[v.z]}, place, top, bottom, paint);
                    continue;
                }
                const Polygon rest = screen_.outline(list_->surface.corners(id));
                for (std::size_t i = 2; i < rest.size(); ++i)
                    scan_triangle({rest[0], rest[i - 1], rest[i]}, place, top, bottom, paint);
            }
        }
    }

private:
    using Places = std::vector<std::uint32_t>;

    // Always followed downward, so that the triangles on its two sides find the very same crossings.
    struct Edge {
        Edge(const glm::dvec3& upper, const glm::dvec3& lower)
            : start(upper), slope(glm::dvec2(lower.x - upper.x, lower.z - upper.z) / (lower.y - upper.y)) {}

        // The x and the depth key.
        glm::dvec2 crossing(int row) const { return glm::dvec2(start.x, start.z) + slope * (row - start.y); }

        glm::dvec3 start;
        glm::dvec2 slope;
    };

    // The first centre at or after a coordinate, kept from `low` to `high`.
    static int next_center(double coordinate, int low, int high) {
        const double kept = std::min<double>(std::max<double>(low, coordinate), high);
        const int whole = static_cast<int>(kept);
        return whole + (whole < kept ? 1 : 0);
    }

    void scan_triangle(std::array<glm::dvec3, 3> corners, std::uint32_t place, int top, int bottom, auto& paint) const {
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
                // Between the crossings' own keys, so that even a sliver's depth stays within its corners'.
                const double step = (b.y - a.y) / (b.x - a.x);
                paint(PixelRun{place, row, first, end, a.y + step * (first - a.x), step});
            }
        }
    }

    // The rows that a triangle of the surface may paint.
    Range rows_of(TriangleId id) const;

    const DrawList* list_;
    ProgressPart progress_;
    Screen screen_;
    int bands_;
    std::vector<glm::dvec3> points_;  // each vertex on the screen, unless it is cut away
    std::vector<std::uint8_t> cut_;   // Screen::cut_by for each vertex
    // For each batch of the list and each band, the triangles that may paint in it.
    std::vector<std::vector<Places>> batches_;
};

}  // namespace cleave
