#include "cleave/mesh/surface.hpp"

namespace cleave {

CutAttributes cut_attributes(const Surface& surface) {
    const Mesh& mesh = surface.mesh();
    const std::size_t own = mesh.positions.size();
    const std::size_t added = surface.vertex_count() - own;
    CutAttributes cut;
    if (added == 0 || (mesh.normals.empty() && mesh.uvs.empty() && mesh.colours.empty())) return cut;
    if (!mesh.normals.empty()) cut.normals.resize(added);
    if (!mesh.uvs.empty()) cut.uvs.resize(added);
    if (!mesh.colours.empty()) cut.colours.resize(added);

    for (TriangleId piece = 0; piece < surface.size(); ++piece) {
        const TriangleId source = surface.source(piece);
        const glm::uvec3 from = mesh.triangles[source];
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = surface.triangles()[piece][corner];
            if (vertex < own) continue;
            const glm::vec3 weights = barycentric(Surface(mesh).corners(source), surface.position(vertex));
            const auto blend = [&](const auto& values, auto& blended) {
                if (!values.empty()) blended[vertex - own] = interpolate(values, from, weights);
            };
            // Normals are left as blended, not rescaled, so that a piece shades exactly as its source does.
            blend(mesh.normals, cut.normals);
            blend(mesh.uvs, cut.uvs);
            blend(mesh.colours, cut.colours);
        }
    }
    return cut;
}

std::vector<TriangleId> distinct_sources(const Surface& surface, std::span<const TriangleId> ids) {
    std::vector<bool> present(surface.mesh().triangles.size());
    for (const TriangleId id : ids) present[surface.source(id)] = true;
    std::vector<TriangleId> sources;
    for (TriangleId id = 0; id < present.size(); ++id) {
        if (present[id]) sources.push_back(id);
    }
    return sources;
}

}  // namespace cleave
