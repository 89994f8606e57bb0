// Checks the invariants of LoadedModel and Mesh, for both the tests and the fuzzers.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "cleave/geometry/triangle.hpp"
#include "cleave/import/load.hpp"
#include "cleave/text/printable.hpp"

namespace cleave::testing {

// Describes the first invariant that the model breaks, or returns "".
inline std::string broken_invariant(const LoadedModel& model) {
    const Mesh& mesh = model.mesh;
    if (mesh.triangles.empty()) return "no triangles";
    if (mesh.triangle_objects.size() != mesh.triangles.size() ||
        mesh.triangle_materials.size() != mesh.triangles.size())
        return "a triangle lacks its object or material";
    if (mesh.file_triangles.size() != (model.skipped > 0 ? mesh.triangles.size() : 0))
        return "the map to the file's triangles has the wrong size";
    std::vector<bool> used(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const glm::uvec3 t = mesh.triangles[i];
        if (std::max({t.x, t.y, t.z}) >= used.size()) return "a vertex index is out of range";
        used[t.x] = used[t.y] = used[t.z] = true;
        const double size = area({mesh.positions[t.x], mesh.positions[t.y], mesh.positions[t.z]});
        if (size == 0 || !std::isfinite(size)) return "a triangle has no finite area";
        if (mesh.triangle_objects[i] >= mesh.objects.size() || mesh.triangle_materials[i] >= mesh.materials.size())
            return "an object or material index is out of range";
    }
    if (std::find(used.begin(), used.end(), false) != used.end()) return "a position is unused";
    if (!std::isfinite(glm::length(mesh.origin))) return "the origin is not finite";

    const auto is_share = [](float value) { return value >= 0 && value <= 1; };
    const auto is_colour = [&](glm::vec3 c) { return is_share(c.x) && is_share(c.y) && is_share(c.z); };
    const auto holds = [&](const auto& values, const auto& good) {
        return (values.empty() || values.size() == used.size()) && std::all_of(values.begin(), values.end(), good);
    };
    if (!holds(mesh.normals, [](glm::vec3 n) { return n == glm::vec3(0) || std::abs(glm::length(n) - 1) < 1e-5F; }))
        return "bad normals";
    if (!holds(mesh.uvs, [](glm::vec2 uv) { return std::isfinite(uv.x) && std::isfinite(uv.y); })) return "bad uvs";
    if (!holds(mesh.colours, is_colour)) return "bad colours";

    std::vector<std::string> texts = mesh.objects;
    texts.insert(texts.end(), model.warnings.begin(), model.warnings.end());
    for (const Material& material : mesh.materials) {
        if (!is_colour(material.colour) || !is_share(material.opacity)) return "a bad material";
        for (const std::optional<std::uint32_t>& texture : {material.texture, material.alpha_texture}) {
            if (texture && (*texture >= mesh.textures.size() || mesh.uvs.empty())) return "a bad texture";
        }
        if (material.alpha_mode != AlphaMode::opaque && !material.texture && !material.alpha_texture)
            return "an alpha mode without a texture";
        texts.push_back(material.name);
    }
    for (const Texture& texture : mesh.textures) {
        if (texture.name.find_first_of("/\\") != std::string::npos) return "a texture's name has a folder";
        texts.push_back(texture.name);
    }
    for (const std::string& text : texts) {
        if (text.empty() || printable(text) != text) return "a name or warning is empty or not printable";
    }
    return "";
}

}  // namespace cleave::testing
