#include "paint/ordering_table.hpp"

#include <algorithm>
#include <numeric>

#include "cleave/support/parallel.hpp"

namespace cleave {
namespace {

constexpr std::size_t kBucketedPerTask = 16384;

// Returns the least and greatest depth of the triangles that are not wholly outside one of the frustum's planes. If
// there are none, the least is the greater.
glm::dvec2 depths_in_view(const Mesh& mesh, const Camera& camera) {
    const glm::dmat3 axes(camera.right(), camera.above(), camera.ahead());
    const double half_at_eye = camera.half_height_at(0);
    const double spread = camera.half_height_at(1) - half_at_eye;
    std::vector<float> depths(mesh.positions.size());
    std::vector<std::uint8_t> outcodes(mesh.positions.size());
    parallel_chunks(depths.size(), kBucketedPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const glm::dvec3 view = (glm::dvec3(mesh.positions[i]) - camera.eye) * axes;
            const double high = half_at_eye + spread * view.z;
            const double wide = high * camera.aspect;
            depths[i] = static_cast<float>(view.z);
            outcodes[i] = static_cast<std::uint8_t>((view.x < -wide ? 1 : 0) | (view.x > wide ? 2 : 0) |
                                                    (view.y < -high ? 4 : 0) | (view.y > high ? 8 : 0) |
                                                    (view.z < camera.near_distance ? 16 : 0) |
                                                    (view.z > camera.far_distance ? 32 : 0));
        }
    });
    float least = kInfinity;
    float greatest = -kInfinity;
    for (const glm::uvec3 v : mesh.triangles) {
        if ((outcodes[v.x] & outcodes[v.y] & outcodes[v.z]) != 0) continue;
        least = std::min({least, depths[v.x], depths[v.y], depths[v.z]});
        greatest = std::max({greatest, depths[v.x], depths[v.y], depths[v.z]});
    }
    return {std::max<double>(least, camera.near_distance), std::min<double>(greatest, camera.far_distance)};
}

}  // namespace

TableScale::TableScale(const Mesh& mesh, const Camera& camera, const TableSettings& table) : table_(table) {
    const glm::dvec2 depths = depths_in_view(mesh, camera);
    if (depths.x >= depths.y) return;
    const double per_length = table.size / (depths.y - depths.x);
    gradient_ = camera.ahead() * per_length;
    offset_ = -glm::dot(gradient_, camera.eye) - depths.x * per_length;
}

double TableScale::key(const Triangle& triangle) const { return polygon_key(triangle); }

double TableScale::polygon_key(std::span<const glm::vec3> corners) const {
    double sum = 0;
    double nearest = kInfinity;
    double farthest = -kInfinity;
    for (const glm::vec3 corner : corners) {
        const double along = depth(corner);
        sum += along;
        nearest = std::min(nearest, along);
        farthest = std::max(farthest, along);
    }
    const double chosen = table_.key == TableKey::average   ? sum / static_cast<double>(corners.size())
                          : table_.key == TableKey::nearest ? nearest
                                                            : farthest;
    return std::clamp(chosen, 0.0, table_.size - 0.5);
}

DrawList table_order_list(const Surface& surface, const Camera& camera, const TableSettings& table) {
    const TableScale scale(surface.mesh(), camera, table);
    // The farthest bucket is painted in turn 0.
    std::vector<std::uint32_t> turns(surface.size());
    parallel_chunks(turns.size(), kBucketedPerTask, [&](std::size_t begin, std::size_t end) {
        for (auto id = static_cast<TriangleId>(begin); id < end; ++id)
            turns[id] = table.size - 1 - static_cast<std::uint32_t>(scale.key(surface.corners(id)));
    });
    std::vector<std::uint32_t> next(table.size);
    for (const std::uint32_t turn : turns) ++next[turn];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    DrawList list{surface, std::vector<TriangleId>(turns.size())};
    for (TriangleId id = 0; id < turns.size(); ++id) list.triangles[next[turns[id]]++] = id;
    return list;
}

}  // namespace cleave
