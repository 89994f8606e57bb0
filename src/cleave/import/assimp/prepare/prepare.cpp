#include "cleave/import/assimp/prepare/prepare.hpp"

#include "cleave/import/assimp/prepare/zip.hpp"
#include "cleave/text/text.hpp"

namespace cleave {

PreparedFile prepare_for_assimp(const std::string& extension, std::string_view bytes,
                                const CompanionFinder& companions) {
    if (extension == ".gltf" || extension == ".glb" || extension == ".vrm")
        return prepare_gltf(bytes, extension != ".gltf" && bytes.starts_with("glTF"), companions);
    if (extension == ".fbx") return inspect_fbx(bytes);
    if (extension == ".3mf") return {extension, prepare_3mf(bytes)};
    if (extension == ".dae") return {extension, prepare_collada(bytes)};
    if (extension == ".zae") {
        ZipEntries entries = unzipped(bytes, [](std::string_view) { return true; });
        for (auto& [name, content] : entries) {
            if (extension_of(name) == ".dae") content = prepare_collada(content);
        }
        return {extension, zipped(entries)};
    }
    if (extension == ".amf") return {extension, prepare_amf(bytes)};
    return {extension};
}

}  // namespace cleave
