// The parts of glTF that cleave applies itself, before or after Assimp.
#include <fmt/format.h>
#include <meshoptimizer.h>

#include <numbers>

#include "loading.hpp"

namespace cleave::testing {
namespace {

const std::string kGltfCorners = bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 2, 3});

// One mesh of one triangle. Each accessor has a buffer view of its own.
struct GltfFile {
    std::string nodes = R"({"mesh": 0})";
    std::string attributes = R"("POSITION": 0)";
    // Each of these three is empty, or ends in a comma.
    std::string in_primitive;
    std::string in_mesh;
    std::string in_root;
    std::string accessors;
    std::string views;
    std::string buffer;
    int view_count = 0;

    void add_view(const std::string& bytes, std::string_view more = "") {
        buffer.append(-buffer.size() % 4, '\0');
        views += fmt::format(R"({}{{{} "buffer": 0, "byteOffset": {}, "byteLength": {}}})", view_count++ > 0 ? "," : "",
                             more, buffer.size(), bytes.size());
        buffer += bytes;
    }

    void add(const std::string& bytes, int component, std::string_view type, int count, std::string_view more = "",
             std::string_view in_view = "") {
        accessors += fmt::format(R"({}{{{} "bufferView": {}, "componentType": {}, "type": "{}", "count": {}}})",
                                 accessors.empty() ? "" : ",", more, view_count, component, type, count);
        add_view(bytes, in_view);
    }

    std::string json(std::string_view uri = R"("uri": "data.bin",)") const {
        return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{}], {}
            "meshes": [{{{} "primitives": [{{{} "attributes": {{{}}}}}]}}], "accessors": [{}], "bufferViews": [{}],
            "buffers": [{{{} "byteLength": {}}}]}})",
                           nodes, in_root, in_mesh, in_primitive, attributes, accessors, views, uri, buffer.size());
    }

    LoadedModel read() const {
        return read_valid("m.gltf", json(), {{"data.bin", buffer}, {"a.png", png_start(1, 1)}});
    }
    std::string error() const {
        return error_of([&] { read(); });
    }
};

GltfFile gltf_triangle() {
    GltfFile file;
    file.add(kGltfCorners, 5126, "VEC3", 3);
    return file;
}

// The texture coordinates are 0,0, 1,0 and 0,1 in the first set, and a quarter of that in the second.
GltfFile gltf_textured(std::string_view in_material, std::string_view in_texture = "", std::string_view alpha = "1") {
    GltfFile file = gltf_triangle();
    file.add(bytes_of<std::uint16_t>({0, 0, 65535, 0, 0, 65535}), 5123, "VEC2", 3, R"("normalized": true,)");
    file.add(bytes_of<float>({0, 0, 0.25, 0, 0, 0.25}), 5126, "VEC2", 3);
    file.attributes += R"(, "TEXCOORD_0": 1, "TEXCOORD_1": 2)";
    file.in_primitive = R"("material": 0,)";
    file.in_root = fmt::format(R"("images": [{{"uri": "a.png"}}], "textures": [{{"source": 0, "sampler": 0}}],
        "samplers": [{{"wrapS": 33071, "wrapT": 33648}}], "extensionsUsed": ["KHR_texture_transform"],
        "materials": [{{{} "pbrMetallicRoughness": {{"baseColorFactor": [1, 1, 1, {}],
                                                     "baseColorTexture": {{{} "index": 0}}}}}}],)",
                               in_material, alpha, in_texture);
    return file;
}

TEST(Gltf, ReadsQuantisedPositions) {
    GltfFile shorts;
    shorts.nodes = R"({"mesh": 0, "scale": [0.5, 0.5, 0.5]})";
    shorts.add(bytes_of<std::int16_t>({0, 0, 0, 9, -2, 0, 0, 9, 0, 4, 6}), 5122, "VEC3", 3, "", R"("byteStride": 8,)");
    EXPECT_TRUE(lies_at(shorts.read(), {0, 0, 0, -1, 0, 0, 0, 2, 3}));

    GltfFile bytes;
    bytes.add(bytes_of<std::int8_t>({0, 0, 0, 127, 0, 0, 0, -128, -127}), 5120, "VEC3", 3, R"("normalized": true,)");
    EXPECT_TRUE(lies_at(bytes.read(), {0, 0, 0, 1, 0, 0, 0, -1, -1}));
}

TEST(Gltf, ReadsSparseAccessors) {
    GltfFile file;
    file.add(
        kGltfCorners, 5126, "VEC3", 3,
        R"("sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}},)");
    file.add_view("\1");
    file.add_view(bytes_of<float>({7, 0, 0}));
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 0, 7, 0, 0, 0, 2, 3}));
    file.buffer[kGltfCorners.size()] = 3;
    EXPECT_TRUE(says(file.error(), "out of range"));
}

