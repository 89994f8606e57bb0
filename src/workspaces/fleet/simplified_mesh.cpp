#include "workspaces/fleet/simplified_mesh.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace cleave {

Mesh simplified_mesh(const Mesh& mesh, const Box& bounds, int cells) {
    const glm::vec3 size = glm::max(bounds.size(), glm::vec3(static_cast<float>(bounds.diagonal() * 1e-3)));
    std::vector<std::uint32_t> clusters;
    std::vector<glm::dvec4> sums(static_cast<std::size_t>(cells) * cells * cells, glm::dvec4(0));
    for (const glm::vec3 position : mesh.positions) {
        const glm::ivec3 cell =
            glm::min(glm::ivec3((position - bounds.min) / size * static_cast<float>(cells)), cells - 1);
        clusters.push_back((cell.z * cells + cell.y) * cells + cell.x);
        sums[clusters.back()] += glm::dvec4(position, 1);
    }

    Mesh coarse{.materials = mesh.materials};
    for (Material& material : coarse.materials) material.texture = material.alpha_texture = std::nullopt;
    for (const glm::dvec4 sum : sums) coarse.positions.emplace_back(glm::dvec3(sum) / std::max(sum.w, 1.0));
    std::set<std::array<std::uint32_t, 3>> seen;
    for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
        const glm::uvec3 fine = mesh.triangles[id];
        const glm::uvec3 corners(clusters[fine.x], clusters[fine.y], clusters[fine.z]);
        std::array key{corners.x, corners.y, corners.z};
        std::ranges::sort(key);
        if (key[0] == key[1] || key[1] == key[2] || !seen.insert(key).second) continue;
        coarse.triangles.push_back(corners);
        coarse.triangle_materials.push_back(mesh.triangle_materials[id]);
    }
    return coarse;
}

}  // namespace cleave
