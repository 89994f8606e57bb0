#include "cleave/import/assimp/flatten_scene.hpp"

#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <map>

#include "cleave/import/assimp/scene_materials.hpp"
#include "cleave/import/assimp/scene_pose.hpp"
#include "cleave/import/assimp/scene_values.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/support/deduplicator.hpp"
#include "cleave/support/error.hpp"

namespace cleave {
namespace {

struct MeshInstance {
    std::uint32_t mesh;
    glm::dmat4 matrix;
    const aiNode* node;  // null if no node refers to the mesh
};

struct SceneVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    glm::vec3 colour{1};
};

class SceneFlattener {
public:
    SceneFlattener(const aiScene& scene, const PreparedFile& file, std::span<const Object3ds> objects_3ds)
        : scene_(scene), extension_(file.extension), objects_3ds_(objects_3ds), poser_(scene, file) {}

    RawModel flatten() && {
        uv_sets_ = add_scene_materials(scene_, extension_, raw_);
        collect_instances();
        // Instancing can multiply the triangle count, so the limit is checked before anything is allocated.
        std::vector<std::size_t> mesh_triangles;
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            mesh_triangles.push_back(0);
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces))
                mesh_triangles.back() += std::max(face.mNumIndices, 3U) - 2;
        }
        std::size_t triangles = 0;
        for (const MeshInstance& instance : instances_) triangles += mesh_triangles[instance.mesh];
        enforce_limit(triangles, kMaxModelTriangles, "triangles, counting every instance");

        std::vector<std::uint32_t> instance_counts(scene_.mNumMeshes);
        for (const MeshInstance& instance : instances_) {
            const aiMesh& mesh = *scene_.mMeshes[instance.mesh];
            if (mesh.mMaterialIndex >= raw_.materials.size()) throw Error("a material index is out of range");
            const std::uint32_t ordinal = instance_counts[instance.mesh]++;
            raw_.start_run(object_of(instance, ordinal), mesh.mMaterialIndex);
            glm::dmat4 matrix = instance.matrix;
            if (const Object3ds* object = object_3ds(mesh); object != nullptr && ordinal < object->pivots.size())
                matrix[3] = matrix * glm::dvec4(-glm::dvec3(object->pivots[ordinal]), 1);
            const std::optional<PosedMesh> posed =
                instance.node != nullptr ? poser_.pose(mesh, *instance.node, matrix) : std::nullopt;
            add_mesh(mesh, posed ? posed->matrix : matrix, posed);
        }
        poser_.add_warnings(raw_.warnings);
        return std::move(raw_);
    }

