#include "scene/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/import/load.hpp"
#include "cleave/import/text.hpp"
#include "cleave/support/error.hpp"
#include "cleave/support/stopwatch.hpp"
#include "scene/examples.hpp"

namespace cleave {
namespace {

std::vector<glm::vec3> extremes_of(const std::vector<glm::vec3>& positions) {
    // Framing needs no more, and the rest would cost a huge model as much as its loading.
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

void measure_model(Model& model) {
    model.bounds = bounds(model.mesh);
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
    }
    return mesh;
}

}  // namespace

std::size_t Model::object_count() const {
    return std::ranges::count_if(object_triangles, [](std::size_t triangles) { return triangles > 0; });
}

Model open_model(const std::string& source, Progress& progress) {
    const Stopwatch watch;
    const Example* example = find_example(source);
    LoadedModel loaded = is_example(source) ? load_example(source) : load_model(source, &progress);
    Model model{.source = source,
                .name = example != nullptr ? std::string(example->title)
                                           : printable(std::filesystem::path(source).filename().string()),
                .mesh = std::move(loaded.mesh),
                .skipped = loaded.skipped,
                .warnings = std::move(loaded.warnings),
                .load_ms = watch.milliseconds()};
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
    Model model{.source = whole->source,
                .name = whole->name,
                .mesh = mesh_of_objects(whole->mesh, kept),
                .skipped = whole->skipped,
                .warnings = whole->warnings,
                .load_ms = whole->load_ms};
    if (model.mesh.triangles.empty()) throw Error(printable(whole->source) + ": --leave-out leaves no triangles");
    measure_model(model);
    return model;
}

Textures decode_textures(const Shared<Model>& model, Progress& progress) {
    Textures textures;
    for (const Texture& texture : model->mesh.textures) {
        progress.report(static_cast<float>(textures.images.size()) / static_cast<float>(model->mesh.textures.size()));
        std::optional<Image> image = decode_image(texture.encoded);
        if (!image) {
            textures.warnings.push_back(
                fmt::format("{}: the texture {} is damaged, too large, or not PNG, JPEG, BMP or TGA",
                            printable(model->source), texture.name));
        }
        textures.images.push_back(image ? std::move(*image) : Image::filled({1, 1}, Colour(255)));
    }
    return textures;
}

}  // namespace cleave
