// Puts the morphed and skinned meshes of glTF and FBX files in the pose that the file stores, without any animation.
#pragma once

#include <assimp/scene.h>

#include <glm/mat4x4.hpp>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "cleave/import/assimp/prepare/prepare.hpp"

namespace cleave {

struct PosedMesh {
    std::vector<aiVector3D> positions;
    std::vector<aiVector3D> normals;  // empty if the mesh has none
    glm::dmat4 matrix;                // takes those to the scene
    bool mirrored_by_joints = false;
};

class ScenePoser {
public:
    ScenePoser(const aiScene& scene, const PreparedFile& file) : scene_(scene), file_(file) {}

    // `matrix` is where `node` puts the mesh. Returns nothing if the mesh has no bones and no morph targets.
    std::optional<PosedMesh> pose(const aiMesh& mesh, const aiNode& node, const glm::dmat4& matrix);

    // Names what could not be posed, once every mesh has been seen.
    void add_warnings(std::vector<std::string>& warnings) const;

private:
    bool is_fbx() const { return file_.extension == ".fbx"; }
    float fbx_weight(std::string_view target);
    void morph(const aiMesh& mesh, PosedMesh& posed);
    void index_nodes(const aiNode& node, const glm::dmat4& matrix);
    std::optional<std::vector<glm::dmat4>> joint_matrices(const aiMesh& mesh, const aiNode& node,
                                                          const glm::dmat4& matrix);
    void skin(const aiMesh& mesh, const aiNode& node, PosedMesh& posed);

    const aiScene& scene_;
    const PreparedFile& file_;
    std::map<std::string, glm::dmat4, std::less<>> joints_;  // where each node stands, by name
    std::set<std::string> applied_channels_;
    std::set<std::string> unposed_nodes_;
};

}  // namespace cleave