private:
    bool is_one_of(std::initializer_list<std::string_view> extensions) const {
        return std::find(extensions.begin(), extensions.end(), extension_) != extensions.end();
    }
    bool is_3ds() const { return extension_ == ".3ds"; }

    glm::vec3 vertex_colour(const aiColor4D& colour) const {
        // Assimp gives transparent black to an AMF vertex that has no colour.
        return extension_ == ".amf" && colour == aiColor4D(0) ? kNoColour : srgb_of(colour, extension_);
    }

    // Undoes Assimp's conversion of axes and units, and notes which axis is up.
    glm::dmat4 root_in_file(const glm::dmat4& root) {
        if (is_one_of({".3ds", ".3mf", ".amf", ".blend", ".ifc", ".ifczip"})) raw_.up = UpAxis::z;
        // In these formats the root transform is nothing but that conversion.
        if (is_one_of({".3ds", ".ase", ".dae", ".dxf", ".fbx", ".zae"})) {
            std::int32_t fbx_up = 1;
            if (scene_.mMetaData != nullptr) scene_.mMetaData->Get("UpAxis", fbx_up);
            if (fbx_up == 2 || root[2].y > std::abs(root[1].y)) raw_.up = UpAxis::z;
            return glm::dmat4(1);
        }
        if (is_one_of({".ifc", ".ifczip"})) {
            aiMatrix4x4 turn;
            aiMatrix4x4::RotationX(-AI_MATH_HALF_PI_F, turn);
            // An IFC placement is rigid, so all the scale is the conversion to metres.
            const glm::dvec3 to_file_units(1 / glm::length(root[0]));
            return glm::scale(glm::inverse(from_assimp(turn)), to_file_units) * root;
        }
        return extension_ == ".x" ? glm::scale(glm::dmat4(1), {1, 1, -1}) * root : root;
    }

    void collect_instances() {
        if (const aiNode* root = scene_.mRootNode) visit(*root, root_in_file(from_assimp(root->mTransformation)), 0);
        // A 3DS object is drawn even without a node. In other formats, such meshes are used only if no mesh has a node.
        if (!is_3ds() && !instances_.empty()) return;
        std::vector<bool> used(scene_.mNumMeshes);
        for (const MeshInstance& instance : instances_) used[instance.mesh] = true;
        for (std::uint32_t mesh = 0; mesh < used.size(); ++mesh) {
            if (!used[mesh]) instances_.push_back({mesh, glm::dmat4(1), nullptr});
        }
    }

    void visit(const aiNode& node, const glm::dmat4& matrix, std::size_t depth) {
        enforce_limit(depth, kMaxNodeNesting, "levels of nested nodes");
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            if (mesh >= scene_.mNumMeshes) throw Error("a node's mesh index is out of range");
            enforce_limit(instances_.size() + 1, kMaxMeshInstances, "mesh instances");
            instances_.push_back({mesh, matrix, &node});
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            visit(*child, matrix * from_assimp(child->mTransformation), depth + 1);
    }

    // Assimp splits a 3DS object into one mesh per material, and names each mesh by the object's index.
    const Object3ds* object_3ds(const aiMesh& mesh) const {
        const std::size_t number = std::strtoul(mesh.mName.C_Str(), nullptr, 10);
        return number < objects_3ds_.size() ? &objects_3ds_[number] : nullptr;
    }

    // An object is a node with all its meshes. 3DS is the exception: without a keyframer, Assimp gives each mesh its
    // own node.
    std::uint32_t object_of(const MeshInstance& instance, std::uint32_t ordinal) {
        const char* const mesh_name = scene_.mMeshes[instance.mesh]->mName.C_Str();
        const aiNode* const node = is_3ds() ? nullptr : instance.node;
        const auto key = node != nullptr ? ObjectKey{node, "", 0} : ObjectKey{nullptr, mesh_name, ordinal};
        const auto [entry, added] = objects_.try_emplace(key, static_cast<std::uint32_t>(raw_.objects.size()));
        if (added) {
            raw_.objects.emplace_back(node != nullptr && node->mName.length > 0 ? node->mName.C_Str() : mesh_name);
            if (const Object3ds* object = object_3ds(*scene_.mMeshes[instance.mesh]))
                raw_.objects.back() = object->name;
        }
        return entry->second;
    }

    void add_mesh(const aiMesh& mesh, const glm::dmat4& matrix, const std::optional<PosedMesh>& posed) {
        const aiVector3D* const positions = posed ? posed->positions.data() : mesh.mVertices;
        const aiVector3D* const normals = posed ? posed->normals.data() : mesh.mNormals;
        const unsigned uv_set = uv_sets_[mesh.mMaterialIndex];
        const aiVector3D* const uvs = mesh.mTextureCoords[mesh.HasTextureCoords(uv_set) ? uv_set : 0];
        const bool mirrored = glm::determinant(glm::dmat3(matrix)) < 0 || (posed && posed->mirrored_by_joints);
        const auto first = static_cast<std::uint32_t>(raw_.positions.size());

        // Many of Assimp's importers emit a separate vertex for every face corner, so identical vertices are welded.
        Deduplicator<SceneVertex> vertices;
        std::vector<std::uint32_t> corners;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
                if (index >= mesh.mNumVertices || !mesh.HasPositions())
                    throw Error(fmt::format("the vertex index {} is out of range: its mesh has {} vertices", index,
                                            mesh.mNumVertices));
                SceneVertex vertex{from_assimp(positions[index])};
                if (mesh.HasNormals()) vertex.normal = from_assimp(normals[index]);
                if (uvs != nullptr) vertex.uv = glm::vec2(from_assimp(uvs[index]));
                if (mesh.HasVertexColors(0)) vertex.colour = vertex_colour(mesh.mColors[0][index]);
                corners.push_back(first + vertices.index_of(vertex));
            }
            if (mirrored && !corners.empty()) std::reverse(corners.begin() + 1, corners.end());
            raw_.add_face(corners);
        }

        const glm::dmat3 normal_matrix = glm::transpose(glm::inverse(glm::dmat3(matrix)));
        if (mesh.HasNormals()) raw_.normals.values.resize(first, SceneVertex().normal);
        if (uvs != nullptr) raw_.uvs.values.resize(first, SceneVertex().uv);
        if (mesh.HasVertexColors(0)) raw_.colours.values.resize(first, SceneVertex().colour);
        for (const SceneVertex& vertex : vertices.keys()) {
            raw_.positions.emplace_back(matrix * glm::dvec4(glm::dvec3(vertex.position), 1));
            if (mesh.HasNormals()) raw_.normals.values.emplace_back(normal_matrix * glm::dvec3(vertex.normal));
            if (uvs != nullptr) raw_.uvs.values.push_back(vertex.uv);
            if (mesh.HasVertexColors(0)) raw_.colours.values.push_back(vertex.colour);
        }
    }

    using ObjectKey = std::tuple<const aiNode*, std::string_view, std::uint32_t>;

    const aiScene& scene_;
    std::string_view extension_;
    std::span<const Object3ds> objects_3ds_;
    ScenePoser poser_;
    RawModel raw_;
    std::vector<MeshInstance> instances_;
    std::vector<unsigned> uv_sets_;  // for each material
    std::map<ObjectKey, std::uint32_t> objects_;
};

}  // namespace

RawModel flatten_scene(const aiScene& scene, const PreparedFile& file, std::span<const Object3ds> objects_3ds) {
    return SceneFlattener(scene, file, objects_3ds).flatten();
}

}  // namespace cleave
