#include "cleave/import/assimp/scene_materials.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <map>

#include "cleave/file/binary.hpp"
#include "cleave/import/assimp/scene_values.hpp"

namespace cleave {
namespace {

// If mHeight is 0, pcData holds an image file. Otherwise it holds top-down BGRA texels, which are wrapped in a TGA
// header.
std::string encoded_texture(const aiTexture& texture) {
    const char* const bytes = reinterpret_cast<const char*>(texture.pcData);
    if (texture.mHeight == 0) return {bytes, texture.mWidth};
    std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0", 12);
    for (const unsigned side : {texture.mWidth, texture.mHeight})
        tga += little_endian_bytes(static_cast<std::uint16_t>(std::min(side, 0xFFFFU)));
    return tga.append("\x20\x28").append(bytes, sizeof(aiTexel) * texture.mWidth * texture.mHeight);
}

TextureWrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Mirror) return TextureWrap::mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? TextureWrap::clamp : TextureWrap::repeat;
}

// KHR_texture_transform scales, turns and then moves about the top left of the texture. Assimp has flipped v, and has
// added to the offset what a turn about the centre would need. That addition is taken off again.
glm::mat3x2 gltf_uv_transform(const aiUVTransform& from) {
    const float cos = std::cos(from.mRotation);
    const float sin = -std::sin(from.mRotation);
    const glm::vec2 scale(from.mScaling.x, from.mScaling.y);
    const glm::vec2 added = 0.5F * scale * glm::vec2(sin - cos + 1, sin + cos - 1);
    const glm::vec2 v_axis = scale.y * glm::vec2(-sin, cos);
    const glm::vec2 top_left = glm::vec2(from.mTranslation.x, from.mTranslation.y + scale.y) - added;
    return {scale.x * glm::vec2(cos, sin), v_axis, top_left - v_axis};
}

glm::mat3x2 uv_transform_of(const aiUVTransform& from, std::string_view extension) {
    if (extension == ".gltf") return gltf_uv_transform(from);
    const glm::vec2 scale(from.mScaling.x, from.mScaling.y);
    glm::vec2 offset(from.mTranslation.x, from.mTranslation.y);
    // Only 3DS scales about the texture's centre.
    if (extension == ".3ds") offset = scale * (offset - 0.5F) + 0.5F;
    // Assimp's angles are anticlockwise about the centre. They are meant to be in radians, but some importers pass on
    // degrees.
    const bool in_degrees = extension == ".fbx" || extension == ".dae" || extension == ".zae";
    const float angle = in_degrees ? glm::radians(from.mRotation) : from.mRotation;
    const glm::vec2 u_axis(std::cos(angle), std::sin(angle));
    const glm::vec2 v_axis(-u_axis.y, u_axis.x);
    return {scale * u_axis, scale * v_axis, scale * (0.5F - 0.5F * (u_axis + v_axis)) + offset};
}

// Assimp gives a plain grey material to a mesh that has none. A file that it exported may use the name for a real one.
bool is_placeholder(const aiMaterial& material, std::string_view name) {
    aiColor3D colour(0);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    return (name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT") && colour.r == colour.g && colour.g == colour.b &&
           material.GetTextureCount(aiTextureType_DIFFUSE) == 0;
}

class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, std::string_view extension, RawModel& raw)
        : scene_(scene), extension_(extension), raw_(raw), inverted_(has_inverted_transparency()) {}

    RawMaterial convert(const aiMaterial& from, unsigned& uv_set) {
        RawMaterial material;
        if (aiString name; from.Get(AI_MATKEY_NAME, name) == AI_SUCCESS) material.name = name.C_Str();
        if (is_placeholder(from, material.name)) return {};
        const auto use_texture = [&](aiTextureType type) {
            material.texture = texture_of(from, type);
            if (!material.texture.empty()) read_mapping(from, type, material, uv_set);
            return !material.texture.empty();
        };

        aiColor4D colour(1);
        if (from.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) material.colour = srgb_of(colour, extension_);
        if (!use_texture(aiTextureType_DIFFUSE) && !use_texture(aiTextureType_BASE_COLOR) &&
            material.colour == glm::vec3(0)) {
            // A surface with baked lighting is black, and emits its picture.
            if (aiColor4D glow; from.Get(AI_MATKEY_COLOR_EMISSIVE, glow) == AI_SUCCESS)
                material.colour = srgb_of(glow, extension_);
            use_texture(aiTextureType_EMISSIVE);
        }
        material.texture_replaces_colour = extension_ != ".gltf";

        if (aiString mode; from.Get("$mat.gltf.alphaMode", 0, 0, mode) == AI_SUCCESS) {
            read_gltf_alpha(from, mode.C_Str(), colour.a, material);
        } else {
            read_transparency(from, material, uv_set);
        }
        return material;
    }

