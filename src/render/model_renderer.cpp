#include "render/model_renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frame/fading.hpp"
#include "frame/lighting.hpp"
#include "render/textures.hpp"

namespace cleave {
namespace {

// An instance's matrix takes this attribute and the next three.
constexpr GLuint kInstanceAttribute = 5;

// A software renderer would load a uniform again for every few pixels, so what never changes is compiled in.
std::string shader_constants() {
    const auto vector = [](glm::vec3 v) { return fmt::format("vec3({}, {}, {})", v.x, v.y, v.z); };
    const auto matrix = [&](glm::vec3 Light::*column) {
        return fmt::format("mat3({}, {}, {})", vector(kLights[0].*column), vector(kLights[1].*column),
                           vector(kLights[2].*column));
    };
    return fmt::format(
        "const mat3 kLightDirections = {};\nconst mat3 kLightColours = {};\nconst vec3 kAmbient = {};\n"
        "const vec3 kBackFaceTint = {};\nconst float kCutContrast = {};\n"
        "const uint kRegionsPerRow = {}u;\nconst float kFaceOffset = {};\n",
        matrix(&Light::toward), matrix(&Light::colour), vector(kAmbient), vector(kBackFaceTint), kCutContrast,
        kRegionsPerRow, CellColours::kFaceOffset);
}

// Returns where the glass within the layer's ranges is listed again.
std::vector<Range> glass_ranges(const ModelLayer& layer, const ListedTriangles& triangles) {
    const auto listed_at = [&](std::uint32_t entry) {
        const auto found = std::ranges::lower_bound(triangles.glass, entry);
        return triangles.count + static_cast<std::uint32_t>(found - triangles.glass.begin());
    };
    std::vector<Range> ranges;
    ranges.reserve(layer.ranges.size());
    for (const Range range : layer.ranges)
        ranges.push_back({listed_at(range.first), listed_at(range.end()) - listed_at(range.first)});
    return ranges;
}

}  // namespace

ModelRenderer::ModelRenderer() : programs_("model", shader_constants()) {
    glBindVertexArray(array_.id());
    for (GLuint column = 0; column < 4; ++column) glVertexAttribDivisor(kInstanceAttribute + column, 1);
}

const ListedTriangles& ModelRenderer::bind_triangles(const ModelLayer& layer) {
    glBindVertexArray(array_.id());
    const Shared<void> colours = layer.paint == Paint::by_triangle ? layer.triangle_colours : nullptr;
    const UploadCache<ListedTriangles>::Sources sources{layer.mesh, layer.pieces, colours, layer.list};
    const ListedTriangles* triangles = nullptr;
    if (layer.shows_edges() || layer.paint == Paint::by_order) {
        triangles = &separate_.get(sources, [&] { return upload_separate_triangles(layer); });
        use_vertices(*triangles->own_vertices);
    } else {
        const SharedVertices& shared =
            vertices_.get({layer.mesh, layer.pieces, colours}, [&] { return upload_shared_vertices(layer); });
        triangles = &indexed_.get(sources, [&] { return upload_indices(layer, shared); });
        use_vertices(shared.buffer);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles->indices.id());
    for (GLuint column = 0; column < 4; ++column) glDisableVertexAttribArray(kInstanceAttribute + column);
    return *triangles;
}

void ModelRenderer::begin_pass(Pass pass, const ModelLayer& layer, const PaneView& view, const Palette& palette) {
    const Mesh& mesh = *layer.mesh;
    const bool by_material = layer.paint == Paint::material;
    const bool plain = layer.paint == Paint::plain || layer.paint == Paint::by_cell;
    const MaterialFeatures features = by_material && layer.textures ? material_features(mesh) : MaterialFeatures{};
    // Only a layer that is known to be opaque is drawn without blending, which is faster.
    const bool opaque = layer.opacity == 1 && (by_material ? layer.depth == DepthUse::tested : layer.colour.a == 255);
    const bool blended = !opaque || pass == Pass::glass || pass == Pass::hidden;
    // WebGL 2 has no clip distances. Turning alpha into coverage gives a cut the smooth edge that they would.
    const bool to_coverage = !blended && view.multisampled() && (features.cut_outs || view.sectioned());

    const Program& program = programs_.use(
        {{by_material && !mesh.colours.empty() ? "COLOUR_INTERPOLATION smooth" : "COLOUR_INTERPOLATION flat", true},
         {"PLAIN", plain},
         {"BY_CELL", layer.paint == Paint::by_cell},
         {"BY_ORDER", layer.paint == Paint::by_order},
         {"INSTANCED", layer.instances != nullptr},
         {"NORMALS", !mesh.normals.empty()},
         {"TEXTURED", features.textured},
         {"WRAPS", features.wraps},
         {"CUT_OUTS", features.cut_outs},
         {"EDGES", layer.shows_edges()},
         {"LIFTED", view.draft() && !layer.writes_depth()},
         {"SECTIONED", view.sectioned()},
         {"BLENDED", blended},
         {"ALPHA_TO_COVERAGE", to_coverage},
         {"SOLID_ONLY", pass == Pass::solid},
         {"GLASS_ONLY", pass == Pass::glass}});
    view.apply(program, layer.transform);
    program.set("opacity", pass == Pass::hidden ? kXRayOpacity : layer.opacity);
    program.set("plain_colour", unit_colour(layer.colour));
    program.set("viridis", viridis_steps());
    program.set("list_length", static_cast<int>(layer.list_size()));
    program.set("wireframe", layer.wireframe);
    program.set("show_cuts", layer.cut_edges);
    program.set("ink", glm::vec3(unit_colour(palette.ink)));
    // No program reads both of these textures, so they share the first texture unit.
    if (features.textured) {
        const auto upload = [&] { return upload_textures(mesh, *layer.textures); };
        glBindTexture(GL_TEXTURE_2D_ARRAY, textures_.get({layer.textures}, upload).id());
    } else if (layer.paint == Paint::by_cell) {
        const CellColours& places = *layer.cell_colours;
        glBindTexture(GL_TEXTURE_2D, regions_.get({layer.cell_colours}, [&] { return upload_regions(places); }).id());
        program.set("root_origin", places.box.min);
        program.set("root_scale", 1.0F / glm::max(places.box.size(), std::numeric_limits<float>::min()));
    }

    set_enabled(GL_BLEND, blended);
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, to_coverage);
    // A triangle that several cells reference must be blended only once, so for glass equal depths fail the test. A
    // layer drawn back to front skips the test but still writes depth, to hide the cell outlines behind it.
    glDepthFunc(pass == Pass::glass                ? GL_LESS
                : pass == Pass::hidden             ? GL_GREATER
                : layer.depth == DepthUse::painted ? GL_ALWAYS
                                                   : GL_LEQUAL);
}

