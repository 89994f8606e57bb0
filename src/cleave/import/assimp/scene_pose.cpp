#include "cleave/import/assimp/scene_pose.hpp"

#include <assimp/version.h>

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <span>

#include "cleave/import/assimp/scene_values.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

// An FBX node's geometric transform moves its mesh, but not its children or what is skinned to it. Assimp makes extra
// nodes of it, just above the node.
glm::dmat4 geometric_transform(const aiNode& node) {
    const std::string prefix = node.mName.C_Str() + std::string("_$AssimpFbx$_Geometric");
    glm::dmat4 matrix(1);
    for (const aiNode* above = node.mParent;
         above != nullptr && std::string_view(above->mName.C_Str()).starts_with(prefix); above = above->mParent)
        matrix = from_assimp(above->mTransformation) * matrix;
    return matrix;
}

// A bone's offset should take the vertices of the mesh at `node`, whose matrix is `to_scene`, into the joint's space.
// Returns what this version of Assimp leaves out of it.
glm::dmat4 fbx_offset_correction(const aiNode& node, const glm::dmat4& to_scene) {
    const std::pair version(aiGetVersionMajor(), aiGetVersionMinor());
    if (version < std::pair(5U, 4U)) return geometric_transform(node);
    if (version.first > 5) return glm::dmat4(1);
    // Version 5.4 takes the local matrix of the node's parent in the file for the node's own matrix in the scene.
    const std::string own_pivots = node.mName.C_Str() + std::string("_$AssimpFbx$_");
    const aiNode* parent = node.mParent;
    while (parent != nullptr && std::string_view(parent->mName.C_Str()).starts_with(own_pivots))
        parent = parent->mParent;
    const bool is_root = parent == nullptr || parent->mParent == nullptr;
    return is_root ? to_scene : glm::inverse(from_assimp(parent->mTransformation)) * to_scene;
}

aiVector3D to_assimp(const glm::vec3& v) { return {v.x, v.y, v.z}; }

}  // namespace

std::optional<PosedMesh> ScenePoser::pose(const aiMesh& mesh, const aiNode& node, const glm::dmat4& matrix) {
    if (!is_fbx() && file_.extension != ".gltf") return std::nullopt;
    if (!mesh.HasPositions() || (!mesh.HasBones() && mesh.mNumAnimMeshes == 0)) return std::nullopt;
    PosedMesh posed{.positions = {mesh.mVertices, mesh.mVertices + mesh.mNumVertices}, .matrix = matrix};
    if (mesh.HasNormals()) posed.normals.assign(mesh.mNormals, mesh.mNormals + mesh.mNumVertices);
    morph(mesh, posed);
    if (mesh.HasBones()) skin(mesh, node, posed);
    return posed;
}

// Assimp names a target after either its channel or its shape. A channel is called as its shape is, perhaps after a
// prefix and a dot. Returns 0 if channels of different weights fit.
float ScenePoser::fbx_weight(std::string_view target) {
    std::set<float> weights;
    std::set<std::string> channels;
    for (const auto& [channel, weight] : file_.fbx_morph_weights) {
        if (channel != target && std::string_view(channel).substr(channel.find('.') + 1) != target) continue;
        weights.insert(weight);
        channels.insert(channel);
    }
    if (weights.size() != 1) return 0;
    applied_channels_.merge(channels);
    return *weights.begin();
}