private:
    // Many COLLADA exporters write 0 for opaque, against the specification. Their files have materials that would be
    // invisible, and none that states that it is opaque.
    bool has_inverted_transparency() const {
        const auto any_has = [&](float wanted) {
            return std::ranges::any_of(std::span(scene_.mMaterials, scene_.mNumMaterials), [&](const aiMaterial* from) {
                float opacity = 0;
                return from->Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity == wanted;
            });
        };
        return (extension_ == ".dae" || extension_ == ".zae") && any_has(0) && !any_has(1);
    }

    static void read_gltf_alpha(const aiMaterial& from, std::string_view mode, float alpha, RawMaterial& material) {
        if (mode == "BLEND") {
            material.alpha_mode = AlphaMode::blend;
            material.opacity = alpha;
        } else if (mode == "MASK") {
            // The cut-off applies to the product of the colour's alpha and the texture's.
            from.Get("$mat.gltf.alphaCutoff", 0, 0, material.alpha_cutoff);
            material.alpha_mode = AlphaMode::mask;
            if (alpha < material.alpha_cutoff) material.opacity = 0;
            if (alpha > 0) material.alpha_cutoff /= alpha;
        }
    }

    void read_transparency(const aiMaterial& from, RawMaterial& material, unsigned& uv_set) {
        if (from.Get(AI_MATKEY_OPACITY, material.opacity) == AI_SUCCESS && inverted_)
            material.opacity = 1 - material.opacity;
        // In these formats 0 comes from the same confusion, and never from a wish for an invisible surface.
        if (material.opacity == 0) material.opacity = 1;
        const std::string map = texture_of(from, aiTextureType_OPACITY);
        if (map.empty()) return;
        material.alpha_mode = AlphaMode::blend;
        if (map != material.texture) material.alpha_texture = map;
        if (material.texture.empty()) read_mapping(from, aiTextureType_OPACITY, material, uv_set);
    }

    void read_mapping(const aiMaterial& from, aiTextureType type, RawMaterial& material, unsigned& uv_set) const {
        if (int set = 0; from.Get(AI_MATKEY_UVWSRC(type, 0), set) == AI_SUCCESS) uv_set = set;
        if (int mode = 0; from.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), mode) == AI_SUCCESS)
            material.wrap_u = wrap_of(mode);
        if (int mode = 0; from.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), mode) == AI_SUCCESS)
            material.wrap_v = wrap_of(mode);
        if (aiUVTransform transform; from.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS)
            material.uv_transform = uv_transform_of(transform, extension_);
    }

    // Returns the name of an embedded texture, a path, or "" if the material has no such texture.
    std::string texture_of(const aiMaterial& from, aiTextureType type) {
        aiString path;
        if (from.GetTexture(type, 0, &path) != AI_SUCCESS || path.length == 0) return "";
        const aiTexture* texture = scene_.GetEmbeddedTexture(path.C_Str());
        if (texture == nullptr) return path.C_Str();
        const auto [entry, added] = embedded_names_.try_emplace(texture);
        if (!added) return entry->second;
        // The numbered folder distinguishes embedded textures that have the same name.
        entry->second = fmt::format("embedded {}/{}", raw_.embedded.size(),
                                    texture->mFilename.length > 0 ? texture->mFilename.C_Str() : "texture");
        raw_.embedded.push_back({entry->second, encoded_texture(*texture)});
        return entry->second;
    }

    const aiScene& scene_;
    std::string_view extension_;
    RawModel& raw_;
    bool inverted_;
    std::map<const aiTexture*, std::string> embedded_names_;
};

}  // namespace

std::vector<unsigned> add_scene_materials(const aiScene& scene, std::string_view extension, RawModel& raw) {
    MaterialConverter converter(scene, extension, raw);
    std::vector<unsigned> uv_sets;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
        raw.materials.push_back(converter.convert(*material, uv_sets.emplace_back()));
    return uv_sets;
}

}  // namespace cleave
