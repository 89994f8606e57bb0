// Turns a glTF file into one that uses only the features which every version of Assimp reads as specified.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "cleave/file/binary.hpp"
#include "cleave/import/assimp/prepare/gltf_data.hpp"
#include "cleave/import/assimp/prepare/prepare.hpp"
#include "cleave/import/common/limits.hpp"
#include "cleave/support/error.hpp"
#include "cleave/text/ascii.hpp"
#include "cleave/text/encoding.hpp"
#include "cleave/text/printable.hpp"

namespace cleave {
namespace {

// Assimp applies Draco if it was built to, and otherwise refuses it by name.
constexpr std::array<std::string_view, 8> kAppliedExtensions{
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
    "KHR_binary_glTF",         "KHR_draco_mesh_compression",
    "KHR_materials_common",    "KHR_mesh_quantization",
    "KHR_texture_transform",   "KHR_materials_pbrSpecularGlossiness"};
// Extensions whose names start like this change no triangle.
constexpr std::array<std::string_view, 7> kShadingExtensions{
    "KHR_technique", "KHR_materials_", "KHR_lights_", "EXT_lights_", "KHR_texture_", "EXT_texture_", "MSFT_texture_"};

struct GlbChunks {
    std::string_view json;
    std::string_view body;
};

GlbChunks split_glb(std::string_view bytes) {
    constexpr std::size_t kVersionAt = 4;
    constexpr std::size_t kJsonLengthAt = 12;
    constexpr std::size_t kJsonAt = 20;
    const auto word = [](std::string_view from, std::size_t at) -> std::size_t {
        return load_unaligned<std::uint32_t>(&from[at]);
    };
    if (bytes.size() < kJsonAt || kJsonAt + word(bytes, kJsonLengthAt) > bytes.size())
        throw Error("is cut short: it is shorter than its header says");
    const std::string_view json = bytes.substr(kJsonAt, word(bytes, kJsonLengthAt));
    const std::string_view rest = bytes.substr(kJsonAt + json.size());
    if (word(bytes, kVersionAt) == 1) return {json, rest};
    // The JSON should be padded to four bytes, but the padding may be missing, or be left out of its length.
    constexpr std::string_view kBodyType("BIN\0", 4);
    const std::size_t type_at = rest.substr(0, 11).find(kBodyType, 4);
    if (type_at == rest.npos) return {json};
    return {json, rest.substr(type_at + kBodyType.size(), word(rest, type_at - 4))};
}

// Copying and writing JSON are recursive.
void check_json_nesting(const GltfJson& value, std::size_t depth = 0) {
    enforce_limit(depth, kMaxJsonNesting, "levels of nested JSON");
    if (!value.is_structured()) return;
    for (const GltfJson& child : value) check_json_nesting(child, depth + 1);
}

GltfJson parse_gltf_json(std::string_view bytes) {
    const DecodedText decoded(bytes);
    const std::string_view text = decoded.view();
    if (text.starts_with('{') && text[text.find_last_not_of(" \t\r\n")] != '}')
        throw Error("is cut short inside its JSON");
    GltfJson document = GltfJson::parse(text, nullptr, false);
    // Names are sometimes in Windows-1252, which the parser refuses. Any other fault is reported by this second try.
    if (document.is_discarded()) document = GltfJson::parse(printable(text));
    if (!document.is_object()) throw Error("is not valid glTF: its JSON is not an object");
    check_json_nesting(document);
    return document;
}

void check_required_extensions(const GltfJson& names, std::vector<std::string>& warnings) {
    for (const GltfJson& entry : names) {
        const auto& name = entry.get_ref<const std::string&>();
        if (std::ranges::count(kAppliedExtensions, name) > 0) continue;
        const std::string cause =
            fmt::format("requires the glTF extension {}, which cleave does not apply", in_quotes(name));
        if (std::ranges::none_of(kShadingExtensions, [&](std::string_view start) { return name.starts_with(start); }))
            throw Error(cause + "; export it again without that");
        warnings.push_back(cause + "; its shape is right, but its lighting or textures may not be");
    }
}

// In glTF 1, Assimp multiplies a node's translation, rotation and scale in the wrong order.
void give_nodes_matrices(GltfJson& document) {
    for (GltfJson& node : document["nodes"]) {
        if (node.contains("matrix")) continue;
        const auto move = node.value("translation", std::array<double, 3>{});
        const auto turn = node.value("rotation", std::array<double, 4>{0, 0, 0, 1});
        const auto scale = node.value("scale", std::array<double, 3>{1, 1, 1});
        const glm::dmat4 matrix = glm::scale(glm::translate(glm::dmat4(1), glm::make_vec3(move.data())) *
                                                 glm::mat4_cast(glm::dquat(turn[3], turn[0], turn[1], turn[2])),
                                             glm::make_vec3(scale.data()));
        node["matrix"] = std::vector<double>(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    }
}

class GltfRewriter {
public:
    GltfRewriter(GltfJson& document, GltfData& data)
        : document_(document),
          data_(data),
          nodes_(list("nodes")),
          meshes_(list("meshes")),
          accessors_(list("accessors")) {}

    void rewrite() && {
        if (list("scenes").empty()) add_scene();
        for (std::size_t node = 0, count = nodes_.size(); node < count; ++node) {
            if (!nodes_[node].contains("mesh")) continue;
            give_own_mesh(nodes_[node]);
            expand_instances(node);
        }
        for (GltfJson& mesh : meshes_) {
            const auto weights = mesh.value("weights", std::vector<double>());
            const bool morphed = std::ranges::any_of(weights, [](double weight) { return weight != 0; });
            for (GltfJson& primitive : mesh.at("primitives")) rewrite_primitive(primitive, morphed);
        }
        for (GltfJson& skin : list("skins")) rewrite_skin(skin);
        for (GltfJson& material : list("materials")) choose_uv_sets(material);
    }

private:
    GltfJson& list(const char* name) {
        GltfJson& value = document_.emplace(name, GltfJson::array()).first.value();
        if (!value.is_array()) throw Error(fmt::format("is not valid glTF: its {} are not a list", name));
        return value;
    }

    static std::size_t add(GltfJson& list, GltfJson value) {
        list.push_back(std::move(value));
        return list.size() - 1;
    }

    // A file without a scene is a library of parts, all of which are shown.
    void add_scene() {
        if (nodes_.empty()) {
            for (std::size_t mesh = 0; mesh < meshes_.size(); ++mesh) nodes_.push_back({{"mesh", mesh}});
        }
        std::set<std::size_t> roots;
        for (std::size_t node = 0; node < nodes_.size(); ++node) roots.insert(node);
        for (GltfJson& node : nodes_) {
            for (const GltfJson& child : node.value("children", GltfJson())) roots.erase(gltf_size(child));
        }
        document_["scene"] = add(list("scenes"), {{"nodes", roots}});
    }

    // Assimp keeps bones and morph weights with the mesh, but in glTF two nodes may pose one mesh differently.
    void give_own_mesh(GltfJson& node) {
        if (!node.contains("skin") && !node.contains("weights")) return;
        GltfJson mesh = meshes_.at(gltf_size(node["mesh"]));
        if (node.contains("weights")) mesh["weights"] = node["weights"];
        node["mesh"] = add(meshes_, std::move(mesh));
    }

    // Replaces EXT_mesh_gpu_instancing by a child node for each instance.
    void expand_instances(std::size_t parent) {
        const GltfJson::json_pointer instancing("/extensions/EXT_mesh_gpu_instancing/attributes");
        if (!nodes_[parent].contains(instancing)) return;
        const GltfJson node = nodes_[parent];
        std::vector<GltfJson> instances;
        for (const auto& [name, index] : node.at(instancing).items()) {
            const GltfJson& accessor = accessors_.at(gltf_size(index));
            const std::size_t count = gltf_size(accessor.at("count"));
            if (!instances.empty() && count != instances.size())
                throw Error("the attributes of its EXT_mesh_gpu_instancing differ in length");
            enforce_limit(instance_count_ + count, kMaxMeshInstances, "mesh instances");
            instances.resize(count);
            if (name != "TRANSLATION" && name != "ROTATION" && name != "SCALE") continue;
            const std::size_t width = name == "ROTATION" ? 4 : 3;
            const std::vector<float> values = data_.read(accessor, {width == 4 ? "VEC4" : "VEC3"}, false);
            for (std::size_t i = 0; i < count; ++i) {
                glm::vec4 value(0);
                std::copy_n(&values[i * width], width, glm::value_ptr(value));
                if (width == 4) value = glm::normalize(value);  // a quantised quaternion is only nearly of unit length
                if (!std::isfinite(glm::length(glm::dvec4(value))))
                    throw Error("an instance's transform is not finite");
                instances[i][lower_case(name)] =
                    std::vector<float>(glm::value_ptr(value), glm::value_ptr(value) + width);
            }
        }
        instance_count_ += instances.size();
        const std::string name = shortened(node.value("name", fmt::format("nodes[{}]", parent)), kMaxNameBytes);
        GltfJson children = GltfJson::array();
        for (GltfJson& instance : instances) {
            instance["mesh"] = gltf_size(node.at("mesh"));
            instance["name"] = name;
            children.push_back(add(nodes_, std::move(instance)));
        }
        for (const GltfJson& child : node.value("children", GltfJson())) children.push_back(child);
        nodes_[parent]["children"] = std::move(children);
        for (const char* key : {"mesh", "skin", "extensions"}) nodes_[parent].erase(key);
    }

    void rewrite_primitive(GltfJson& primitive, bool morphed) {
        const GltfJson draco =
            primitive.value(GltfJson::json_pointer("/extensions/KHR_draco_mesh_compression/attributes"), GltfJson());
        rewrite_attributes(primitive.at("attributes"), draco);
        if (!morphed) primitive.erase("targets");
        if (!primitive.contains("targets")) return;
        for (GltfJson& target : primitive["targets"]) rewrite_attributes(target, {});
    }

    // Assimp takes the bytes of most attributes for floats, whatever their type.
    void rewrite_attributes(GltfJson& attributes, const GltfJson& in_draco) {
        attributes.erase("TANGENT");
        for (const auto& [name, index] : attributes.items()) {
            const bool is_vector = name == "POSITION" || name == "NORMAL";
            const bool is_uv = name.starts_with("TEXCOORD_");
            const bool is_colour = name.starts_with("COLOR_");
            if (!is_vector && !is_uv && !is_colour && !name.starts_with("WEIGHTS_")) continue;
            GltfJson& accessor = accessors_.at(gltf_size(index));
            if (in_draco.contains(name)) {
                if (is_colour || accessor.at("componentType") == kGltfFloat) continue;
                throw Error(
                    "has integer attributes inside KHR_draco_mesh_compression, which Assimp misreads; export it "
                    "again without Draco");
            }
            if (!converted_.insert(gltf_size(index)).second) continue;
            const std::vector<float> values = is_vector ? data_.read(accessor, {"VEC3"}, false)
                                              : is_uv   ? data_.read(accessor, {"VEC2", "VEC3"}, false)
                                                        : data_.read(accessor, {"VEC4", "VEC3"}, true);
            accessor = data_.accessor_for(values, accessor.at("type"));
        }
    }

    // Assimp refers to a joint by its name, which glTF does not require to be there or to be unique. So each joint is
    // replaced by a new child of it.
    void rewrite_skin(GltfJson& skin) {
        GltfJson& joints = skin.at("joints");
        for (GltfJson& joint : joints) {
            nodes_.at(gltf_size(joint))["children"].push_back(nodes_.size());
            joint = add(nodes_, {{"name", fmt::format("cleave joint {}", nodes_.size())}});
        }
        std::vector<float> matrices;
        if (skin.contains("inverseBindMatrices"))
            matrices = data_.read(accessors_.at(gltf_size(skin["inverseBindMatrices"])), {"MAT4"}, false);
        // A matrix that is missing is the identity.
        while (matrices.size() < 16 * joints.size()) matrices.push_back(matrices.size() % 16 % 5 == 0 ? 1 : 0);
        skin["inverseBindMatrices"] = add(accessors_, data_.accessor_for(matrices, "MAT4"));
    }

    // KHR_texture_transform may override a texture's set of coordinates, which Assimp overlooks.
    void choose_uv_sets(GltfJson& value) {
        if (!value.is_object()) return;
        for (GltfJson& child : value) choose_uv_sets(child);
        const GltfJson::json_pointer set("/extensions/KHR_texture_transform/texCoord");
        if (value.contains(set)) value["texCoord"] = gltf_size(value.at(set));
    }

    GltfJson& document_;
    GltfData& data_;
    GltfJson& nodes_;
    GltfJson& meshes_;
    GltfJson& accessors_;
    std::set<std::size_t> converted_;  // accessors
    std::size_t instance_count_ = 0;
};

}  // namespace

PreparedFile prepare_gltf(std::string_view bytes, bool binary, const CompanionFinder& companions) try {
    const GlbChunks chunks = binary ? split_glb(bytes) : GlbChunks{bytes};
    GltfJson document = parse_gltf_json(chunks.json);
    PreparedFile file{".gltf"};
    // glTF 1 has objects where glTF 2 has lists, and does not tell which of its extensions are optional.
    const bool is_version_1 = document.contains("meshes") && document["meshes"].is_object();
    check_required_extensions(document.value(is_version_1 ? "extensionsUsed" : "extensionsRequired", GltfJson()),
                              file.warnings);
    // Animations are not used, so a fault in them should not matter.
    document.erase("animations");
    // Assimp overlooks a texture's transform if the file does not declare the extension.
    document["extensionsUsed"].push_back("KHR_texture_transform");

    GltfData data(document, chunks.body, companions);
    if (is_version_1) {
        give_nodes_matrices(document);
    } else {
        GltfRewriter(document, data).rewrite();
    }
    file.gltf_buffer = std::move(data).take_buffer();
    const GltfJson buffer{{"uri", kGltfBufferName}, {"byteLength", file.gltf_buffer.size()}};
    document["buffers"] = is_version_1 ? GltfJson::object({{kGltfBufferName, buffer}}) : GltfJson::array({buffer});
    file.bytes = document.dump();
    return file;
} catch (const GltfJson::exception& error) {
    // The message starts with the exception's id in brackets.
    const std::string_view cause = error.what();
    throw Error("is not valid glTF: " + shortened(cause.substr(cause.find(' ') + 1), kMaxNameBytes));
}

}  // namespace cleave
