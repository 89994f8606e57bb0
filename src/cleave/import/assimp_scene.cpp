#include "cleave/import/assimp_scene.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "cleave/import/distinct.hpp"
#include "cleave/import/limits.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

struct PlacedMesh {
    std::uint32_t mesh;
    glm::dmat4 matrix;
    const aiNode* node;  // null if none uses the mesh
};

struct TextureMapping {
    unsigned uv_set = 0;
    glm::vec2 scale{1};
    glm::vec2 shift{0};
};

struct SceneVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    glm::vec3 colour{1};
};

glm::vec3 from_assimp(const aiVector3D& v) { return {v.x, v.y, v.z}; }

// Assimp stores rows, GLM columns.
glm::dmat4 from_assimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

// IEC 61966-2-1.
float srgb_of_linear(float value) {
    return value <= 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

class SceneFlattener {
public:
    SceneFlattener(const aiScene& scene, std::string_view extension, std::span<const Object3ds> objects_3ds)
        : scene_(scene), extension_(extension), objects_3ds_(objects_3ds) {}

    RawModel flatten() && {
        for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) add_material(*material);
        find_placements();
        // Instances multiply: count before making any.
        std::vector<std::size_t> mesh_triangles;
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            mesh_triangles.push_back(0);
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
                mesh_triangles.back() += std::max(face.mNumIndices, 3U) - 2;
        }
        std::size_t triangles = 0;
        for (const PlacedMesh& placed : placed_) triangles += mesh_triangles[placed.mesh];
        enforce_limit(triangles, kMaxModelTriangles, "triangles, counting every instance");

        std::vector<std::uint32_t> times_placed(scene_.mNumMeshes);
        for (const PlacedMesh& placed : placed_) {
            const aiMesh& mesh = *scene_.mMeshes[placed.mesh];
            if (mesh.mMaterialIndex >= raw_.materials.size()) throw Error("a material index is out of range");
            const std::uint32_t instance = times_placed[placed.mesh]++;
            raw_.start_run(object_of(placed, instance), mesh.mMaterialIndex);
            glm::dmat4 matrix = placed.matrix;
            if (const Object3ds* object = object_3ds(mesh); object != nullptr && instance < object->pivots.size())
                matrix[3] = matrix * glm::dvec4(-glm::dvec3(object->pivots[instance]), 1);
            add_mesh(mesh, matrix);
        }
        return std::move(raw_);
    }