void ModelRenderer::draw_ranges(const ModelLayer& layer, const std::vector<Range>& ranges, Slice& slice) {
    const auto start_of = [](std::uint32_t entry) { return buffer_offset(entry * sizeof(glm::uvec3)); };
    for (const Range range : ranges) {
        if (!layer.instances) {
            const Range part = slice.next(range.count).of(range.count);
            if (part.count == 0) continue;
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(part.count * 3), GL_UNSIGNED_INT,
                           start_of(range.first + part.first));
            continue;
        }
        const std::vector<glm::mat4>& matrices = *layer.instances;
        const Range part = slice.next(range.count * matrices.size()).of(matrices.size());
        if (part.count == 0) continue;
        const auto upload = [&] { return upload_buffer(GL_ARRAY_BUFFER, matrices); };
        glBindBuffer(GL_ARRAY_BUFFER, instances_.get({layer.instances}, upload).id());
        for (GLuint column = 0; column < 4; ++column) {
            set_vertex_attribute(kInstanceAttribute + column, 4, GL_FLOAT, sizeof(glm::mat4),
                                 part.first * sizeof(glm::mat4) + column * sizeof(glm::vec4));
        }
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(range.count * 3), GL_UNSIGNED_INT,
                                start_of(range.first), static_cast<GLsizei>(part.count));
    }
}

void ModelRenderer::draw(const ModelLayer& layer, const PaneView& view, const Palette& palette, Slice& slice) {
    const ListedTriangles& triangles = bind_triangles(layer);
    set_enabled(GL_CULL_FACE, !layer.back_faces);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(layer.writes_depth() ? GL_TRUE : GL_FALSE);
    // An overlay may be triangulated differently from the surface under it, so it needs a depth bias.
    set_enabled(GL_POLYGON_OFFSET_FILL, !layer.writes_depth());
    bias_depth_toward_camera();

    const auto draw_pass = [&](Pass pass, const std::vector<Range>& ranges) {
        begin_pass(pass, layer, view, palette);
        draw_ranges(layer, ranges, slice);
    };
    const bool glass = layer.paint == Paint::material && layer.depth == DepthUse::tested && layer.opacity == 1 &&
                       !triangles.glass.empty();
    draw_pass(glass ? Pass::solid : Pass::whole, layer.ranges);
    if (glass) draw_pass(Pass::glass, glass_ranges(layer, triangles));
    if (layer.depth == DepthUse::x_ray) draw_pass(Pass::hidden, layer.ranges);
    for (const GLenum capability : {GL_CULL_FACE, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE})
        glDisable(capability);
}

void ModelRenderer::release_unused() {
    vertices_.release_unused();
    for (UploadCache<ListedTriangles>* cache : {&indexed_, &separate_}) cache->release_unused();
    for (UploadCache<GlObject>* cache : {&instances_, &textures_, &regions_}) cache->release_unused();
}

}  // namespace cleave
