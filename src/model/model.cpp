#include "model/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/mesh/bulk.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

void measure_model(Model& model) {
    model.bounds = bounds(model.mesh);
    model.bulk = bulk_bounds(model.mesh);
    model.extremes = extremes_of(model.mesh.positions);
    model.object_triangles.assign(model.mesh.objects.size(), 0);
    for (const std::uint32_t object : model.mesh.triangle_objects) ++model.object_triangles[object];
}

Mesh mesh_of_objects(const Mesh& whole, const std::vector<bool>& kept) {
    constexpr std::uint32_t kUnused = ~0U;
    Mesh mesh{.origin = whole.origin,
              .objects = whole.objects,
              .materials = whole.materials,
              .textures = whole.textures,
              .up = whole.up};
    std::vector<std::uint32_t> renumbered(whole.positions.size(), kUnused);
    const auto keep_vertex = [&](std::uint32_t vertex) {
        if (renumbered[vertex] != kUnused) return renumbered[vertex];
        mesh.positions.push_back(whole.positions[vertex]);
        if (!whole.normals.empty()) mesh.normals.push_back(whole.normals[vertex]);
        if (!whole.uvs.empty()) mesh.uvs.push_back(whole.uvs[vertex]);
        if (!whole.colours.empty()) mesh.colours.push_back(whole.colours[vertex]);
        return renumbered[vertex] = static_cast<std::uint32_t>(mesh.positions.size() - 1);
    };
    for (std::size_t id = 0; id < whole.triangles.size(); ++id) {
        if (!kept[whole.triangle_objects[id]]) continue;
        const glm::uvec3 corners = whole.triangles[id];
        mesh.triangles.push_back({keep_vertex(corners.x), keep_vertex(corners.y), keep_vertex(corners.z)});
        mesh.triangle_objects.push_back(whole.triangle_objects[id]);
        mesh.triangle_materials.push_back(whole.triangle_materials[id]);
        mesh.file_triangles.push_back(file_triangle(whole, static_cast<TriangleId>(id)));
    }
    return mesh;
}

}  // namespace

std::size_t Model::object_count() const {
    return std::ranges::count_if(object_triangles, [](std::size_t triangles) { return triangles > 0; });
}

std::vector<glm::vec3> extremes_of(const std::vector<glm::vec3>& positions) {
    // A sample of the vertices is enough for framing. Scanning them all would take as long as loading a huge model.
    const std::size_t stride = positions.size() / 65536 + 1;
    std::vector<glm::vec3> extremes;
    for (int number = 0; number < 27; ++number) {
        const glm::vec3 direction = glm::ivec3(number % 3, number / 3 % 3, number / 9) - 1;
        if (direction == glm::vec3(0)) continue;
        glm::vec3 best = positions[0];
        float farthest = -kInfinity;
        for (std::size_t i = 0; i < positions.size(); i += stride) {
            if (const float along = glm::dot(positions[i], direction); along > farthest) {
                farthest = along;
                best = positions[i];
            }
        }
        extremes.push_back(best);
    }
    return extremes;
}

Model make_model(std::string source, std::string name, LoadedModel loaded, double load_ms) {
    Model model{.source = std::move(source),
                .name = std::move(name),
                .mesh = std::move(loaded.mesh),
                .skipped = loaded.skipped,
                .warnings = std::move(loaded.warnings),
                .load_ms = load_ms,
                .files = std::move(loaded.files)};
    measure_model(model);
    return model;
}

Model without_objects(const Shared<Model>& whole, const std::vector<std::uint32_t>& left_out, Progress& /*progress*/) {
    std::vector<bool> kept(whole->mesh.objects.size(), true);
    for (const std::uint32_t object : left_out) {
        if (object >= kept.size()) {
            throw Error(fmt::format("{}: --leave-out names object {}, but the last is {}", printable(whole->source),
                                    object, kept.size() - 1));
        }
        kept[object] = false;
    }
    LoadedModel part{mesh_of_objects(whole->mesh, kept), whole->skipped, whole->warnings, whole->files};
    if (part.mesh.triangles.empty()) throw Error(printable(whole->source) + ": --leave-out leaves no triangles");
    Model model = make_model(whole->source, whole->name, std::move(part), whole->load_ms);
    model.levels = whole->levels;
    return model;
}

Textures decode_textures(const Shared<Model>& model, Progress& progress) {
    Textures textures;
    for (const Texture& texture : model->mesh.textures) {
        progress.report(textures.images.size(), model->mesh.textures.size());
        std::optional<Image> image = decode_image(texture.encoded, kLargestShownSide);
        if (!image) {
            textures.warnings.push_back(
                fmt::format("{}: the texture {} is damaged, too large, or not PNG, JPEG, BMP or TGA",
                            printable(model->source), texture.name));
        }
        textures.images.push_back(image ? std::move(*image) : Image::filled({1, 1}, Colour(255)));
    }
    // They are layers of one array texture, and few drivers allow more than this.
    constexpr std::size_t kUsualMostLayers = 2048;
    if (textures.images.size() > kUsualMostLayers) {
        textures.warnings.push_back(fmt::format("{}: it has {} textures, and most drivers draw only the first {}",
                                                printable(model->source), textures.images.size(), kUsualMostLayers));
    }
    return textures;
}

}  // namespace cleave