void ScenePoser::morph(const aiMesh& mesh, PosedMesh& posed) {
    const std::span targets(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
    for (const aiAnimMesh* target : targets) {
        // Targets of one name are the in-between shapes of one FBX channel, which cannot be told apart.
        const auto namesakes = std::ranges::count(targets, target->mName, &aiAnimMesh::mName);
        const float weight = !is_fbx() ? target->mWeight : namesakes == 1 ? fbx_weight(target->mName.C_Str()) : 0;
        if (weight == 0 || target->mNumVertices != mesh.mNumVertices) continue;
        const auto blend = [&](std::vector<aiVector3D>& values, const aiVector3D* base, const aiVector3D* full) {
            for (std::size_t i = 0; full != nullptr && i < values.size(); ++i)
                values[i] += weight * (full[i] - base[i]);
        };
        blend(posed.positions, mesh.mVertices, target->mVertices);
        blend(posed.normals, mesh.mNormals, target->mNormals);
    }
}

void ScenePoser::index_nodes(const aiNode& node, const glm::dmat4& matrix) {
    joints_.emplace(node.mName.C_Str(), is_fbx() ? matrix * glm::inverse(geometric_transform(node)) : matrix);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        index_nodes(*child, matrix * from_assimp(child->mTransformation));
}

// Each matrix takes the mesh's vertices to where one joint puts them in the scene.
std::optional<std::vector<glm::dmat4>> ScenePoser::joint_matrices(const aiMesh& mesh, const aiNode& node,
                                                                  const glm::dmat4& matrix) {
    // The root of an FBX scene holds only Assimp's conversion of the axes.
    if (joints_.empty())
        index_nodes(*scene_.mRootNode, is_fbx() ? glm::dmat4(1) : from_assimp(scene_.mRootNode->mTransformation));
    const glm::dmat4 to_node = is_fbx() ? fbx_offset_correction(node, matrix) : glm::dmat4(1);
    std::vector<glm::dmat4> matrices;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const std::string name = bone->mName.C_Str();
        const auto joint = joints_.find(name);
        // Assimp numbers FBX nodes of the same name, but not the bones that refer to them.
        if (joint == joints_.end() || (is_fbx() && joints_.contains(name + "001"))) return std::nullopt;
        matrices.push_back(joint->second * from_assimp(bone->mOffsetMatrix) * to_node);
    }
    return matrices;
}

// Linear blend skinning. The joints alone place a vertex; the mesh's own node places only those that have no weight.
void ScenePoser::skin(const aiMesh& mesh, const aiNode& node, PosedMesh& posed) {
    const std::optional<std::vector<glm::dmat4>> joints = joint_matrices(mesh, node, posed.matrix);
    if (!joints) {
        unposed_nodes_.insert(node.mName.C_Str());
        return;
    }
    // The last element of each sum is the sum of the weights.
    std::vector<glm::dmat4> sums(mesh.mNumVertices, glm::dmat4(0));
    for (std::size_t bone = 0; bone < joints->size(); ++bone) {
        for (const aiVertexWeight& share : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
            if (share.mVertexId >= sums.size()) throw Error("a joint's vertex index is out of range");
            if (share.mWeight > 0) sums[share.mVertexId] += (*joints)[bone] * double{share.mWeight};
        }
    }
    for (glm::dmat4& sum : sums) sum = sum[3][3] > 0 ? sum / sum[3][3] : posed.matrix;

    // The floats are relative to a point near the mesh, which may be far from the scene's origin.
    posed.matrix = glm::dmat4(1);
    posed.matrix[3] = joints->front()[3];
    posed.mirrored_by_joints = glm::determinant(glm::dmat3(joints->front())) < 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        posed.positions[i] = to_assimp(sums[i] * glm::dvec4(from_assimp(posed.positions[i]), 1) - posed.matrix[3]);
        if (posed.normals.empty()) continue;
        const glm::dmat3 normal_matrix = glm::transpose(glm::inverse(glm::dmat3(sums[i])));
        posed.normals[i] = to_assimp(normal_matrix * glm::dvec3(from_assimp(posed.normals[i])));
    }
}

void ScenePoser::add_warnings(std::vector<std::string>& warnings) const {
    for (const std::string& name : unposed_nodes_) {
        warnings.push_back("the mesh " + in_quotes(name) +
                           " is not posed, since its joints are not in the scene or share their names with others");
    }
    for (const auto& [name, weight] : file_.fbx_morph_weights) {
        if (weight != 0 && !applied_channels_.contains(name))
            warnings.push_back("the blend shape " + in_quotes(name) +
                               " is not applied; export the model as glTF 2 for that");
    }
}

}  // namespace cleave