TEST(Gltf, DecodesMeshoptCompression) {
    GltfFile file;
    const auto add = [&](int component, std::string_view type, int stride, std::string_view mode, const auto& encode) {
        std::vector<unsigned char> bytes(1000);
        bytes.resize(encode(bytes.data(), bytes.size()));
        file.add({bytes.begin(), bytes.end()}, component, type, 3, "",
                 fmt::format(R"("extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {},
                     "byteLength": {}, "byteStride": {}, "count": 3, {}}}}},)",
                             (file.buffer.size() + 3) / 4 * 4, bytes.size(), stride, mode));
    };
    // The exponential filter stores an exponent of two in the top byte.
    const std::uint32_t corners[] = {0, 0, 0, 1, 0, 0, 0, 0x01000001, 0xFF000006};
    const unsigned indices[] = {0, 2, 1};
    meshopt_encodeVertexVersion(0);
    add(5126, "VEC3", 12, R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL")",
        [&](unsigned char* to, std::size_t room) { return meshopt_encodeVertexBuffer(to, room, corners, 3, 12); });
    add(5123, "SCALAR", 2, R"("mode": "TRIANGLES")",
        [&](unsigned char* to, std::size_t room) { return meshopt_encodeIndexBuffer(to, room, indices, 3); });
    file.in_primitive = R"("indices": 1,)";
    file.in_root = R"("extensionsRequired": ["EXT_meshopt_compression"],)";
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 0, 0, 2, 3, 1, 0, 0}));

    file.buffer[0] = 0;
    EXPECT_TRUE(says(file.error(), "cannot be decoded"));
    file.views = replaced(file.views, R"("byteStride": 12)", R"("byteStride": 13)");
    EXPECT_TRUE(says(file.error(), "invalid mode, filter, stride or count"));
}

TEST(Gltf, PlacesGpuInstancesWithinTheirNode) {
    GltfFile file = gltf_triangle();
    file.add(bytes_of<float>({0, 0, 0, 5, 0, 0}), 5126, "VEC3", 2);
    file.add(bytes_of<std::int8_t>({0, 0, 0, 127, 0, 0, 90, 90}), 5120, "VEC4", 2, R"("normalized": true,)");
    file.add(bytes_of<float>({1, 1, 1, 2, 1, 1}), 5126, "VEC3", 2);
    file.nodes = R"({"mesh": 0, "name": "tree", "translation": [0, 0, 10], "extensions":
        {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2, "SCALE": 3}}}})";
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 10, 1, 0, 10, 0, 2, 13, 5, 0, 10, 5, 2, 10, 3, 0, 13}));
    EXPECT_EQ(file.read().mesh.objects, (std::vector<std::string>{"tree", "tree"}));
    file.nodes = replaced(file.nodes, R"("SCALE": 3)", R"("SCALE": 0)");
    EXPECT_TRUE(says(file.error(), "differ in length"));
}

TEST(Gltf, ReadsABinaryFileWhateverItsPadding) {
    const GltfFile file = gltf_triangle();
    const auto word = [](std::size_t value) { return bytes_of({static_cast<std::uint32_t>(value)}); };
    for (std::size_t spaces = 0; spaces < 4; ++spaces) {
        const std::string json = file.json("") + std::string(spaces, ' ');
        const std::string chunks =
            word(json.size()) + "JSON" + json + word(file.buffer.size()) + "BIN" + '\0' + file.buffer;
        const std::string glb = "glTF" + word(2) + word(12 + chunks.size()) + chunks;
        EXPECT_TRUE(lies_at(read_valid("m.glb", glb), {0, 0, 0, 1, 0, 0, 0, 2, 3})) << spaces;
        EXPECT_TRUE(says(refusal("m.glb", glb.substr(0, glb.size() - 1)), "cut short"));
    }
}

TEST(Gltf, ReadsAnEmbeddedBufferWithoutAScene) {
    const std::string json = gltf_triangle().json(
        R"("uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAEBA",)");
    EXPECT_TRUE(lies_at(read_valid("m.gltf", replaced(json, R"("scenes": [{"nodes": [0]}],)", "")),
                        {0, 0, 0, 1, 0, 0, 0, 2, 3}));
}

TEST(Gltf, NamesARequiredExtensionThatIsNotApplied) {
    GltfFile file = gltf_triangle();
    file.in_root = R"("extensionsRequired": ["ACME_warp"],)";
    EXPECT_TRUE(says(file.error(), "requires the glTF extension \"ACME_warp\""));
    file.in_root = R"("extensionsRequired": ["KHR_lights_punctual"],)";
    EXPECT_TRUE(warns_once(file.read(), "KHR_lights_punctual"));
    file.in_root = R"("extensionsUsed": ["ACME_warp"],)";
    EXPECT_TRUE(file.read().warnings.empty());
}