private:
    bool is_one_of(std::initializer_list<std::string_view> extensions) const {
        return std::find(extensions.begin(), extensions.end(), extension_) != extensions.end();
    }
    bool is_gltf() const { return is_one_of({".gltf", ".glb", ".vrm"}); }
    bool is_3ds() const { return extension_ == ".3ds"; }

    glm::vec3 srgb(const aiColor4D& colour) const {
        if (!is_gltf()) return {colour.r, colour.g, colour.b};
        return {srgb_of_linear(colour.r), srgb_of_linear(colour.g), srgb_of_linear(colour.b)};
    }

    void add_material(const aiMaterial& from) {
        RawMaterial& material = raw_.materials.emplace_back();
        TextureMapping& mapping = mappings_.emplace_back();
        aiString text;
        if (from.Get(AI_MATKEY_NAME, text) == AI_SUCCESS) material.name = text.C_Str();
        // What Assimp makes up for a mesh that has none.
        if (material.name == AI_DEFAULT_MATERIAL_NAME || material.name == "%%%DEFAULT") {
            material.name.clear();
            return;
        }
        if (aiColor4D colour; from.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) material.colour = srgb(colour);
        // glTF ignores alpha unless the material blends.
        const bool blends = from.Get("$mat.gltf.alphaMode", 0, 0, text) != AI_SUCCESS || text == aiString("BLEND");
        if (blends) from.Get(AI_MATKEY_OPACITY, material.opacity);
        for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
            if (from.GetTexture(type, 0, &text, nullptr, &mapping.uv_set) != AI_SUCCESS) continue;
            material.texture = add_texture(text.C_Str());
            // Assimp's own step for this scales about the picture's centre, which suits 3DS alone.
            if (aiUVTransform tiling; from.Get(AI_MATKEY_UVTRANSFORM(type, 0), tiling) == AI_SUCCESS) {
                mapping.scale = {tiling.mScaling.x, tiling.mScaling.y};
                mapping.shift = {tiling.mTranslation.x, tiling.mTranslation.y};
                if (is_3ds()) mapping.shift = mapping.scale * (mapping.shift - 0.5F) + 0.5F;
            }
            break;
        }
        material.texture_hides_colour = !is_gltf();
    }

    std::string add_texture(const char* path) {
        const aiTexture* texture = scene_.GetEmbeddedTexture(path);
        if (texture == nullptr) return path;
        const auto [entry, added] = embedded_names_.try_emplace(texture);
        if (!added) return entry->second;
        // The folder keeps pictures of one name apart.
        entry->second = fmt::format("embedded {}/{}", raw_.embedded.size(),
                                    texture->mFilename.length > 0 ? texture->mFilename.C_Str() : "texture");
        raw_.embedded.push_back({entry->second, encoded(*texture)});
        return entry->second;
    }

    // With no height, the texels are a file's bytes. Otherwise they are BGRA from the top, which a header makes a TGA.
    static std::string encoded(const aiTexture& texture) {
        const char* const bytes = reinterpret_cast<const char*>(texture.pcData);
        if (texture.mHeight == 0) return {bytes, texture.mWidth};
        std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0", 12);
        for (const unsigned side : {texture.mWidth, texture.mHeight}) {
            const unsigned stored = std::min(side, 0xFFFFU);
            tga += {static_cast<char>(stored), static_cast<char>(stored >> 8)};
        }
        return tga.append("\x20\x28").append(bytes, sizeof(aiTexel) * texture.mWidth * texture.mHeight);
    }

    void find_placements() {
        if (scene_.mRootNode != nullptr) {
            glm::dmat4 root = from_assimp(scene_.mRootNode->mTransformation);
            // These have no transform at the root but Assimp's own, which turns the axes and applies the units.
            if (is_one_of({".3ds", ".ase", ".dae", ".dxf", ".fbx", ".zae"})) {
                std::int32_t fbx_up = 1;
                if (scene_.mMetaData != nullptr) scene_.mMetaData->Get("UpAxis", fbx_up);
                if (is_3ds() || fbx_up == 2 || root[2].y > std::abs(root[1].y)) raw_.up = UpAxis::z;
                root = glm::dmat4(1);
            }
            visit(*scene_.mRootNode, root, 0);
        }
        // A 3DS object needs no node. Elsewhere a mesh that no node uses is no part of the scene, if there is one.
        if (!is_3ds() && !placed_.empty()) return;
        std::vector<bool> used(scene_.mNumMeshes);
        for (const PlacedMesh& placed : placed_) used[placed.mesh] = true;
        for (std::uint32_t mesh = 0; mesh < used.size(); ++mesh) {
            if (!used[mesh]) placed_.push_back({mesh, glm::dmat4(1), nullptr});
        }
    }

    void visit(const aiNode& node, const glm::dmat4& matrix, std::size_t depth) {
        enforce_limit(depth, kMaxNodeNesting, "levels of nested nodes");
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            if (mesh >= scene_.mNumMeshes) throw Error("a node's mesh index is out of range");
            enforce_limit(placed_.size() + 1, kMaxPlacedMeshes, "placed meshes");
            placed_.push_back({mesh, matrix, &node});
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            visit(*child, matrix * from_assimp(child->mTransformation), depth + 1);
    }

    // Assimp parts a 3DS object by material, and names each part by the object's number.
    const Object3ds* object_3ds(const aiMesh& mesh) const {
        const std::size_t number = std::strtoul(mesh.mName.C_Str(), nullptr, 10);
        return number < objects_3ds_.size() ? &objects_3ds_[number] : nullptr;
    }

    // An object is a node with all its meshes, except in a 3DS: with no keyframer, each part gets a node of its own.
    std::uint32_t object_of(const PlacedMesh& placed, std::uint32_t instance) {
        const char* const mesh_name = scene_.mMeshes[placed.mesh]->mName.C_Str();
        const aiNode* const node = is_3ds() ? nullptr : placed.node;
        const auto key = node != nullptr ? ObjectKey{node, "", 0} : ObjectKey{nullptr, mesh_name, instance};
        const auto [entry, added] = objects_.try_emplace(key, static_cast<std::uint32_t>(raw_.objects.size()));
        if (added) {
            raw_.objects.emplace_back(node != nullptr && node->mName.length > 0 ? node->mName.C_Str() : mesh_name);
            if (const Object3ds* object = object_3ds(*scene_.mMeshes[placed.mesh])) raw_.objects.back() = object->name;
        }
        return entry->second;
    }

    void add_mesh(const aiMesh& mesh, const glm::dmat4& matrix) {
        const TextureMapping& mapping = mappings_[mesh.mMaterialIndex];
        const aiVector3D* const uvs = mesh.mTextureCoords[mesh.HasTextureCoords(mapping.uv_set) ? mapping.uv_set : 0];
        const bool mirrored = glm::determinant(glm::dmat3(matrix)) < 0;
        const auto first = static_cast<std::uint32_t>(raw_.positions.size());

        // Many of Assimp's readers give every corner a vertex of its own.
        Distinct<SceneVertex> vertices;
        std::vector<std::uint32_t> corners;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index >= mesh.mNumVertices || !mesh.HasPositions())
                    throw Error(fmt::format("the vertex index {} is out of range: its mesh has {} vertices", index,
                                            mesh.mNumVertices));
                SceneVertex vertex{from_assimp(mesh.mVertices[index])};
                if (mesh.HasNormals()) vertex.normal = from_assimp(mesh.mNormals[index]);
                if (uvs != nullptr) vertex.uv = glm::vec2(from_assimp(uvs[index]));
                if (mesh.HasVertexColors(0)) vertex.colour = srgb(mesh.mColors[0][index]);
                corners.push_back(first + vertices.number_of(vertex));
            }
            if (mirrored && !corners.empty()) std::reverse(corners.begin() + 1, corners.end());
            raw_.add_face(corners);
        }

        const glm::dmat3 turn_normals = glm::transpose(glm::inverse(glm::dmat3(matrix)));
        if (mesh.HasNormals()) raw_.normals.values.resize(first, SceneVertex().normal);
        if (uvs != nullptr) raw_.uvs.values.resize(first, SceneVertex().uv);
        if (mesh.HasVertexColors(0)) raw_.colours.values.resize(first, SceneVertex().colour);
        for (const SceneVertex& vertex : vertices.keys()) {
            raw_.positions.emplace_back(matrix * glm::dvec4(glm::dvec3(vertex.position), 1));
            if (mesh.HasNormals()) raw_.normals.values.emplace_back(turn_normals * glm::dvec3(vertex.normal));
            if (uvs != nullptr) raw_.uvs.values.push_back(vertex.uv * mapping.scale + mapping.shift);
            if (mesh.HasVertexColors(0)) raw_.colours.values.push_back(vertex.colour);
        }
    }

    using ObjectKey = std::tuple<const aiNode*, std::string_view, std::uint32_t>;

    const aiScene& scene_;
    std::string_view extension_;
    std::span<const Object3ds> objects_3ds_;
    RawModel raw_;
    std::vector<PlacedMesh> placed_;
    std::vector<TextureMapping> mappings_;  // for each material
    std::map<const aiTexture*, std::string> embedded_names_;
    std::map<ObjectKey, std::uint32_t> objects_;
};

}  // namespace

RawModel flatten_scene(const aiScene& scene, std::string_view extension, std::span<const Object3ds> objects_3ds) {
    return SceneFlattener(scene, extension, objects_3ds).flatten();
}

}  // namespace cleave
