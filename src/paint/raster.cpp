#include "paint/raster.hpp"

#include <atomic>

#include "cleave/support/parallel.hpp"

namespace cleave {

Raster::Raster(const DrawList& list, const Camera& camera, const JudgeSettings& judging, Progress& progress)
    : list_(&list),
      progress_(progress),
      screen_(camera, judging),
      bands_((screen_.size().y + kBandRows - 1) / kBandRows),
      points_(list.surface.vertex_count()),
      outcodes_(points_.size()) {
    constexpr std::size_t kBatch = 16384;
    parallel_chunks(points_.size(), kBatch, [&](std::size_t begin, std::size_t end) {
        progress_.throw_if_cancelled();
        for (std::size_t i = begin; i < end; ++i) {
            const glm::dvec3 point(list.surface.position(static_cast<std::uint32_t>(i)));
            const glm::dvec3 view = screen_.to_view(point);
            outcodes_[i] = screen_.outcode(point, view);
            if (outcodes_[i] == 0) points_[i] = screen_.view_to_screen(view);
        }
    });

    const Viewpoint viewpoint = camera.viewpoint();
    batches_.resize((list.triangles.size() + kBatch - 1) / kBatch, std::vector<Places>(bands_));
    parallel_chunks(list.triangles.size(), kBatch, [&](std::size_t begin, std::size_t end) {
        progress_.throw_if_cancelled();
        std::vector<Places>& batch = batches_[begin / kBatch];
        for (std::size_t list_index = begin; list_index < end; ++list_index) {
            const TriangleId id = list.triangles[list_index];
            const Range rows = rows_of(id);
            if (rows.count == 0 || (!judging.back_faces && faces_away(list.surface, id, viewpoint))) continue;
            for (std::uint32_t band = rows.first / kBandRows; band * kBandRows < rows.end(); ++band)
                batch[band].push_back(static_cast<std::uint32_t>(list_index));
        }
    });
}

Range Raster::rows_of(TriangleId id) const {
    const glm::uvec3 v = list_->surface.triangles()[id];
    if ((outcodes_[v.x] & outcodes_[v.y] & outcodes_[v.z]) != 0) return {};

    glm::dvec2 low(kInfinity);
    glm::dvec2 high(-kInfinity);
    const auto include = [&](const glm::dvec3& point) {
        low = glm::min(low, glm::dvec2(point));
        high = glm::max(high, glm::dvec2(point));
    };
    if ((outcodes_[v.x] | outcodes_[v.y] | outcodes_[v.z]) == 0) {
        include(points_[v.x]);
        include(points_[v.y]);
        include(points_[v.z]);
    } else {
        std::ranges::for_each(screen_.outline(list_->surface.corners(id)), include);
    }
    const glm::ivec2 size = screen_.size();
    const int first = next_center(low.y, 0, size.y);
    const int end = next_center(high.y, 0, size.y);
    if (first >= end || next_center(low.x, 0, size.x) >= next_center(high.x, 0, size.x)) return {};
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end - first)};
}

void Raster::each_band(const std::function<void(int, int)>& work) const {
    std::atomic<std::size_t> done{0};
    parallel_for(bands_, [&](std::size_t band) {
        const int top = static_cast<int>(band) * kBandRows;
        work(top, std::min(top + kBandRows, screen_.size().y));
        progress_.report(++done, bands_);
    });
}

}  // namespace cleave