TEST(Gltf, ASkinFollowsItsJointsAndNotItsNode) {
    GltfFile file = gltf_triangle();
    file.add(bytes_of<std::uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}), 5121, "VEC4", 3);
    file.add(bytes_of<std::uint8_t>({255, 0, 0, 0, 0, 255, 0, 0, 204, 51, 0, 0}), 5121, "VEC4", 3,
             R"("normalized": true,)");
    const std::string halved = bytes_of<float>({0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1});
    file.add(halved + halved, 5126, "MAT4", 2);
    file.attributes += R"(, "JOINTS_0": 1, "WEIGHTS_0": 2)";
    file.nodes = R"({"scale": [2, 2, 2], "children": [1, 2, 3]}, {"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
                    {"name": "twin"}, {"name": "twin", "translation": [5, 0, 0]})";
    file.in_root = R"("skins": [{"joints": [2, 3], "inverseBindMatrices": 3}],)";
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 0, 11, 0, 0, 2, 2, 3}));
    file.in_root = R"("skins": [{"joints": [2, 3]}],)";
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 0, 12, 0, 0, 2, 4, 6}));
}

TEST(Gltf, ANodesMorphWeightsOverrideTheMeshs) {
    GltfFile file = gltf_triangle();
    file.add(bytes_of<float>({0, 0, 0, 4, 0, 0, 0, 0, 0}), 5126, "VEC3", 3);
    file.in_primitive = R"("targets": [{"POSITION": 1}],)";
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 0, 1, 0, 0, 0, 2, 3}));
    file.in_mesh = R"("weights": [0.5],)";
    file.nodes = R"({"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [0.25]})";
    EXPECT_TRUE(lies_at(file.read(), {0, 0, 0, 3, 0, 0, 0, 2, 3, 0, 0, 0, 2, 0, 0, 0, 2, 3}));
}

TEST(Gltf, GivesAlphaModesAndSamplers) {
    const auto material = [](std::string_view mode, std::string_view alpha) {
        return gltf_textured(mode, "", alpha).read().mesh.materials.at(0);
    };
    const Material opaque = material("", "0.5");
    EXPECT_TRUE(opaque.alpha_mode == AlphaMode::opaque && opaque.opacity == 1);
    EXPECT_TRUE(opaque.wrap_u == TextureWrap::clamp && opaque.wrap_v == TextureWrap::mirror);
    const Material blended = material(R"("alphaMode": "BLEND",)", "0.5");
    EXPECT_TRUE(blended.alpha_mode == AlphaMode::blend && blended.opacity == 0.5);
    const Material cut = material(R"("alphaMode": "MASK", "alphaCutoff": 0.125,)", "0.5");
    EXPECT_TRUE(cut.alpha_mode == AlphaMode::mask && cut.opacity == 1 && cut.alpha_cutoff == 0.25);
    EXPECT_EQ(material(R"("alphaMode": "MASK",)", "0.25").opacity, 0);
}

TEST(Gltf, TransformsTextureCoordinates) {
    const auto expect = [](const std::string& transform, const std::vector<glm::vec2>& from_top_left) {
        const Mesh mesh =
            gltf_textured("", R"("extensions": {"KHR_texture_transform": {)" + transform + "}},").read().mesh;
        for (int corner = 0; corner < 3; ++corner) {
            const glm::vec2 uv = mesh.uvs.at(mesh.triangles[0][corner]);
            EXPECT_LT(glm::distance(glm::vec2(uv.x, 1 - uv.y), from_top_left[corner]), 1e-5) << transform;
        }
    };
    expect("", {{0, 0}, {1, 0}, {0, 1}});
    expect(R"("texCoord": 1)", {{0, 0}, {0.25, 0}, {0, 0.25}});
    expect(fmt::format(R"("scale": [2, 3], "offset": [5, 7], "rotation": {})", std::numbers::pi / 2),
           {{5, 7}, {5, 5}, {8, 7}});
}

TEST(Gltf, ABlackMaterialShowsWhatItEmits) {
    GltfFile file = gltf_triangle();
    file.in_primitive = R"("material": 0,)";
    file.in_root =
        R"("materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [0, 1, 0]}],)";
    EXPECT_LT(glm::distance(file.read().mesh.materials.at(0).colour, glm::vec3(0, 1, 0)), 1e-5);
}

TEST(Gltf, Version1TurnsANodeBeforeMovingIt) {
    const std::string json = R"({"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"], "translation": [10, 0, 0], "rotation": [0, 0, 1, 0], "scale": [2, 1, 1]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}}]}},
        "accessors": {"a": {"bufferView": "v", "componentType": 5126, "count": 3, "type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "b", "byteLength": 36}}, "buffers": {"b": {"byteLength": 36, "uri": "b.bin"}}})";
    EXPECT_TRUE(lies_at(read_valid("m.gltf", json, {{"b.bin", kGltfCorners}}), {10, 0, 0, 8, 0, 0, 10, -2, 3}));
}

TEST(Gltf, WhatAFileCanAskForIsLimited) {
    GltfFile file = gltf_triangle();
    file.accessors = R"({"componentType": 5126, "type": "VEC3", "count": 2000000000})";
    EXPECT_TRUE(says(file.error(), "once it is unpacked"));
    file.in_root = R"("extras": )" + std::string(1000, '[') + std::string(1000, ']') + ',';
    EXPECT_TRUE(says(file.error(), "nested JSON"));
    file.in_root = "oops,";
    EXPECT_TRUE(says(file.error(), "is not valid glTF: parse error at line 1"));
}

}  // namespace
}  // namespace cleave::testing
