#include "render/model_renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cleave/paint/lighting.hpp"

namespace cleave {
namespace {

constexpr float kOpaque = 0.998F;
constexpr float kXRayOpacity = 0.12F;

void set_lights(const Program& program) {
    std::array<glm::vec3, kLights.size()> directions{};
    std::array<glm::vec3, kLights.size()> colours{};
    std::ranges::transform(kLights, directions.begin(), &Light::toward);
    std::ranges::transform(kLights, colours.begin(), &Light::colour);
    program.set("light_directions", directions);
    program.set("light_colours", colours);
    program.set("ambient", kAmbient);
    program.set("back_face_tint", kBackFaceTint);
}

void draw_ranges(const ModelLayer& layer) {
    std::vector<GLint> firsts;
    std::vector<GLsizei> counts;
    for (const Range range : layer.ranges) {
        firsts.push_back(static_cast<GLint>(range.first * 3));
        counts.push_back(static_cast<GLsizei>(range.count * 3));
    }
    if (!layer.instances) {
        return glMultiDrawArrays(GL_TRIANGLES, firsts.data(), counts.data(), static_cast<GLsizei>(counts.size()));
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        glDrawArraysInstanced(GL_TRIANGLES, firsts[i], counts[i], static_cast<GLsizei>(layer.instances->size()));
    }
}

}  // namespace

const Program& ModelRenderer::program_for(const ModelLayer& layer, bool glass) {
    const bool shading = !layer.mesh->normals.empty() || !layer.mesh->uvs.empty();
    std::string defines =
        fmt::format("#define LIST {}\n#define CUT {}\n#define INSTANCED {}\n#define SHADING {}\n#define PAINT {}\n",
                    layer.list != nullptr, layer.pieces != nullptr, layer.instances != nullptr, shading,
                    static_cast<int>(layer.paint));
    if (layer.paint == Paint::material && layer.textures) defines += "#define TEXTURED\n";
    if (layer.paint == Paint::by_place) defines += "#define BY_PLACE\n";
    if (layer.wireframe || (layer.cut_edges && layer.pieces)) defines += "#define EDGES\n";
    if (glass) defines += "#define GLASS\n";
    return programs_.try_emplace(defines, "model", defines).first->second;
}

void ModelRenderer::bind_buffers(const Program& program, const ModelLayer& layer) {
    // Every sampler gets a unit of its own, used or not: samplers of different types may not share one.
    int unit = 0;
    const auto next_unit = [&](const char* sampler) {
        glActiveTexture(GL_TEXTURE0 + unit);
        program.set(sampler, unit++);
    };
    const auto bind_array = [&](const char* sampler, const auto& values, GLenum format) {
        next_unit(sampler);
        if (values) arrays_.get(values, [&](const auto& all) { return TextureBuffer(all, format); }).bind();
    };
    const Mesh& mesh = *layer.mesh;
    const auto upload = [](const Surface& surface) {
        return SurfaceBuffers{upload_vertices(surface), upload_triangles(surface)};
    };
    glActiveTexture(GL_TEXTURE0);
    const SurfaceBuffers& own = surfaces_.get(layer.mesh, [&](const Mesh&) { return upload(Surface(mesh)); });
    const SurfaceBuffers& drawn = layer.pieces ? surfaces_.get(layer.pieces,
                                                               [&](const Pieces& pieces) {
                                                                   return upload({mesh, pieces});
                                                               })
                                               : own;

    next_unit("vertices");
    own.vertices.bind();
    next_unit("cut_vertices");
    drawn.vertices.bind();
    next_unit("triangles");
    drawn.triangles.bind();
    next_unit("materials");
    materials_.get(layer.mesh, upload_materials).bind();
    bind_array("list", layer.list, GL_R32UI);
    bind_array("instances", layer.instances, GL_RGBA32F);
    bind_array("triangle_colours", layer.paint == Paint::by_triangle ? layer.triangle_colours : nullptr, GL_RGBA8);
    const Shared<PlaceColours> places = layer.paint == Paint::by_place ? layer.place_colours : nullptr;
    bind_array("regions", places ? share_part(places, places->regions) : nullptr, GL_RGBA32UI);
    next_unit("textures");
    if (layer.textures) glBindTexture(GL_TEXTURE_2D_ARRAY, textures_.get(layer.textures, upload_textures).id());
    glActiveTexture(GL_TEXTURE0);

    program.set("list_length", static_cast<int>(layer.list ? layer.list->size() : mesh.triangles.size()));
    program.set("mesh_vertex_count", static_cast<unsigned>(mesh.positions.size()));
    if (places) {
        program.set("place_origin", places->box.min);
        program.set("place_scale", 1.0F / glm::max(places->box.size(), std::numeric_limits<float>::min()));
    }
}

void ModelRenderer::draw(const ModelLayer& layer, const PaneView& view, const Palette& palette) {
    const bool glass =
        layer.paint == Paint::material && layer.depth == DepthUse::tested && layer.opacity == 1 &&
        std::ranges::any_of(layer.mesh->materials, [](const Material& m) { return m.opacity < kOpaque; });
    const Program& program = program_for(layer, glass);
    program.use();
    glBindVertexArray(no_attributes_.id());
    view.apply(program, layer.transform);
    bind_buffers(program, layer);
    set_lights(program);
    program.set("plain_colour", unit_colour(layer.colour));
    program.set("viridis", viridis_steps());
    program.set("opacity", layer.opacity);
    program.set("wireframe", layer.wireframe);
    program.set("show_cuts", layer.cut_edges);
    program.set("cut_colour", glm::vec3(unit_colour(palette.ink)));

    const bool overlay = layer.depth == DepthUse::overlay || layer.depth == DepthUse::x_ray;
    set_enabled(GL_CULL_FACE, !layer.back_faces);
    set_enabled(GL_CLIP_DISTANCE0, view.sectioned());
    glEnable(GL_DEPTH_TEST);
    glDepthMask(overlay ? GL_FALSE : GL_TRUE);
    // An overlay may be cut differently from the surface that it lies on.
    set_enabled(GL_POLYGON_OFFSET_FILL, overlay);
    glPolygonOffset(-0.25F, -4);
    // A painted layer still leaves its depths, to hide the cells behind it.
    glDepthFunc(layer.depth == DepthUse::painted ? GL_ALWAYS : GL_LEQUAL);
    program.set("kept_opacities", glm::vec2(kOpaque, 2));
    draw_ranges(layer);

    if (glass) {
        // A triangle that several cells list must blend once, so equal depths fail.
        glDepthFunc(GL_LESS);
        program.set("kept_opacities", glm::vec2(0, kOpaque));
        draw_ranges(layer);
    }
    if (layer.depth == DepthUse::x_ray) {
        glDepthFunc(GL_GREATER);
        program.set("opacity", kXRayOpacity);
        draw_ranges(layer);
    }
    for (const GLenum capability : {GL_CULL_FACE, GL_CLIP_DISTANCE0, GL_POLYGON_OFFSET_FILL}) glDisable(capability);
}

void ModelRenderer::drop_dead() {
    surfaces_.drop_dead();
    materials_.drop_dead();
    arrays_.drop_dead();
    textures_.drop_dead();
}

}  // namespace cleave
