#include "trees/baked_sets.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "cleave/geometry/frustum.hpp"
#include "cleave/mesh/mesh_spans.hpp"
#include "cleave/support/checksum.hpp"
#include "paint/seen.hpp"

namespace cleave {
namespace {

std::vector<std::uint32_t> every_cluster(const VisibleSets& sets) {
    std::vector<std::uint32_t> all(sets.clusters.size());
    std::iota(all.begin(), all.end(), 0U);
    return all;
}

std::vector<TriangleId> sorted_triangles(const VisibleSets& sets, std::span<const Range> ranges) {
    std::vector<std::uint8_t> listed(sets.triangles.size());
    for (const Range range : ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) listed[sets.triangles[entry]] = 1;
    }
    std::vector<TriangleId> ids;
    for (TriangleId id = 0; id < listed.size(); ++id) {
        if (listed[id] != 0) ids.push_back(id);
    }
    return ids;
}

}  // namespace

std::uint64_t fingerprint_of(const Mesh& mesh) {
    Checksum sum;
    for (int axis = 0; axis < 3; ++axis) sum.add(mesh.origin[axis]);
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        for (const glm::vec3& corner : MeshSpans(mesh).corners(id)) sum.add(corner);
        sum.add(hides_what_is_behind(mesh, id) ? 1U : 0U);
    }
    return sum.value();
}

KeptBySets kept_by(const VisibleSets& sets, const Camera& camera, bool frustum_culling) {
    KeptBySets kept;
    if (camera.orthographic) {
        kept.clusters = every_cluster(sets);
    } else {
        kept.cell = find_cell(sets, camera.eye);
        visible_clusters(sets, camera.eye, kept.clusters);
    }
    if (frustum_culling) {
        kept.culled = cull(sets, kept.clusters, camera.frustum());
    } else {
        for (const std::uint32_t cluster : kept.clusters) keep_range(kept.culled, sets.clusters[cluster].triangles);
        kept.culled.nodes_visible = static_cast<std::uint32_t>(kept.clusters.size());
    }
    return kept;
}

std::vector<TriangleId> kept_triangles(const VisibleSets& sets, const KeptBySets& kept) {
    return sorted_triangles(sets, kept.culled.ranges);
}

std::vector<TriangleId> omitted_triangles(const VisibleSets& sets, const KeptBySets& kept, const Frustum& frustum) {
    std::vector<std::uint32_t> others;
    std::ranges::set_difference(every_cluster(sets), kept.clusters, std::back_inserter(others));
    return sorted_triangles(sets, cull(sets, others, frustum).ranges);
}

std::size_t draw_calls_of(const Mesh& mesh, const VisibleSets& sets, std::span<const Range> ranges) {
    if (mesh.triangle_materials.empty()) return ranges.empty() ? 0 : 1;
    std::size_t calls = 0;
    std::uint32_t last = ~0U;
    for (const Range range : ranges) {
        for (std::uint32_t entry = range.first; entry < range.end(); ++entry) {
            const std::uint32_t material = mesh.triangle_materials[sets.triangles[entry]];
            if (std::exchange(last, material) != material) ++calls;
        }
    }
    return calls;
}

}  // namespace cleave
